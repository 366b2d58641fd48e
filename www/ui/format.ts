import { TICKS_PER_SECOND } from "../engine/types.js";
import { whole } from "../engine/units.js";

export const metres = (length: number): string => `${length.toFixed(1)} m`;
export const fineMetres = (length: number): string => `${length.toFixed(2)} m`;
export const squareMetres = (area: number): string => `${whole(Number(area.toFixed(1)))} m²`;
export const seconds = (time: number): string => `${time.toFixed(2)} s`;
/** With no unit, for a table that names it once. */
export const milliseconds = (time: number): string => time.toFixed(time < 10 ? 2 : 1);
export const clock = (tick: number): string => (tick / TICKS_PER_SECOND).toFixed(2);
export { whole as count };
export const point = (at: number[]): string => `(${at.map((value) => Number(value.toFixed(1))).join(", ")})`;

/** The open plane has no unit. Its lengths run from fractions of the unit square to millions. */
export const planeLength = (length: number): string => length.toFixed(length < 1000 ? 4 : 1);

/** Of a way that lacks the usual margin. */
export const errorOf = (tolerance: number): string =>
  tolerance > 0 ? `it allows ${fineMetres(tolerance)} of error` : "it allows under a centimetre of error";

/** Of a leg that slow or costly floor bears on. */
export const APPROXIMATE = "near the quickest way, but not surely that, since slow or costly floor bears on it";

/** Of a jump or a break, leaving out whichever is too small to matter. */
export const extentOf = (rise: number, across: number): string[] => [
  ...(Math.abs(rise) < 0.05 ? [] : [`${metres(Math.abs(rise))} ${rise > 0 ? "up" : "down"}`]),
  ...(across < 0.05 ? [] : [`${metres(across)} across`]),
];
