// Walks between random points, asked for from JavaScript. Each includes locating both ends and returning the corners.
import * as navcat from "./engines/navcat.js";
import * as recast from "./engines/recast.js";
import * as wayleap from "./engines/wayleap.js";
import { byLevel } from "./support/levels.js";
import { PAIRS, timeRoutes } from "./support/routing.js";
import { planLength, scatter } from "./support/shapes.js";
import { mapValues, sum, withMeans } from "./support/timing.js";

function measure(level, rounds) {
  const baked = mapValues({ wayleap, recast, navcat }, (engine) => engine.baker(level)());
  const routers = {
    funnel: baked.wayleap.router("a-star"),
    exact: baked.wayleap.router("exact"),
    detour: baked.recast.router(),
    navcat: baked.navcat.router(),
  };
  const points = scatter(baked.wayleap.floor("reach.there-and-back"), 2 * PAIRS);
  const { pairs, each } = timeRoutes(routers, points, rounds);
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
