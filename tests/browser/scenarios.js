import { Simulation } from "../../dist/library.js";

export const inPlan = (scenario) => ({ ...scenario, view: { ...scenario.view, mode: "plan" } });

export function hashAt(scenario, tick) {
  const simulation = Simulation.create(scenario);
  simulation.seek(tick);
  return simulation.stateHash;
}
