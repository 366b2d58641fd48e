// What an embed offers its reader, besides the transport.
import { hasAudit } from "../engine/places.js";
import { undoFix } from "../shell/answers/fixes.js";
import { clearAnswers } from "../shell/answers/pointing.js";
import { PINS } from "../shell/audit/offers.js";
import { display, toggleMode } from "../shell/display.js";
import type { Offer } from "../shell/offer.js";
import { fitView } from "../shell/staging.js";
import { isExploring, stopExploring } from "./exploring.js";

export const EMBED_OFFERS: Offer[] = [
  {
    name: "Findings",
    applies: hasAudit,
    panel: {
      slot: "under the stage",
      load: async () => (await import(/* webpackChunkName: "findings" */ "./Findings.js")).Findings,
    },
  },
  PINS,
  { name: "3D", buttons: ["view buttons"], isOn: () => display.value.mode === "3d", effect: toggleMode },
  { name: "Fit the view", buttons: ["view buttons"], look: { icon: "fit", wording: "", minor: true }, effect: fitView },
  {
    name: "Pan and zoom",
    buttons: ["view buttons"],
    look: { icon: "zoom", wording: "" },
    isOn: () => isExploring.value,
    effect: () => (isExploring.value = !isExploring.value),
  },
  { name: "Undo the fix", key: "U", effect: undoFix },
  { name: "Stop exploring", key: "Esc", effect: stopExploring },
  { name: "Dismiss", key: "Esc", effect: clearAnswers },
];
