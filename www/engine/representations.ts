// The representations by name, and the sets of them that are compared.
import type { Heuristic, MapKind, PathSettings, Through } from "./types.js";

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

export const HEURISTICS: [Heuristic, string][] = [
  ["euclidean", "Euclidean"],
  ["octile", "Octile distance"],
  ["manhattan", "Manhattan"],
  ["chebyshev", "Chebyshev"],
  ["none", "None (Dijkstra)"],
];

export const GRIDS: MapKind[] = ["tile", "octile", "hex", "tex"];
const GRAPHS: Through[] = ["centres", "midpoints", "corners"];

export const isFlat = ({ map = "polygons" }: Variation): boolean => map !== "triangles" && map !== "polygons";

export function mapName(path: Variation): string {
  const { map = "polygons", through = "midpoints" } = path;
  if (isFlat(path)) return MAPS.find(([kind]) => kind === map)?.[1] ?? map;
  if (through === "exact") return map === "polygons" ? "Exact" : "Triangles, exact";
  return `${map === "polygons" ? "Polygons" : "Triangles"}, by ${through}`;
}

/** Portals can be narrowed only on the way through midpoints, so the others are baked whatever the scenario says. */
export const onNavMesh = (map: MapKind, through: Through): Variation => ({
  map,
  through,
  ...(through !== "midpoints" && { sizing: "baked" }),
});

export const EVERY_MAP: Variation[] = [
  ...MAPS.flatMap(([map]) => (isFlat({ map }) ? { map } : GRAPHS.map((through) => onNavMesh(map, through)))),
  onNavMesh("polygons", "exact"),
];
