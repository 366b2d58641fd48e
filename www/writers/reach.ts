// A level's reach in words, the same on the page and on the command line.
import type { Place, PlaceKind, ReachReport } from "../engine/types.js";
import { extentOf } from "../ui/format.js";

export const PLACE_NAMES: Record<PlaceKind, string> = { "out-of-reach": "Out of reach", trap: "Trap" };

/** Roofs are left out. The share is rounded down, so that 100% means all of it. */
export function headlineOf({ thereAndBack, oneWay, outOfReach, findings }: ReachReport): string {
  const [reached, missed] = [thereAndBack + oneWay, outOfReach - (findings?.roofs ?? 0)];
  const share = missed < 0.005 ? "All" : `${Math.floor((100 * reached) / (reached + missed))}%`;
  return `${share} of the floor is in reach`;
}

/** Between the places where a body can stand, which are about its radius inside each edge. */
export function breakOf({ kind, from, to, isWalledOff }: Place): string {
  const [rise, across] = [to[1] - from[1], Math.hypot(to[0] - from[0], to[2] - from[2])];
  const parts = [...extentOf(rise, across), ...(isWalledOff ? ["behind a wall"] : [])];
  return `${kind === "trap" ? "The way out: " : ""}${parts.join(", ")}`;
}
