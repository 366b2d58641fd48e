import { mapValues, medians } from "./timing.js";

export const PAIRS = 500;
const PASSES = 4;

/** The microseconds that each router takes between points, taken two by two, and those `pairs`. */
export function timeRoutes(routers, points, rounds) {
  const drawn = Array.from({ length: PAIRS }, (_, pair) => points.slice(2 * pair, 2 * pair + 2));
  // A search that fails visits a whole island, so only routes that every engine completes are timed.
  const pairs = drawn.filter(([from, to]) => Object.values(routers).every((route) => route(from, to)));
  if (pairs.length === 0) throw new Error("There is no route that every engine completes.");

  const passes = Array.from({ length: PASSES }, () => pairs).flat();
  const jobs = mapValues(routers, (route) => () => passes.forEach(([from, to]) => route(from, to)));
  return { pairs, each: mapValues(medians(jobs, 3 * rounds), (ms) => (1000 * ms) / passes.length) };
}
