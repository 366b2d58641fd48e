// Walks between random points, asked for from JavaScript. Each includes locating both ends and returning the corners.
import * as navcat from "./engines/navcat.js";
import * as recast from "./engines/recast.js";
import * as wayleap from "./engines/wayleap.js";
import { byLevel } from "./support/levels.js";
import { planLength, scatter } from "./support/shapes.js";
import { mapValues, medians, sum, withMeans } from "./support/timing.js";

const PAIRS = 500;
const PASSES = 4;

function measure(level, rounds) {
  const baked = mapValues({ wayleap, recast, navcat }, (engine) => engine.baker(level)());
  const routers = {
    funnel: baked.wayleap.router("a-star"),
    exact: baked.wayleap.router("exact"),
    detour: baked.recast.router(),
    navcat: baked.navcat.router(),
  };
  const points = scatter(baked.wayleap.floor("reach.there-and-back"), 2 * PAIRS);
  const drawn = Array.from({ length: PAIRS }, (_, pair) => points.slice(2 * pair, 2 * pair + 2));
  // A search that fails visits a whole island, so only routes that every engine completes are timed.
  const pairs = drawn.filter(([from, to]) => Object.values(routers).every((route) => route(from, to)));
  if (pairs.length === 0) throw new Error(`${level.name} has no route that every engine completes.`);

  const passes = Array.from({ length: PASSES }, () => pairs).flat();
  const jobs = mapValues(routers, (route) => () => passes.forEach(([from, to]) => route(from, to)));
  const each = mapValues(medians(jobs, 3 * rounds), (ms) => (1000 * ms) / passes.length);
  const length = (route) => sum(pairs.map(([from, to]) => planLength(route(from, to))));
  const detours = length(routers.detour);
  const row = {
    routes: pairs.length,
    "A* µs": each.funnel,
    "exact µs": each.exact,
    "Detour µs": each.detour,
    "navcat µs": each.navcat,
    "Detour / A*": each.detour / each.funnel,
    "exact / Detour": each.exact / each.detour,
    "A* length / Detour's": length(routers.funnel) / detours,
    "exact length / Detour's": length(routers.exact) / detours,
  };
  Object.values(baked).forEach((one) => one.free());
  return row;
}

export default async ({ rounds }) => withMeans(await byLevel((level) => measure(level, rounds)));
