// The edges of solids, as the engine has them, and where lines fall on the screen.
import { remembered } from "../../engine/remembered.js";
import { edgesOf } from "../../engine/shapes.js";
import type { Vector } from "../../engine/types.js";
import { cornersAt, LINE } from "../../stage/buffers.js";
import { apart, clamp, type Spot } from "../../stage/picture.js";
import { minus, plus } from "../../stage/vectors.js";
import type { Site } from "./site.js";
import type { Solid } from "./solids.js";
import { SOLID_LISTS, type SolidKind } from "./things.js";

/** A line is cut where it comes this near to the camera, in metres. */
const NEAREST = 0.05;

export const outlineOf = remembered((solid: Solid, kind: SolidKind | "bounds"): Vector[][] => {
  const edges = edgesOf(solid, SOLID_LISTS[kind === "bounds" ? "box" : kind]);
  return Array.from({ length: edges.length / LINE }, (_, edge) => cornersAt(edges, edge * LINE, LINE));
});

export function strokesOf(site: Site, lines: Vector[][]): [from: Spot, to: Spot][] {
  const seen = (end: Vector, other: Vector): Spot => {
    const [x, y, w] = end[2] >= NEAREST ? end : plus(end, minus(other, end), (NEAREST - end[2]) / (other[2] - end[2]));
    return { x: x / w, y: y / w };
  };
  return lines.flatMap((line) =>
    line.map(site.sight.project).flatMap((to, index, ends): [Spot, Spot][] => {
      const from = ends[index - 1];
      return from && Math.max(from[2], to[2]) > NEAREST ? [[seen(from, to), seen(to, from)]] : [];
    }),
  );
}

/** Whether one of the lines passes within so many pixels of a spot. */
export const passesBy = (site: Site, lines: Vector[][], at: Spot, reach: number): boolean =>
  strokesOf(site, lines).some(([from, to]) => {
    const [x, y] = [to.x - from.x, to.y - from.y];
    const share = clamp(((at.x - from.x) * x + (at.y - from.y) * y) / (x * x + y * y || 1), 0, 1);
    return apart(at, { x: from.x + x * share, y: from.y + y * share }) <= reach;
  });
