// Times the stages of a path or a course. The engine has no clock, so it repeats a stage while this one is read.
import { plannedCourse, type Costs } from "./costs.js";
import { valueAt } from "./patch.js";
import type { Times } from "./paths.js";
import { agentPlaces } from "./places.js";
import { isOnPolygons, type Variation } from "./representations.js";
import type { Simulation } from "./simulation.js";
import type { Scenario } from "./types.js";

/** Milliseconds that a batch must last, since a browser's clock may be as coarse as one. */
const BATCH = 8;
const BATCHES = 4;
/** Milliseconds after which no further batch is begun. */
const ENOUGH = 150;

/** Milliseconds for one go, in the quickest batch: whatever else the computer does can only add to a time. */
export function timeStage(simulation: Simulation, stage: keyof Times, agent: number, pane: number): number {
  const deadline = performance.now() + ENOUGH;
  let [least, times, batches] = [Infinity, 1, 0];
  while (batches === 0 || (batches < BATCHES && performance.now() < deadline)) {
    const start = performance.now();
    simulation.repeat(stage, times, agent, pane);
    const taken = performance.now() - start;
    if (taken < BATCH) times *= taken < BATCH / 4 ? 4 : 2;
    else [least, batches] = [Math.min(least, taken / times), batches + 1];
  }
  return least;
}

/** The simulation must be at its end. */
export function timeCourse(simulation: Simulation, pane: number): Costs | undefined {
  const whole = simulation.report();
  const report = whole.panes?.[pane] ?? whole;
  const [course, { graph, voxels, volume }] = [plannedCourse(report), report];
  if (!course || !graph) return undefined;
  const time = (stage: keyof Times): number => timeStage(simulation, stage, 0, pane);
  return {
    course,
    graph,
    milliseconds: { floor: (voxels ?? volume) ? 0 : time("floor"), build: time("build"), query: time("query") },
  };
}

/** Paths with the same key are on the same floor, whose bake is slow and so is timed once. */
export function floorKey(seen: Scenario, agent: number): string {
  const { body, path = [] } = agentPlaces(seen)[agent] ?? { body: [] };
  const settings = (valueAt(seen, path) ?? {}) as Variation;
  const isUnshrunk = settings.radius === 0 || (settings.sizing === "portals" && isOnPolygons(settings));
  return JSON.stringify([seen.level, seen.body, valueAt(seen, body), isUnshrunk ? 0 : settings.radius]);
}
