// The representations by name, and the sets of them that are compared.
import { valueAt } from "./patch.js";
import { agentPlaces } from "./places.js";
import type { Heuristic, MapKind, PathSettings, Scenario, Through } from "./types.js";
import { capitalised } from "./units.js";

export type Variation = Partial<PathSettings>;

export const MAPS: [MapKind, string][] = [
  ["waypoints", "Waypoints"],
  ["visibility", "Visibility graph"],
  ["tile", "Tile"],
  ["octile", "Octile"],
  ["hex", "Hex"],
  ["tex", "Tex"],
  ["quadtree", "Quadtree"],
  ["triangles", "Triangles"],
  ["polygons", "Navmesh"],
];

export const AIR_MAPS: [MapKind, string][] = [
  ["dense", "Dense grid"],
  ["octree", "Octree"],
  ["volume", "3D navmesh"],
];

export const HEURISTICS: [Heuristic, string][] = [
  ["euclidean", "Euclidean"],
  ["octile", "Octile distance"],
  ["manhattan", "Manhattan"],
  ["chebyshev", "Chebyshev"],
  ["none", "None (Dijkstra)"],
];

export const GRIDS: MapKind[] = ["tile", "octile", "hex", "tex"];
const GRAPHS: Through[] = ["centres", "midpoints", "corners"];

export const isInAir = ({ map }: Variation): boolean => AIR_MAPS.some(([kind]) => kind === map);
export const isOnPolygons = ({ map = "polygons" }: Variation): boolean => map === "triangles" || map === "polygons";
export const isFlat = (path: Variation): boolean => !isOnPolygons(path) && !isInAir(path);

export const hasFunnel = (path: Variation): boolean => isOnPolygons(path) && path.through !== "exact";
export const isExact = (path: Variation): boolean => isOnPolygons(path) && path.through === "exact";
export const hasOneEstimate = (path: Variation): boolean => isExact(path) || isInAir(path);

/** What is really run: with no estimate, A* is Dijkstra's algorithm, and some searches have one estimate only. */
export function searchName(path: Variation): string {
  const { heuristic = "euclidean", weight = 1 } = path;
  if (heuristic === "none" || weight === 0) return "Dijkstra";
  const name = heuristic === "euclidean" || hasOneEstimate(path) ? "A*" : `${capitalised(heuristic)} A*`;
  return weight === 1 ? name : `Weighted ${name} ×${weight}`;
}

export function mapName(path: Variation): string {
  const { map = "polygons", through = "midpoints" } = path;
  if (!isOnPolygons(path)) return [...MAPS, ...AIR_MAPS].find(([kind]) => kind === map)?.[1] ?? map;
  if (through === "exact") return map === "polygons" ? "Exact" : "Triangles, exact";
  return `${map === "polygons" ? "Polygons" : "Triangles"}, by ${through}`;
}

/** Portals can be narrowed only on the way through midpoints, so the others are baked whatever the scenario says. */
export const onNavMesh = (map: MapKind, through: Through): Variation => ({
  map,
  through,
  ...(through !== "midpoints" && { sizing: "baked" }),
});

export function pathOf(seen: Scenario, agent: number): Variation | undefined {
  const place = agentPlaces(seen)[agent]?.path;
  return place && (valueAt(seen, place) as Variation);
}

export const EVERY_MAP: Variation[] = [
  ...MAPS.flatMap(([map]) => (isFlat({ map }) ? { map } : GRAPHS.map((through) => onNavMesh(map, through)))),
  onNavMesh("polygons", "exact"),
];

export const EVERY_AIR_MAP: Variation[] = AIR_MAPS.map(([map]) => ({ map }));
