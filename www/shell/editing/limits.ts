// Keeps an edit within the engine's limits, so that nothing is offered that would be refused.
import { LIMITS } from "../../../build/types/constants.js";
import type { Region, Vector } from "../../engine/types.js";
import { clamp } from "../../stage/picture.js";
import { byAxis } from "../../stage/vectors.js";
import { FINE, tidy } from "./rounding.js";
import type { Sheet } from "./sheet.js";

/** Targets that others come after. */
export const MOST_GATES = LIMITS.gates;
const { spawns, targets, switches, props, coordinate: FARTHEST, radius: WIDEST } = LIMITS;
const MOST: Partial<Record<string, number>> = { spawn: spawns, target: targets, switch: switches, prop: props };

export const hasRoomFor = ({ things }: Sheet, kind: string, more = 1): boolean =>
  things.filter((thing) => thing.kind === kind).length + more <= (MOST[kind] ?? Infinity);

export const allowedRadius = (radius: number): number => clamp(radius, 0, WIDEST);
export const allowedPoint = (point: Vector): Vector => byAxis((axis) => clamp(point[axis], -FARTHEST, FARTHEST));

export function allowedRegion(wanted: Region): Region {
  const min = byAxis((axis) => clamp(wanted.min[axis], -FARTHEST, FARTHEST - FINE));
  return { min, max: byAxis((axis) => clamp(wanted.max[axis], tidy(min[axis] + FINE), FARTHEST)) };
}
