import type { WasmSimulation } from "../../build/wasm/wayleap.js";
import { memoryAsNumbers } from "./module.js";
import type { FoundRoute, RouteSearch, Vector } from "./types.js";

/** In the module's order. */
const SEARCHES: RouteSearch[] = ["exact", "a-star", "dijkstra"];

const isPoint = (point: Vector) =>
  point.length === 3 && Number.isFinite(point[0]) && Number.isFinite(point[1]) && Number.isFinite(point[2]);

/** @internal */
export function findRoute(
  simulation: WasmSimulation,
  pane: number,
  from: Vector,
  to: Vector,
  search?: RouteSearch,
): FoundRoute | null {
  if (!isPoint(from) || !isPoint(to)) throw new RangeError("A point is three finite numbers.");
  const choice = search === undefined ? undefined : SEARCHES.indexOf(search);
  if (choice === -1) throw new RangeError(`There is no search "${search}": use ${SEARCHES.join(", ")}.`);
  let read = simulation.route(pane, choice, from[0], from[1], from[2], to[0], to[1], to[2]);
  if (read === 0) return null;

  const numbers = memoryAsNumbers();
  const next = (): number => numbers[read++] ?? 0;
  const route: FoundRoute = { time: next(), links: [], corners: [] };
  const [links, corners] = [next(), next()];
  while (route.links.length < links) route.links.push({ index: next(), corner: next() });
  while (route.corners.length < corners) route.corners.push([next(), next(), next()]);
  return route;
}
