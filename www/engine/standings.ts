// The table that compares panes. The page and the command line both show it.
import { overlapText, speedText } from "./crowds.js";
import type { PaneReport } from "./types.js";

export interface Column {
  heading: string;
  /** Nothing for a pane to which the column does not apply. */
  cell(pane: PaneReport): string | undefined;
}

const COLUMNS: Column[] = [
  { heading: "time", cell: ({ course }) => (course ? `${course.time.toFixed(2)} s` : undefined) },
  { heading: "checkpoints", cell: ({ course }) => (course ? `${course.reached} of ${course.legs.length}` : undefined) },
  { heading: "hand-placed links", cell: ({ course }) => (course?.method ? String(course.placedLinks) : undefined) },
  { heading: "missed jumps", cell: ({ course }) => course?.missedJumps.toString() },
  { heading: "traces cast", cell: ({ course, crowd }) => (course?.method ? course : crowd)?.tracesCast.toString() },
  { heading: "goals reached", cell: ({ crowd }) => crowd?.arrivals.toString() },
  { heading: "goals with no route", cell: ({ crowd }) => crowd?.noRoute.toString() },
  { heading: "stuck", cell: ({ crowd }) => crowd?.stuck.toString() },
  { heading: "speed", cell: ({ crowd }) => (crowd ? speedText(crowd) : undefined) },
  { heading: "overlap", cell: ({ crowd }) => (crowd ? overlapText(crowd) : undefined) },
  { heading: "patrol length", cell: ({ patrol }) => patrol?.length.toFixed(4) },
  { heading: "nodes walked to", cell: ({ patrol }) => patrol?.order.length.toString() },
  { heading: "hits", cell: ({ fighter }) => (fighter?.magazine ? `${fighter.hits} of ${fighter.shots}` : undefined) },
  { heading: "kills", cell: ({ fighter }) => fighter?.kills.toString() },
  { heading: "deaths", cell: ({ fighter }) => fighter?.deaths.toString() },
  {
    heading: "cost per tick",
    cell: ({ fighter }) => (fighter && fighter.decider !== "person" ? fighter.meanWork.toFixed(1) : undefined),
  },
];

export const columnsFor = (panes: PaneReport[]): Column[] =>
  COLUMNS.filter((column) => panes.some((pane) => column.cell(pane) !== undefined));
