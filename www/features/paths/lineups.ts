// The sets of panes that are offered, and changes to the number of panes.
import { DEFAULT_BODY } from "../../../build/types/scenario.js";
import { flying } from "../../engine/moves.js";
import { paneScenarios } from "../../engine/patch.js";
import { withTrueNames } from "../../engine/path-names.js";
import { EVERY_AIR_MAP, GRIDS, isExact, isFlat, isInAir, onNavMesh } from "../../engine/representations.js";
import type { Variation } from "../../engine/representations.js";
import type { MapKind, Scenario } from "../../engine/types.js";

export const [FEWEST_PANES, MOST_PANES] = [2, 4];

export interface Lineup {
  title: string;
  /** It says nothing of which pane runs what, and so stays true whatever is edited. */
  caption: string;
  paths: (seen: Scenario) => Variation[];
}

const ofMaps = (...maps: MapKind[]): Variation[] => maps.map((map) => ({ map }));

function sizes({ body }: Scenario): Variation[] {
  const { radius, height } = { ...DEFAULT_BODY, ...body };
  const large = Math.min(2 * radius, height / 2);
  return (["baked", "portals"] as const).flatMap((sizing) =>
    [large / 2, large].map((size) => ({ ...onNavMesh("polygons", "midpoints"), radius: size, sizing })),
  );
}

const [A_STAR, DIJKSTRA] = (["euclidean", "none"] as const).map((heuristic): Variation => ({ heuristic, weight: 1 }));

/** On the map in focus, and on one of the other sort. */
export const A_STAR_OR_DIJKSTRA: Lineup = {
  title: "A* against Dijkstra",
  caption:
    "Dijkstra's algorithm spreads evenly from the start, and A* leans toward the goal. On one map they find paths of the same cost, and A* expands fewer nodes on the way.",
  paths: (seen) => {
    const own: Variation = seen.path ?? {};
    const inAir = own.map === "volume" ? "octree" : "volume";
    const maps = ofMaps(own.map ?? "polygons", isInAir(own) ? inAir : isFlat(own) ? "polygons" : "octile");
    return maps.flatMap((map) => [A_STAR, DIJKSTRA].map((search) => ({ ...map, ...search })));
  },
};

export const KINDS_OF_MAP: Lineup = {
  title: "Kinds of map",
  caption:
    "Waypoints, a grid, a quadtree or a navmesh can each stand for the same floor. They differ in what they cost, and in how near a search of them comes to the shortest path.",
  paths: () => ofMaps("waypoints", "octile", "quadtree", "polygons"),
};

export const GRID_OR_MESH: Lineup = {
  title: "Grid or navmesh",
  caption:
    "A grid has a node for every cell, a quadtree merges the open ones, and a navmesh needs only the corners. The exact search gives the length that every path is held against.",
  paths: () => [...ofMaps("octile", "quadtree", "polygons"), onNavMesh("polygons", "exact")],
};

export const MAPS_OF_THE_AIR: Lineup = {
  title: "Maps of the air",
  caption:
    "A dense grid has a node for every voxel, an octree merges the open ones, and a 3D navmesh has a few large convex cells. A flyer searches each, and its way is pulled taut.",
  paths: () => EVERY_AIR_MAP,
};

export const LINEUPS: Lineup[] = [
  KINDS_OF_MAP,
  GRID_OR_MESH,
  {
    title: "Grids",
    caption:
      "A tile has four neighbours, an octile cell eight, and hexagons and shifted squares six. More directions give a shorter path, for more edges to try.",
    paths: () => ofMaps(...GRIDS),
  },
  {
    title: "Navmesh searches",
    caption:
      "A search may go through polygons' centres, portals' midpoints or corners, and the funnel then pulls its path taut. Only the exact search is sure to pick the right corridor.",
    paths: () => (["centres", "midpoints", "corners", "exact"] as const).map((by) => onNavMesh("polygons", by)),
  },
  {
    title: "Heuristics",
    caption:
      "Dijkstra's algorithm spreads evenly, and A* leans toward the goal. An estimate that can be too high, as Manhattan's or a weighted one can, expands less and may miss the shortest path.",
    // The exact search would take two of them for the same.
    paths: ({ path }) =>
      [DIJKSTRA, A_STAR, { ...A_STAR, heuristic: "manhattan" as const }, { ...A_STAR, weight: 2 }].map((search) => ({
        ...search,
        ...(isExact(path ?? {}) && { through: "midpoints" }),
      })),
  },
  {
    title: "Body sizes",
    caption:
      "A large body does not fit where a small one does. A navmesh can be baked for each radius, or one unshrunk mesh can serve all, its portals narrowed during the search.",
    paths: sizes,
  },
  MAPS_OF_THE_AIR,
];

/** From the level and the path of one pane. What the new panes would not all survive goes back to its default. */
export function linedUp(scenario: Scenario, pane: number, { title, caption, paths }: Lineup): Scenario {
  const seen = paneScenarios(scenario)[pane] ?? scenario;
  const panes = paths(seen).map((path) => ({ name: "", patch: { path } }));
  const isVaried = (key: keyof Variation): boolean => panes.some(({ patch }) => key in patch.path);
  const own = seen.path && { ...seen.path, ...(isVaried("map") && { through: undefined, sizing: undefined }) };
  // A heuristic that one pane had to itself was a comparison, and not a choice for the next.
  const path = own && { ...own, heuristic: scenario.path?.heuristic, weight: scenario.path?.weight };
  const flies = panes.some(({ patch }) => isInAir(patch.path));
  return withTrueNames({
    ...seen,
    ...(flies && { body: flying(seen.body) }),
    title: seen.level?.mesh ? seen.title : title,
    caption,
    try: "Drag the start or the goal, or step through a search.",
    path: path && flies && path.radius === 0 ? { ...path, radius: undefined } : path,
    panes,
    view: scenario.view && { ...scenario.view, focus: undefined },
  });
}

/** With a map that no pane has yet. */
export function withAnotherPane(scenario: Scenario): Scenario {
  const used = paneScenarios(scenario).map(({ path }) => path?.map ?? "polygons");
  const inAir: MapKind[] = used.some((map) => isInAir({ map })) ? ["volume", "octree", "dense"] : [];
  const choices: MapKind[] = [...inAir, "polygons", "octile", "quadtree", "waypoints", "hex"];
  const path = { map: choices.find((map) => !used.includes(map)) ?? "tile" };
  const panes = scenario.panes?.length ? scenario.panes : [{ name: "", patch: {} }];
  return withTrueNames({ ...scenario, panes: [...panes, { name: "", patch: { path } }] });
}

export const withoutPane = (scenario: Scenario, pane: number): Scenario =>
  withTrueNames({
    ...scenario,
    panes: scenario.panes?.toSpliced(pane, 1),
    view: scenario.view && { ...scenario.view, focus: undefined },
  });
