// What a worker does for paths. They and courses are timed in a worker of their own, since one stage may take seconds.
import { readAll } from "./blobs.js";
import type { Costs } from "./costs.js";
import { timesInTurn, type Times } from "./paths.js";
import type { Refused, Source } from "./protocol.js";
import { Refusal, refused } from "./refusal.js";
import { floorOf, proposePath } from "./scouting.js";
import { Simulation } from "./simulation.js";
import { stepPath, type Stepped, type Stride } from "./stepping.js";
import { timeCourse } from "./timing.js";
import type { PathSettings } from "./types.js";

let timed: { simulation: Simulation; paths: ReturnType<typeof timesInTurn> } | undefined;
let floors = new Map<string, number>();

interface Pathfinding {
  stepPath(revision: number, pane: number, agent: number, from: number, stride: Stride): Stepped | undefined;
  /** It takes any bake that it can from the simulation of `revision`. */
  scout(source: Source, revision: number): Promise<Refused | PathSettings>;
  prepareTimes(source: Source): Promise<void>;
  /** Takes one more time, and gives those of every path so far, or nothing once all are taken. */
  timePaths(): Times[] | undefined;
  timeCourse(pane: number): Costs | undefined;
}

export const pathfinding = (simulationAt: (revision: number) => Simulation | undefined): Pathfinding => ({
  stepPath(revision, pane, agent, from, stride) {
    const simulation = simulationAt(revision);
    return simulation && stepPath(simulation, pane, agent, from, stride);
  },

  async scout(source, revision) {
    try {
      const { version, level } = source.scenario;
      const files = await readAll({ ...source, scenario: { version, level } });
      const scenario = floorOf(source.scenario, files);
      const simulation = await Simulation.prepare(scenario, files, { earlier: simulationAt(revision) });
      const mesh = simulation.exportNavMesh();
      simulation.free();
      return (mesh && proposePath(mesh, scenario, files)) ?? refused(new Refusal("The level has no floor."));
    } catch (error) {
      return refused(error);
    }
  },

  async prepareTimes(source) {
    const simulation = await Simulation.prepare(source.scenario, await readAll(source), { earlier: timed?.simulation });
    timed?.simulation.free();
    const level = JSON.stringify(source.scenario.level);
    floors = new Map([...floors].filter(([key]) => key.includes(level)));
    timed = { simulation, paths: timesInTurn(simulation, source.scenario, floors) };
  },

  timePaths: () => timed?.paths.next().value?.map(({ milliseconds }) => milliseconds),

  timeCourse(pane) {
    timed?.simulation.seek(Infinity);
    return timed && timeCourse(timed.simulation, pane);
  },
});
