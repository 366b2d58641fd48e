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
      // An audit needs the room, but a mesh has settings that may yet be wrong.
      invites: ({ audit, level }) => !isNarrow() && !isFrontPage.value && !(audit && !level?.mesh),
      load: async () => (await import(/* webpackChunkName: "inspector" */ "./Inspector.js")).Inspector,
    },
  },
];
