// What a player can do in a level: get to every target, get stuck, get out or skip ahead.
import { signal } from "@preact/signals";
import { hasAudit } from "../../engine/places.js";
import type { Scenario } from "../../engine/types.js";
import { findingsOnShow } from "../../shell/answers/why.js";
import { PINS } from "../../shell/audit/offers.js";
import { audited } from "../../shell/audit/state.js";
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

const showsNames = signal(true);
const hasLandmarks = ({ level }: Scenario): boolean =>
  Boolean(level?.mesh && audited.value?.panes.some(({ targets }) => targets.length > 0));

export const audit: Offer[] = [
  { name: "Audit", applies: hasAudit, panel: { slot: "side", load } },
  PINS,
  {
    name: "Names",
    applies: (scenario) => hasAudit(scenario) && hasLandmarks(scenario),
    buttons: ["level buttons"],
    isOn: () => showsNames.value,
    effect: () => (showsNames.value = !showsNames.value),
    panel: {
      slot: "over all",
      when: () => showsNames.value,
      load: async () => (await import(/* webpackChunkName: "audit" */ "./TargetNames.js")).TargetNames,
    },
  },
  {
    name: "Audit the level",
    applies: (scenario) => !hasAudit(scenario) && findingsOnShow.value !== undefined,
    buttons: ["reach"],
    effect: auditLevel,
  },
];
