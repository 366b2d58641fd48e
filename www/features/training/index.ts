// Trains a fighter while the reader watches, and shows what it found.
import { fighterCount } from "../../engine/fighters.js";
import { learnersIn } from "../../engine/learners.js";
import { paneScenarios } from "../../engine/patch.js";
import type { Scenario } from "../../engine/types.js";
import type { Offer } from "../../shell/offer.js";
import { isOpen, open } from "../../shell/registry.js";
import { places } from "./places.js";

const hasLearner = (scenario: Scenario): boolean => learnersIn(scenario).length > 0;
const hasFight = (scenario: Scenario): boolean => paneScenarios(scenario).some((seen) => fighterCount(seen) > 1);

export const training: Offer[] = [
  {
    name: "Training",
    applies: (scenario) => hasFight(scenario) || hasLearner(scenario),
    key: "T",
    draws: (pane) => (places.value?.pane === pane ? places.value.drawing : undefined),
    panel: {
      slot: "side",
      toggles: true,
      fills: true,
      invites: hasLearner,
      load: async () => (await import(/* webpackChunkName: "training" */ "./Training.js")).Training,
    },
  },
  {
    name: "Train a bot",
    applies: hasFight,
    buttons: ["scoreboard"],
    isOn: () => isOpen("Training"),
    effect: () => open("Training"),
  },
];
