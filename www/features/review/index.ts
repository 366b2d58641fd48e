// A navmesh and links that an engine made, beside the level: what is broken in them, and what is missing.
import type { Offer } from "../../shell/offer.js";
import { isOpen } from "../../shell/registry.js";
import { claim, overlay, REVIEW } from "./claiming.js";

const load = () => import(/* webpackChunkName: "review" */ "./Review.js");

export const review: Offer[] = [
  {
    name: REVIEW,
    applies: ({ level }) => Boolean(level),
    buttons: ["level buttons", "menu"],
    look: { minor: true },
    draws: (pane) => (overlay.value?.pane === pane ? overlay.value.drawing : undefined),
    panel: { slot: "side", toggles: true, fills: true, load: async () => (await load()).Review },
  },
  {
    name: "A navmesh's files",
    claims: (files) => claim(files, async (...given) => (await load()).take(...given)),
    panel: { slot: "over all", when: () => isOpen(REVIEW), load: async () => (await load()).Pins },
  },
];
