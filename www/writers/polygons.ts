// The geometry of a navmesh's convex polygons.
import type { NavMeshExport, Vector } from "../engine/types.js";
import { byAxis, distance, minus, plus } from "../stage/vectors.js";

/** Square metres. Corners that enclose less than this are in a line, but for rounding. */
const SLIVER = 1e-4;
/** Metres. So far inside a polygon, a point is in no other, even in single precision. */
const INSET = 0.01;

export type Box = [min: Vector, max: Vector];

/** To a tenth of a millimetre, for a file. */
export const rounded = (value: number): number => Number(value.toFixed(4));

export const cornersOf = (polygon: number[], vertices: Vector[]): Vector[] =>
  polygon.map((corner) => vertices[corner] as Vector);

export const boxRound = (points: Vector[]): Box => [
  byAxis((axis) => points.reduce((least, point) => Math.min(least, point[axis]), Infinity)),
  byAxis((axis) => points.reduce((most, point) => Math.max(most, point[axis]), -Infinity)),
];

const between = (a: Vector, b: Vector, share: number): Vector => plus(a, minus(b, a), share);

const sidesOf = <Corner>(corners: Corner[]): [Corner, Corner][] =>
  corners.map((from, at) => [from, corners[(at + 1) % corners.length] as Corner]);

function planArea(corners: Vector[]): number {
  const [[x, , z] = [0, 0, 0]] = corners;
  return corners.reduce((sum, from, at) => {
    const to = corners[at + 1] ?? from;
    return sum + ((from[2] - z) * (to[0] - x) - (from[0] - x) * (to[2] - z)) / 2;
  }, 0);
}

/** A polygon has a corner wherever a neighbour has, even along a straight side, where a fan would make slivers. */
export function triangulated(polygon: number[], vertices: Vector[]): number[] {
  const areaOf = (corners: number[]): number => planArea(cornersOf(corners, vertices));
  const [left, triangles] = [[...polygon], [] as number[]];
  const earAt = (at: number): number[] => [at - 1, at, at + 1].map((next) => left.at(next % left.length) ?? 0);
  while (left.length > 3) {
    const whole = areaOf(left);
    const areas = left.map((_, at) => areaOf(earAt(at)));
    const ear = Math.max(
      areas.findIndex((area) => area > SLIVER && whole - area > SLIVER),
      0,
    );
    triangles.push(...earAt(ear));
    left.splice(ear, 1);
  }
  return [...triangles, ...left];
}

/** For each side of each polygon, the polygon beyond it, or -1. */
export function neighboursIn({ polygons, vertices }: NavMeshExport): number[][] {
  const key = (from: number, to: number): number => from * vertices.length + to;
  const owners = new Map(
    polygons.flatMap((polygon, index) => sidesOf(polygon).map(([from, to]) => [key(from, to), index] as const)),
  );
  return polygons.map((polygon) => sidesOf(polygon).map(([from, to]) => owners.get(key(to, from)) ?? -1));
}

function nearestInPlan([a, b]: [Vector, Vector], [x, , z]: Vector): Vector {
  const [dx, dz] = [b[0] - a[0], b[2] - a[2]];
  const share = ((x - a[0]) * dx + (z - a[2]) * dz) / (dx * dx + dz * dz) || 0;
  return between(a, b, Math.min(Math.max(share, 0), 1));
}

/** The place on a polygon that is under or over a point, or else the nearest in plan. */
function placeOn(corners: Vector[], point: Vector): Vector {
  const triangles = triangulated([...corners.keys()], corners);
  for (let at = 0; at < triangles.length; at += 3) {
    const sides = sidesOf(cornersOf(triangles.slice(at, at + 3), corners));
    // Each side weighs for the corner that faces it.
    const weights = sides.map((side) => planArea([...side, point]));
    const whole = weights.reduce((sum, weight) => sum + weight);
    if (whole <= 0 || weights.some((weight) => weight < 0)) continue;
    const height = weights.reduce((sum, weight, side) => sum + weight * (sides.at(side - 1)?.[0][1] ?? 0), 0);
    return [point[0], height / whole, point[2]];
  }
  const apart = ([x, , z]: Vector): number => Math.hypot(x - point[0], z - point[2]);
  return sidesOf(corners)
    .map((side) => nearestInPlan(side, point))
    .reduce((best, next) => (apart(next) < apart(best) ? next : best));
}

/** A place near a point that is on this polygon, and on none of its sides. */
export function placeWithin(corners: Vector[], point: Vector): Vector {
  const middle = byAxis((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
  const place = placeOn(corners, point);
  return placeOn(corners, between(place, middle, Math.min(INSET / distance(place, middle), 1)));
}
