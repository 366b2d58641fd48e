// What the full page and an embed both show of an audit.
import { hasAudit } from "../../engine/places.js";
import type { Offer } from "../offer.js";
import { outlineIn } from "./state.js";

export const PINS: Offer = {
  name: "Pins",
  applies: hasAudit,
  draws: outlineIn,
  panel: { slot: "over all", load: async () => (await import(/* webpackChunkName: "pins" */ "./Pins.js")).Pins },
};
