import type { WasmSimulation } from "../../build/wasm/wayleap.js";
import type { FoundRoute, RouteSearch, Vector } from "./types.js";

/** In the module's order. */
const SEARCHES: RouteSearch[] = ["exact", "a-star", "dijkstra"];

const isPoint = (point: Vector) => point.length === 3 && point.every(Number.isFinite);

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
  const numbers = simulation.route(pane, choice, from[0], from[1], from[2], to[0], to[1], to[2]);
  if (!numbers) return null;

  let read = 0;
  const next = (): number => numbers[read++] ?? 0;
  const route: FoundRoute = { time: next(), links: [], corners: [] };
  for (let links = next(); links > 0; links--) route.links.push({ index: next(), corner: next() });
  while (read < numbers.length) route.corners.push([next(), next(), next()]);
  return route;
}
