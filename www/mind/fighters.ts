// The fighters that have a decider, and where each one's is kept in the scenario.
import type { Scenario } from "../engine/types.js";
import { agentName } from "../state/agents.js";
import { paneScenarios, type Path } from "../state/patch.js";
import { TASKS } from "../engine/fighters.js";

export interface Thinker {
  agent: number;
  name: string;
  /** Of its `decider`, in the scenario as its pane sees it. */
  path: Path;
}

/** Of one pane's scenario. A fighter that a person plays has no decider. */
export function thinkersOf(seen: Scenario): Thinker[] {
  return [{ ...seen, name: undefined }, ...(seen.agents ?? [])]
    .flatMap((owner, place) => TASKS.filter((task) => owner[task]).map((task) => ({ owner, place, task })))
    .flatMap(({ owner, place, task }, agent) => {
      if (task !== "fighter" || owner.fighter?.recording) return [];
      const path = [...(place > 0 ? ["agents", place - 1] : []), "fighter", "decider"];
      return { agent, name: agentName(owner.name, agent), path };
    });
}

export const hasDeciders = (scenario: Scenario): boolean =>
  paneScenarios(scenario).some((seen) => thinkersOf(seen).length > 0);
