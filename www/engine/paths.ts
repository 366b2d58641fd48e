// The table that compares paths. The page and the command line both show it.
import { paneScenarios } from "./patch.js";
import { agentName } from "./places.js";
import { isInAir } from "./representations.js";
import type { Simulation } from "./simulation.js";
import { floorKey, timeStage } from "./timing.js";
import type { PaneReport, PathReport, Scenario } from "./types.js";
import { duration, memory, whole } from "./units.js";

export interface Entrant {
  pane: number;
  agent: number;
  /** The pane's and the agent's, where there are several. */
  name: string;
  path: PathReport;
}

/** Milliseconds for one go at each stage. */
export type Times = Partial<Record<"floor" | "build" | "query", number>>;

export interface PathColumn {
  heading: string;
  meaning: string;
  isTimed?: boolean;
  value(path: PathReport, times: Times): number | null | undefined;
  format(value: number): string;
}

export const entrantsOf = (panes: PaneReport[]): Entrant[] =>
  panes.flatMap((report, pane) =>
    (report.agents ?? [report]).flatMap(({ name, path }, agent) => {
      const names = [report.name, report.agents && agentName(name, agent)];
      return path ? { pane, agent, name: names.filter(Boolean).join(": "), path } : [];
    }),
  );

const metres = (length: number): string => `${length.toFixed(2)} m`;

/** Every path is timed at these in turn. The first rounds let the module be optimised, and are then overruled. */
const ROUNDS = ["query", "build", "query", "build", "floor"] as const;

export type TimedPath = Entrant & { milliseconds: Times };

/** Gives all the paths again after each time that it takes. `floors` keeps the times of bakes, which are slow. */
export function* timesInTurn(
  simulation: Simulation,
  scenario: Scenario,
  floors: Map<string, number>,
): Generator<TimedPath[], undefined> {
  const [report, seen] = [simulation.report(), paneScenarios(scenario)];
  const paths = entrantsOf(report.panes ?? [report]).map((entrant): TimedPath => ({ ...entrant, milliseconds: {} }));
  for (const stage of ROUNDS) {
    for (const { pane, agent, path, milliseconds } of paths) {
      if (stage === "floor" && isInAir({ map: path.map })) continue;
      const key = floorKey(seen[pane] ?? scenario, agent);
      const time = (stage === "floor" ? floors.get(key) : undefined) ?? timeStage(simulation, stage, agent, pane);
      if (stage === "floor") floors.set(key, time);
      milliseconds[stage] = time;
      yield paths;
    }
  }
}

const timed = (heading: string, stage: keyof Times, meaning: string): PathColumn => ({
  heading,
  meaning,
  isTimed: true,
  value: (_, times) => times[stage],
  format: duration,
});

type Figure = "nodes" | "edges" | "bytes" | "expansions" | "length" | "ratio";

function reported(heading: string, figure: Figure, format: PathColumn["format"], meaning: string): PathColumn {
  return { heading, meaning, value: (path) => path[figure], format };
}

export const PATH_COLUMNS: PathColumn[] = [
  reported("nodes", "nodes", whole, "Of the graph."),
  {
    ...reported("edges", "edges", whole, "Of the graph. An edge counts once, and voxels keep none."),
    value: ({ map, edges }) => (map === "dense" || map === "octree" ? undefined : edges),
  },
  reported("memory", "bytes", memory, "The bytes of the map's arrays, as Wayleap stores them."),
  timed("floor bake", "floor", "The time to bake the floor, which every map of the floor is made from."),
  timed("build", "build", "The time to make the map from the baked floor, or a map of the air from the level."),
  reported(
    "expansions",
    "expansions",
    whole,
    "Nodes taken from the open set, the start and the goal among them, or cones.",
  ),
  timed("query", "query", "The time to locate both ends, search and pull the path taut."),
  {
    heading: "before funnel",
    meaning: "The path's length as the search found it.",
    value: ({ rawLength, length }) => (rawLength === length ? undefined : rawLength),
    format: metres,
  },
  reported("length", "length", metres, "Of the path: in plan, unless it is flown."),
  reported("over shortest", "ratio", (ratio) => ratio.toFixed(3), "The length over that of the truly shortest walk."),
];

export function cellOf(column: PathColumn, path: PathReport, times: Times = {}): string | undefined {
  const value = column.value(path, times);
  if (value != null) return column.format(value);
  return column.heading === "length" ? "no path" : undefined;
}

/** Says which storey the flat maps are on, if any is flat. */
export function storeyNote(entrants: Entrant[]): string | undefined {
  const heights = [...new Set(entrants.flatMap(({ path: { slice } }) => (slice == null ? [] : +slice.toFixed(2))))];
  if (heights.length === 0) return undefined;
  return `Flat maps cover one storey: the highest floor under ${heights.join(" or ")} m.`;
}
