// Times the greedy rules on the open plane at two sizes, in one process and interleaved, and holds their order against
// a plain scan's.
import { deepStrictEqual } from "node:assert";
import { Simulation } from "../dist/library.js";

const SIZES = [10_000, 100_000];
const ROUNDS = 7;

/**
 * @param {import("../dist/library.js").Rule} rule
 * @param {import("../dist/library.js").Nodes} nodes
 */
function order(rule, nodes) {
  const start = performance.now();
  const simulation = Simulation.create({ version: 1, patrol: { nodes, rule } });
  const time = performance.now() - start;
  simulation.runToEnd();
  const { patrol } = simulation.report();
  simulation.free();
  return { time, order: patrol?.order };
}

/**
 * @param {number[][]} points
 * @param {number} lag
 */
function plainScan(points, lag) {
  const [xs, ys] = [Float64Array.from(points, ([x = 0]) => x), Float64Array.from(points, ([, y = 0]) => y)];
  const [walked, left] = [[0], [...points.keys()].slice(1)];
  while (left.length > 0) {
    const [x = 0, y = 0] = points[walked.at(-1 - lag) ?? 0] ?? [];
    let [nearest, least] = [0, Infinity];
    left.forEach((node, place) => {
      const apart = ((xs[node] ?? 0) - x) ** 2 + ((ys[node] ?? 0) - y) ** 2;
      if (apart < least) [nearest, least] = [place, apart];
    });
    walked.push(...left.splice(nearest, 1));
  }
  return walked;
}

/** @param {number[]} times */
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1] ?? NaN;

for (const [lag, rule] of /** @type {const} */ (["nearest", "one-step-back", { lag: 2 }]).entries()) {
  const rounds = Array.from({ length: ROUNDS }, () => SIZES.map((random) => order(rule, { random }).time));
  const [small = NaN, large = NaN] = SIZES.map((_, size) => median(rounds.map((times) => times[size] ?? NaN)));
  const points = Array.from({ length: 10_000 }, () => [Math.random(), Math.random()]);
  deepStrictEqual(order(rule, { points }).order, plainScan(points, lag));
  console.log(
    `A lag of ${lag}: ${small.toFixed(1)} ms for 10,000 nodes and ${large.toFixed(1)} ms for 100,000,`,
    `${(large / small).toFixed(1)} times as long. The order of 10,000 equals a plain scan's.`,
  );
}
