// What a worker does for paths. They and courses are timed in a worker of their own, since one stage may take seconds.
import { readAll } from "./blobs.js";
import type { Costs } from "./costs.js";
import { paneScenarios } from "./patch.js";
import type { Times } from "./paths.js";
import type { Refused, Source } from "./protocol.js";
import { Refusal, refused } from "./refusal.js";
import { floorOf, proposePath } from "./scouting.js";
import { Simulation } from "./simulation.js";
import { stepPath, type Stepped, type Stride } from "./stepping.js";
import { floorKey, timeCourse, timeStage } from "./timing.js";
import type { PathSettings, Scenario } from "./types.js";

let timed: { simulation: Simulation; panes: Scenario[] } | undefined;
let floors = new Map<string, number>();

export interface Pathfinding {
  stepPath(revision: number, pane: number, agent: number, from: number, stride: Stride): Stepped | undefined;
  /** It takes any bake that it can from the simulation of `revision`. */
  scout(source: Source, revision: number): Promise<Refused | PathSettings>;
  prepareTimes(source: Source): Promise<void>;
  time(stage: keyof Times, agent: number, pane: number): number | undefined;
  timeCourse(pane: number): Costs | undefined;
}

export const pathfinding = (simulationAt: (revision: number) => Simulation | undefined): Pathfinding => ({
  stepPath(revision, pane, agent, from, stride) {
    const simulation = simulationAt(revision);
    return simulation && stepPath(simulation, pane, agent, from, stride);
  },

  async scout(source, revision) {
    try {
      const scenario = floorOf(source.scenario);
      const files = await readAll({ ...source, scenario });
      const simulation = await Simulation.prepare(scenario, files, { earlier: simulationAt(revision) });
      const mesh = simulation.exportNavMesh();
      simulation.free();
      return (mesh && proposePath(mesh, scenario)) ?? refused(new Refusal("The level has no floor."));
    } catch (error) {
      return refused(error);
    }
  },

  async prepareTimes(source) {
    const simulation = await Simulation.prepare(source.scenario, await readAll(source), { earlier: timed?.simulation });
    timed?.simulation.free();
    timed = { simulation, panes: paneScenarios(source.scenario) };
    const level = JSON.stringify(source.scenario.level);
    floors = new Map([...floors].filter(([key]) => key.includes(level)));
  },

  time(stage, agent, pane) {
    const seen = timed?.panes[pane];
    if (!timed || !seen) return undefined;
    if (stage !== "floor") return timeStage(timed.simulation, stage, agent, pane);
    const key = floorKey(seen, agent);
    if (!floors.has(key)) floors.set(key, timeStage(timed.simulation, stage, agent, pane));
    return floors.get(key);
  },

  timeCourse(pane) {
    timed?.simulation.seek(Infinity);
    return timed && timeCourse(timed.simulation, pane);
  },
});
