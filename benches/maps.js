// Times the grids and the quadtree on a yard of pillars and on ten of it, in one process and interleaved.
import { Simulation } from "../dist/library.js";

const SIDE = 50;
const PILLARS = 5;
const ROUNDS = 21;

/**
 * Yards in rows of four, so that ten are four times as wide as one: two more depths of a quadtree.
 * @param {number} count
 */
function yards(count) {
  return Array.from({ length: count }).flatMap((_, yard) => {
    const [x, z] = [SIDE * (yard % 4), SIDE * Math.floor(yard / 4)];
    const pillars = Array.from({ length: PILLARS ** 2 }, (_, pillar) => {
      const [east, south] = [x + 4 + 10 * (pillar % PILLARS), z + 4 + 10 * Math.floor(pillar / PILLARS)];
      return { min: [east, 0, south], max: [east + 3, 3, south + 2], yaw: 17 * pillar };
    });
    return [{ min: [x, -1, z], max: [x + SIDE, 0, z + SIDE] }, ...pillars];
  });
}

/** @param {number[]} times */
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1] ?? NaN;

const MAPS = ["tile", "octile", "hex", "tex", "quadtree"];
const sizes = [1, 10].map((count) => {
  // With no heuristic and the goal in the farthest corner, a search expands almost every node.
  const to = count > 1 ? [4 * SIDE - 1, 0, 2 * SIDE - 1] : [SIDE - 1, 0, SIDE - 1];
  const path = { from: [1, 0, 1], to, heuristic: "none", cell: 0.25, depth: count > 1 ? 10 : 8 };
  const panes = MAPS.map((map) => ({ name: map, patch: { path: { map } } }));
  return Simulation.create({ version: 1, level: { boxes: yards(count) }, path, panes });
});

/**
 * @param {"build" | "query"} stage
 * @param {number} pane
 */
function scaling(stage, pane) {
  const rounds = Array.from({ length: ROUNDS }, () =>
    sizes.map((simulation) => {
      const start = performance.now();
      simulation.repeat(stage, 1, 0, pane);
      return performance.now() - start;
    }),
  );
  const [small = NaN, large = NaN] = sizes.map((_, size) => median(rounds.map((times) => times[size] ?? NaN)));
  return `${stage} ${small.toFixed(1)} ms, × ${(large / small).toFixed(1)}`;
}

console.log("For one yard, and what ten times the area multiplies it by:");
for (const [pane, map] of MAPS.entries()) {
  const [few = NaN, many = NaN] = sizes.map((simulation) => simulation.report().panes?.[pane]?.path?.bytes);
  const memory = `memory ${(few / 1000).toFixed(0)} kB, × ${(many / few).toFixed(1)}`;
  console.log(`${map}: ${scaling("build", pane)}; ${scaling("query", pane)}; ${memory}`);
}
