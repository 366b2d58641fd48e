// Writes one agent's run as a scenario that replays it.
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { paneScenarios, written } from "../engine/patch.js";
import { Refusal, type Scenario, type Simulation } from "../library.js";
import type { Source } from "./input.js";
import { save } from "./output.js";

export function agentNamed({ agent, replay }: { agent?: string; replay?: string }): number {
  if (agent === undefined) return 0;
  if (replay === undefined) throw new Refusal("--agent goes with --replay.");
  if (!/^\d+$/.test(agent)) throw new Refusal(`--agent must be a whole number from 0, but is "${agent}".`);
  return Number(agent);
}

/** A mesh's url is relative to its scenario, which now lies elsewhere. */
export function moved(scenario: Scenario, from: string, to: string): Scenario {
  const url = scenario.level?.mesh?.url;
  if (url === undefined || isAbsolute(url) || relative(from, to) === "") return scenario;
  return written(scenario, ["level", "mesh", "url"], relative(to, resolve(from, url)).replaceAll(sep, "/"));
}

export const scenarioText = (scenario: Scenario): string => `${JSON.stringify(scenario, null, 2)}\n`;

/** Of the first pane, up to the end or to the last tick before the agent is removed. The simulation is left at its end. */
export function writeReplay(simulation: Simulation, { scenario, folder }: Source, agent: number, path: string): void {
  const isThere = simulation.agents().some(({ id }) => id === agent);
  const removal = paneScenarios(scenario)[0]?.commands?.find((one) => "remove" in one.do && one.do.remove.id === agent);
  if (removal && !isThere) simulation.seek(removal.tick - 1);
  const replay = moved(simulation.replay(agent), folder, dirname(path));
  simulation.seek(Infinity);
  save(path, scenarioText(replay));
}
