// Writes one agent's run as a scenario that replays it.
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { paneScenarios } from "../engine/patch.js";
import { Refusal, type Scenario, type Simulation } from "../library.js";
import { wholeNumber, type Source } from "./input.js";
import { save } from "./output.js";

export function agentNamed({ agent, replay }: { agent?: string; replay?: string }): number {
  if (agent === undefined) return 0;
  if (replay === undefined) throw new Refusal("--agent goes with --replay.");
  return wholeNumber("--agent", agent) ?? 0;
}

/** A file's url is relative to its scenario, which now lies elsewhere. */
export function moved(scenario: Scenario, from: string, to: string): Scenario {
  const rebased = (key: string, url: unknown): unknown =>
    key === "url" && typeof url === "string" && !isAbsolute(url)
      ? relative(to, resolve(from, url)).replaceAll(sep, "/")
      : url;
  return relative(from, to) === "" ? scenario : (JSON.parse(JSON.stringify(scenario, rebased)) as Scenario);
}

/** A list of numbers stays on one line. No string has a bare line break, so none is touched. */
export const scenarioText = (scenario: Scenario): string =>
  `${JSON.stringify(scenario, null, 2).replace(/\[\n[\d\s,.e+-]+\]/g, (list) => `[${list.slice(1, -1).trim().replace(/\s+/g, " ")}]`)}\n`;

/** Of the first pane, up to the end or to the last tick before the agent is removed. The simulation is left at its end. */
export function writeReplay(simulation: Simulation, { scenario, folder }: Source, agent: number, path: string): void {
  const isThere = simulation.agents().some(({ id }) => id === agent);
  const removal = paneScenarios(scenario)[0]?.commands?.find((one) => "remove" in one.do && one.do.remove.id === agent);
  if (removal && !isThere) simulation.seek(removal.tick - 1);
  const replay = moved(simulation.replay(agent), folder, dirname(path));
  simulation.seek(Infinity);
  save(path, scenarioText(replay));
}
