// Finds the tick at which a path's search or funnel has taken one more step, or one fewer.
import type { Simulation } from "./simulation.js";
import type { PathReport } from "./types.js";

/** A step either way, or the start of a phase. */
export type Stride = 1 | -1 | "search" | "funnel" | "walk";

export interface Stepped {
  tick: number;
  /** The count of expansions that was wanted, if the search is so quick that no tick shows it. */
  missed?: number;
}

/** The funnel's steps follow the search's. */
const stepsOf = ({ phase, step, expansions }: PathReport): number =>
  phase === "search" ? step : phase === "funnel" ? expansions + step : Infinity;

export function stepPath(simulation: Simulation, pane: number, agent: number, from: number, stride: Stride): Stepped {
  const present = simulation.tick;
  function pathAt(tick: number): PathReport {
    // By way of looking ahead, since a seek would go past the end of a run that has commands.
    simulation.lookAhead(tick - simulation.horizon);
    simulation.seek(Math.min(tick, simulation.horizon));
    const report = simulation.report();
    const own = report.panes?.[pane] ?? report;
    return (own.agents?.[agent] ?? own).path as PathReport;
  }
  function firstWith(steps: number): number {
    const isThere = (tick: number): boolean => stepsOf(pathAt(tick)) >= steps || simulation.finished;
    let [before, after] = [-1, 0];
    while (!isThere(after)) [before, after] = [after, 2 * after + 1];
    while (after - before > 1) {
      const middle = Math.floor((before + after) / 2);
      if (isThere(middle)) after = middle;
      else before = middle;
    }
    return after;
  }
  function stepped(): Stepped {
    const path = pathAt(from);
    const [now, { expansions }] = [stepsOf(path), path];
    if (typeof stride === "string")
      return { tick: firstWith({ search: 0, funnel: expansions, walk: Infinity }[stride]) };
    const tick = stride > 0 ? Math.max(firstWith(now + 1), from) : Math.max(firstWith(now) - 1, 0);
    const [was, is] = [Math.min(now, expansions), Math.min(stepsOf(pathAt(tick)), expansions)];
    return { tick, missed: Math.abs(is - was) > 1 ? was + stride : undefined };
  }
  const outcome = stepped();
  simulation.seek(present);
  return outcome;
}
