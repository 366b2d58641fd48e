// The whole navmesh as one tile, as Detour and navcat both hold it. Detour joins no link that passes over a tile.
import { Refusal } from "../../engine/refusal.js";
import type { NavMeshExport, Vector } from "../../engine/types.js";
import { byAxis } from "../../stage/vectors.js";
import { boxRound, cornersOf, neighboursIn, triangulated, type Box } from "../polygons.js";
import type { Marks } from "./areas.js";

/** A side's neighbour has 16 bits, of which the highest marks another tile. */
const MOST_POLYGONS = 0x7fff;
/** The box tree counts cells in 16 bits, and a query rounds its own box up by two. */
const MOST_CELLS = 0xfff0;
/** Metres. */
const [LEAST_CELL, MARGIN] = [0.01, 1];

export interface TilePolygon extends Marks {
  corners: number[];
  /** For each side, one more than the polygon beyond it, or 0. */
  neighbours: number[];
  /** Three places in `corners`, and two bits for each of the triangle's sides: 1 if it is a side of the polygon. */
  triangles: [number, number, number, number][];
}

export interface Tile {
  bounds: Box;
  /** The unit of the box tree. */
  cell: number;
  polygons: TilePolygon[];
}

export function checkFits(count: number, most: number, what: string, advice: string): void {
  if (count > most) throw new Refusal(`This export needs ${count} ${what}, and the format holds ${most}. ${advice}`);
}

export const EXPORT_A_PART = "Export a part of the level at a time, with level.mesh.region.";

function trianglesOf(corners: Vector[]): TilePolygon["triangles"] {
  const places = triangulated([...corners.keys()], corners);
  const isSide = (from: number, to: number): number => Number((from + 1) % corners.length === to);
  return Array.from({ length: places.length / 3 }, (_, triangle) => {
    const [a, b, c] = places.slice(3 * triangle) as Vector;
    return [a, b, c, isSide(a, b) | (isSide(b, c) << 2) | (isSide(c, a) << 4)];
  });
}

export function tileOf(mesh: NavMeshExport, polygons: Marks[]): Tile {
  if (polygons.length === 0) throw new Refusal("The level has no floor that stays still, and so no navmesh to write.");
  checkFits(polygons.length, MOST_POLYGONS, "polygons", EXPORT_A_PART);
  const [[min, max], neighbours] = [boxRound(mesh.vertices), neighboursIn(mesh)];
  const bounds: Box = [
    byAxis((axis) => Math.floor(min[axis] - MARGIN)),
    byAxis((axis) => Math.ceil(max[axis] + MARGIN)),
  ];
  const longest = Math.max(...byAxis((axis) => bounds[1][axis] - bounds[0][axis]));
  return {
    bounds,
    cell: Math.max(longest / MOST_CELLS, LEAST_CELL),
    polygons: polygons.map((kind, index) => {
      const corners = mesh.polygons[index] ?? [];
      const beyond = neighbours[index]?.map((neighbour) => neighbour + 1) ?? [];
      return { ...kind, corners, neighbours: beyond, triangles: trianglesOf(cornersOf(corners, mesh.vertices)) };
    }),
  };
}
