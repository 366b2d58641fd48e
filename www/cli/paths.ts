// Paths as text for a terminal, and the comparison of representations.
import { cellOf, PATH_COLUMNS, storeyNote, timesInTurn, type TimedPath } from "../engine/paths.js";
import { EVERY_AIR_MAP, EVERY_MAP, isInAir, mapName } from "../engine/representations.js";
import { floorOf, proposePath } from "../engine/scouting.js";
import { Refusal, Simulation } from "../library.js";
import type { Files, PaneReport, PathReport, PathSettings, Scenario } from "../library.js";
import { printable, table } from "./text.js";

export type { TimedPath };

const CORNERS_SHOWN = 12;

export function pathLines(path: PathReport): string[] {
  const { map, radius, corners } = path;
  const figures = PATH_COLUMNS.flatMap((column) => {
    const cell = cellOf(column, path);
    return cell === undefined ? [] : [[column.heading, cell]];
  });
  const shown = corners.slice(0, CORNERS_SHOWN).map((corner) => `(${corner.join(", ")})`);
  if (corners.length > CORNERS_SHOWN) shown.push("... (--json gives all)");
  const storey = path.slice == null ? "" : `, on the highest floor under ${Number(path.slice.toFixed(2))} m`;
  const way = corners.length > 0 ? [["corners", shown.join(" ")]] : [];
  return [`Path: ${map}, for a radius of ${radius} m${storey}`, ...table([...figures, ...way])];
}

export function pathAcross(scenario: Scenario, files: Files): PathSettings {
  const simulation = Simulation.create(floorOf(scenario, files), files);
  const mesh = simulation.exportNavMesh();
  simulation.free();
  const path = mesh && proposePath(mesh, scenario, files);
  if (!path) throw new Refusal("The level has no floor.");
  return path;
}

/** In a form that can be pasted into a scenario, and changed. Its pace matters only on the page. */
export const proposalLine = (path: PathSettings): string =>
  `Between two far ends of the floor, with "path": ${JSON.stringify({ ...path, pace: undefined })}`;

export const timePaths = (
  simulation: Simulation,
  scenario: Scenario,
  floors = new Map<string, number>(),
): TimedPath[] => [...timesInTurn(simulation, scenario, floors)].at(-1) ?? [];

export function pathsTable(paths: TimedPath[]): string[] {
  const rows = paths.map(({ name, path, milliseconds }) => [
    printable(name),
    ...PATH_COLUMNS.map((column) => cellOf(column, path, milliseconds) ?? "-"),
  ]);
  const note = storeyNote(paths);
  return [...table([["", ...PATH_COLUMNS.map(({ heading }) => heading)], ...rows]), ...(note ? [note] : [])];
}

/** As `--json` gives them: the other figures are in the pane's report already. */
export const timesOf = (timed: Pick<TimedPath, "pane" | "agent" | "milliseconds">[]): object[] =>
  timed.map(({ pane, agent, milliseconds }) => ({ pane, agent, ...milliseconds }));

/** There are more representations than a scenario may have panes, so each is run by itself, on the bakes of the last. */
export async function everyMap(scenario: Scenario, files: Files): Promise<{ panes: PaneReport[]; paths: TimedPath[] }> {
  const [panes, paths, floors] = [[] as PaneReport[], [] as TimedPath[], new Map<string, number>()];
  const { version, seed, duration, level, body, voxels, path } = scenario;
  let earlier: Simulation | undefined;
  for (const variation of isInAir(path ?? {}) ? EVERY_AIR_MAP : EVERY_MAP) {
    const name = mapName(variation);
    const alone = { version, seed, duration, level, body, voxels, path: path && { ...path, ...variation } };
    try {
      const simulation = await Simulation.prepare(alone, files, { earlier });
      earlier?.free();
      earlier = simulation;
    } catch (error) {
      // One map that is too large for the level leaves the others worth comparing.
      if (!(error instanceof Refusal && /^(path|voxels)/.test(error.path ?? ""))) throw error;
      panes.push({
        name,
        problems: [{ path: error.path ?? "", message: error.message.replace(`${error.path}: `, "") }],
      });
      continue;
    }
    earlier.seek(Infinity);
    paths.push(...timePaths(earlier, alone, floors).map((timed) => ({ ...timed, name, pane: panes.length })));
    const { navmesh, path: report, problems } = earlier.report();
    panes.push({ name, navmesh, path: report, problems });
  }
  return { panes, paths };
}
