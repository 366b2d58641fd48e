import type { WasmSimulation } from "../../../build/wasm/wayleap.js";
import { memoryAsNumbers } from "../module.js";
import { refusing } from "../refusal.js";
import type { FoundRoute, RouteSearch, Vector } from "../types.js";

/** In the module's order. */
const SEARCHES: RouteSearch[] = ["exact", "a-star", "dijkstra"];

/** @internal */
export function findRoute(
  simulation: WasmSimulation,
  pane: number,
  agent: number | undefined,
  from: Vector,
  to: Vector,
  search?: RouteSearch,
): FoundRoute | null {
  const choice = search === undefined ? undefined : SEARCHES.indexOf(search);
  if (choice === -1) throw new RangeError(`There is no search "${search}": use ${SEARCHES.join(", ")}.`);
  const first = refusing(() => simulation.route(pane, agent, choice, from[0], from[1], from[2], to[0], to[1], to[2]));
  if (first === 0) return null;

  const numbers = memoryAsNumbers();
  const firstCorner = first + 4 + 2 * (numbers[first + 1] ?? 0);
  const links: FoundRoute["links"] = [];
  for (let at = first + 4; at < firstCorner; at += 2)
    links.push({ index: numbers[at] ?? 0, corner: numbers[at + 1] ?? 0 });
  const corners = new Array<Vector>(numbers[first + 2] ?? 0);
  for (let corner = 0, at = firstCorner; corner < corners.length; corner++, at += 3) {
    corners[corner] = [numbers[at] ?? 0, numbers[at + 1] ?? 0, numbers[at + 2] ?? 0];
  }
  return { time: numbers[first] ?? 0, approximate: numbers[first + 3] === 1, links, corners };
}
