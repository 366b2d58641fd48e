// Sums over plain buffers, so that every engine is measured alike. Triangles are nine numbers each.
import { diceOf } from "../../scripts/dice.js";
import { sum } from "./timing.js";

function planAreas(triangles) {
  return Array.from({ length: triangles.length / 9 }, (_, face) => {
    const [ax, , az, bx, , bz, cx, , cz] = triangles.slice(9 * face, 9 * face + 9);
    return Math.abs((bx - ax) * (cz - az) - (cx - ax) * (bz - az)) / 2;
  });
}

export const planArea = (triangles) => sum(planAreas(triangles));

export const planDistance = (a, b) => Math.hypot(a[0] - b[0], a[2] - b[2]);

export const planLength = (corners) => sum(corners.slice(1).map((corner, at) => planDistance(corners[at], corner)));

/** Seeded points, spread evenly. */
export function scatter(triangles, count) {
  let total = 0;
  const unit = diceOf();
  const ends = planAreas(triangles).map((area) => (total += area));
  return Array.from({ length: count }, () => {
    const [area, across, out] = [unit() * total, unit(), Math.sqrt(unit())];
    const face = triangles.subarray(9 * ends.findIndex((end) => end >= area));
    return [0, 1, 2].map(
      (axis) => (1 - out) * face[axis] + out * (across * face[3 + axis] + (1 - across) * face[6 + axis]),
    );
  });
}

/** Copies side by side, five to a row, a metre apart. */
export function repeated(triangles, copies) {
  const span = (axis) => {
    const values = triangles.filter((_, index) => index % 3 === axis).sort();
    return values.at(-1) - values[0] + 1;
  };
  const [width, depth] = [span(0), span(2)];
  return Float64Array.from({ length: copies * triangles.length }, (_, index) => {
    const copy = Math.floor(index / triangles.length);
    return triangles[index % triangles.length] + [(copy % 5) * width, 0, Math.floor(copy / 5) * depth][index % 3];
  });
}
