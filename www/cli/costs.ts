// What each runner's planning costs, for a terminal and as JSON.
import { COST_COLUMNS, type Costs } from "../engine/costs.js";
import { timeCourse } from "../engine/timing.js";
import type { PaneReport, Simulation } from "../library.js";
import { table } from "./text.js";

export type PaneCosts = Costs & { pane: number };

export const timeCourses = (simulation: Simulation): PaneCosts[] =>
  Array.from({ length: simulation.paneCount }).flatMap((_, pane) => {
    const costs = timeCourse(simulation, pane);
    return costs ? { ...costs, pane } : [];
  });

export function costLines(panes: PaneReport[], courses: PaneCosts[]): string[] {
  const rows = courses.map((costs) => [
    panes[costs.pane]?.name ?? "",
    ...COST_COLUMNS.map((column) => column.cell(costs)),
  ]);
  return rows.length > 0 ? ["", ...table([["", ...COST_COLUMNS.map(({ heading }) => heading)], ...rows])] : [];
}
