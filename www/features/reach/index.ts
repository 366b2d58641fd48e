// How much of a level is in reach, and what is not.
import type { Scenario } from "../../engine/types.js";
import { closeQuestion, hasQuestion } from "../../shell/answers/why.js";
import type { Offer, Panel } from "../../shell/offer.js";
import { isOpen } from "../../shell/registry.js";
import { runOnShow } from "../../shell/session.js";
import { stepStorey, storeys } from "../../shell/storeys.js";
import { chosen } from "./chosen.js";

const isAsked = ({ reach, panes }: Scenario): boolean => Boolean(reach) && !panes?.length;
const hasStoreys = (): boolean => storeys.value.length > 0;
const load: Panel["load"] = async () => (await import(/* webpackChunkName: "reach" */ "./Answer.js")).Answer;

export const reach: Offer[] = [
  {
    name: "In reach",
    applies: isAsked,
    draws: () => chosen.value?.drawing,
    panel: { slot: "side", when: () => !runOnShow.value?.draft.scenario.audit, load },
  },
  { name: "The audit's floor", applies: isAsked, panel: { slot: "audit", load } },
  {
    name: "The start",
    applies: isAsked,
    panel: {
      slot: "heading",
      when: () => !isOpen("Edit"),
      load: async () => (await import(/* webpackChunkName: "reach" */ "./StartHandle.js")).StartHandle,
    },
  },
  { name: "Close the question", applies: hasQuestion, buttons: ["verdict"], effect: closeQuestion },
  { name: "Storey up", key: "PageUp", applies: hasStoreys, effect: () => stepStorey(1) },
  { name: "Storey down", key: "PageDown", applies: hasStoreys, effect: () => stepStorey(-1) },
];
