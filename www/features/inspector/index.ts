// The scenario's settings, its JSON and its report.
import { isNarrow } from "../../shell/display.js";
import { isFrontPage } from "../../shell/front.js";
import type { Offer } from "../../shell/offer.js";

export const inspector: Offer[] = [
  {
    name: "Inspector",
    key: "I",
    buttons: ["bar"],
    look: { icon: "settings" },
    panel: {
      slot: "side",
      toggles: true,
      invites: (scenario) => !isNarrow() && !isFrontPage.value && !scenario.audit,
      load: async () => (await import(/* webpackChunkName: "inspector" */ "./Inspector.js")).Inspector,
    },
  },
];
