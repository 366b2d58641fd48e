// What `wayleap compare` sets side by side.
import { hasFighters } from "../engine/fighters.js";
import { hasPath, hasPatrol } from "../engine/places.js";
import { PatrolSweep, raceOf, type Files, type Rule, type Scenario } from "../library.js";

const RULES: Rule[] = ["best", "nearest", "one-step-back", "game-search", "random"];

const CROWD_PANES = [
  { name: "Raised step height", patch: { crowd: { method: "step-height" } } },
  { name: "Generated links", patch: { crowd: { method: "generated" } } },
];

export function comparisonOf(scenario: Scenario, files: Files): Scenario {
  if (scenario.panes?.length || hasFighters(scenario) || hasPath(scenario)) return scenario;
  if (scenario.crowd) return { ...scenario, panes: CROWD_PANES };

  if (scenario.course || !hasPatrol(scenario)) return raceOf(scenario);
  return new PatrolSweep(scenario, files, { rules: RULES }).scenario({ seed: scenario.seed ?? 0 });
}
