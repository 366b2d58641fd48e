// Proposes a path that shows a level off: between two far ends of one storey, on maps that are fine enough for it.
import { DEFAULT_BODY } from "../../build/types/scenario.js";
import { isTileMap } from "./kinds.js";
import type { Files, NavMeshExport, PathSettings, Scenario, Vector } from "./types.js";

interface Patch {
  centre: Vector;
  area: number;
  vertices: number[];
}

/** A cell is about the body's radius, unless the grid would then have fewer or more cells across than these. */
const [FEWEST_ACROSS, MOST_ACROSS] = [60, 200];
/** A search of the grid is shown for at most about this long. */
const SECONDS = 15;
const CELLS = [0.125, 0.25, 0.5, 1, 2, 4, 8, 16];

const areaOf = (patches: Patch[]): number => patches.reduce((sum, { area }) => sum + area, 0);
const most = <Item>(items: Item[], size: (item: Item) => number): Item | undefined =>
  items.map((item) => ({ item, size: size(item) })).sort((a, b) => b.size - a.size)[0]?.item;
const apart = (a: Vector, b: Vector): number => Math.hypot(a[0] - b[0], a[2] - b[2]);
const hundredths = (value: number): number => Number(value.toFixed(2));

function patchesOf({ polygons, vertices }: NavMeshExport): Patch[] {
  return polygons.map((polygon) => {
    const corners = polygon.map((vertex): Vector => vertices[vertex] ?? [0, 0, 0]);
    const mean = (axis: 0 | 1 | 2): number => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
    const area = corners.reduce((sum, [x, , z], index) => {
      const [nextX, , nextZ] = corners[(index + 1) % corners.length] ?? [x, 0, z];
      return sum + (z * nextX - x * nextZ) / 2;
    }, 0);
    return { centre: [mean(0), mean(1), mean(2)], area: Math.abs(area), vertices: polygon };
  });
}

function groupsOf<Key>(patches: Patch[], keysOf: (patch: Patch) => Key[]): Map<Key, Patch[]> {
  const groups = new Map<Key, Patch[]>();
  for (const patch of patches) {
    for (const key of keysOf(patch)) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key)?.push(patch);
    }
  }
  return groups;
}

function islandsOf(patches: Patch[]): Patch[][] {
  const sides = ({ vertices }: Patch): string[] =>
    vertices.map((vertex, index) => [vertex, vertices.at(index - 1)].sort().join());
  const [sharing, left] = [groupsOf(patches, sides), new Set(patches)];
  const islands: Patch[][] = [];
  for (const first of left) {
    const island = left.delete(first) ? [first] : [];
    for (const patch of island)
      island.push(...sides(patch).flatMap((side) => sharing.get(side)?.filter((next) => left.delete(next)) ?? []));
    islands.push(island);
  }
  return islands;
}

/** A path bakes the floor without its links. */
export function floorOf(scenario: Scenario, files: Files): Scenario {
  const { version, level, body } = scenario;
  return {
    version,
    level,
    body,
    path: { from: [0, 0, 0], to: [0, 0, 0], radius: isTileMap(scenario, files) ? 0 : undefined },
  };
}

/** On a tile map the floor is at 0, a point walks it, and a path runs between tiles' centres. */
export function proposePath(mesh: NavMeshExport, scenario: Scenario, files: Files): PathSettings | undefined {
  const [{ radius, height }, isTiled] = [{ ...DEFAULT_BODY, ...scenario.body }, isTileMap(scenario, files)];
  const island = most(islandsOf(patchesOf(mesh).filter(({ centre }) => !isTiled || centre[1] < 1)), areaOf) ?? [];
  const storey = most([...groupsOf(island, ({ centre }) => [Math.round(centre[1] / height)]).values()], areaOf) ?? [];
  // An end in a cranny would be out of reach of the coarser maps.
  const roomy = storey.filter(({ area }) => area >= areaOf(storey) / storey.length / 2).map(({ centre }) => centre);
  const farthest = (from?: Vector): Vector | undefined => from && most(roomy, (centre) => apart(centre, from));
  const one = farthest(roomy[0]);
  const other = farthest(one);
  if (!one || !other) return undefined;

  const corners = island.flatMap(({ vertices }) => vertices.flatMap((vertex) => [mesh.vertices[vertex] ?? one]));
  const span = (axis: 0 | 2): number =>
    (most(corners, (at) => at[axis])?.[axis] ?? 0) - (most(corners, (at) => -at[axis])?.[axis] ?? 0);
  const [extent, area] = [Math.max(span(0), span(2)), areaOf(storey)];
  const finest = Math.max(Math.min(radius, extent / FEWEST_ACROSS), extent / MOST_ACROSS);
  const cell = isTiled ? 1 : (CELLS.find((size) => size >= finest) ?? extent);
  const waypoints = Math.round(Math.min(Math.max(area / cell ** 2 / 20, 60), 600));
  const top = Math.max(one[1], other[1]);
  // A floor of one polygon has no two centres.
  const ends = one === other ? [farthestCorner(corners, one), one] : [one, other].sort((a, b) => a[0] - b[0]);
  const [from = one, to = other] = ends.map(([x, y, z]): Vector =>
    isTiled ? [Math.floor(x) + 0.5, 0, Math.floor(z) + 0.5] : [hundredths(x), hundredths(y), hundredths(z)],
  );
  return {
    from,
    to,
    radius: isTiled ? 0 : undefined,
    slice: island.some(({ centre }) => centre[1] > top + height) ? hundredths(top + 0.9 * height) : undefined,
    cell,
    depth: Math.max(Math.ceil(Math.log2(extent / cell)) + 1, 1),
    waypoints: { random: waypoints },
    reach: Number(Math.max(3.5 * Math.sqrt(area / waypoints), 10 * radius).toPrecision(2)),
    pace: Number(Math.max(area / cell ** 2 / SECONDS, 15).toPrecision(1)),
  };
}

/** Most of the way to it, so as to be well on the floor. */
function farthestCorner(corners: Vector[], centre: Vector): Vector {
  const corner = most(corners, (at) => apart(at, centre)) ?? centre;
  return centre.map((value, axis) => 0.2 * value + 0.8 * (corner[axis] ?? 0)) as Vector;
}
