// What a player can do in a level: get to every target, get stuck, get out or skip ahead.
import { hasAudit } from "../../engine/places.js";
import { findingsOnShow } from "../../shell/answers/why.js";
import { PINS } from "../../shell/audit/offers.js";
import { isFrontPage } from "../../shell/front.js";
import type { Offer, Panel } from "../../shell/offer.js";
import { edit } from "../../shell/session.js";

const load: Panel["load"] = async () => (await import(/* webpackChunkName: "audit" */ "./Audit.js")).Audit;

// Beside the engine, so that the first picture already has the room that it will keep.
if (isFrontPage.peek()) load().catch(() => undefined);

/** From where reach is measured from. */
function auditLevel(): void {
  const start = findingsOnShow.value?.start;
  if (start) edit((scenario) => ({ ...scenario, audit: { spawns: [start] } }), true);
}

export const audit: Offer[] = [
  { name: "Audit", applies: hasAudit, panel: { slot: "side", load } },
  PINS,
  {
    name: "Audit the level",
    applies: (scenario) => !hasAudit(scenario) && findingsOnShow.value !== undefined,
    buttons: ["reach"],
    effect: auditLevel,
  },
];
