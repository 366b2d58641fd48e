// An optimiser that improves a course's planned run, and adds the lap that it finds as a runner.
import { paneScenarios } from "../../engine/patch.js";
import type { Scenario } from "../../engine/types.js";
import type { Offer } from "../../shell/offer.js";
import { LAP, overlay } from "./overlay.js";

const hasCourse = (scenario: Scenario): boolean =>
  paneScenarios(scenario).some(({ course, agents }) => course ?? agents?.some((agent) => agent.course));

export const lap: Offer[] = [
  {
    name: LAP,
    applies: hasCourse,
    buttons: ["verdict", "standings", "menu"],
    draws: (pane) => overlay.value?.(pane),
    panel: {
      slot: "side",
      toggles: true,
      fills: true,
      load: async () => (await import(/* webpackChunkName: "lap" */ "./RecordLap.js")).RecordLap,
    },
  },
];
