// Numbers on their way into the module, which would silently truncate or wrap them.
import { Refusal } from "../refusal.js";
import type { Vector } from "../types.js";

const GREATEST = 2 ** 32 - 1;

export function wholeTicks(ticks: number): number {
  if (Number.isNaN(ticks)) throw new RangeError("A tick must be a number.");
  return Math.min(Math.max(Math.floor(ticks), 0), GREATEST);
}

export function wholeId(id: number, of: "agent" | "box" | "link"): number {
  if (Number.isInteger(id) && id >= 0 && id <= GREATEST) return id;
  throw new Refusal(`There is no ${of} ${String(id)}: each is known by a whole number from 0.`);
}

export const agentId = (id?: number): number | undefined => (id === undefined ? id : wholeId(id, "agent"));

export function finitePoint(point: Vector): Vector {
  if (point.length === 3 && Number.isFinite(point[0]) && Number.isFinite(point[1]) && Number.isFinite(point[2]))
    return point;
  throw new RangeError("A point is three finite numbers.");
}
