// An audit's bounds. They are no solid, so rays pass through them to whatever is inside.
import { DEFAULT_BODY } from "../../../build/types/scenario.js";
import { firstBody } from "../../engine/places.js";
import type { Region, Vector } from "../../engine/types.js";
import { clamp } from "../../stage/picture.js";
import { byAxis, raised, yawed } from "../../stage/vectors.js";
import { runOnShow } from "../session.js";
import { tidy } from "./rounding.js";
import type { Site } from "./site.js";
import { boxAt, pointOf } from "./solids.js";
import { auditedSpawns } from "./spawns.js";

/** Round the level, with room to stand on any edge of it. A drag `to` somewhere gives the footprint. */
export function boundsAt({ sheet, step }: Site, from: Vector, to?: Vector): Region {
  const level = runOnShow.value?.worlds[sheet.pane]?.bounds ?? { min: from, max: from };
  const { radius = DEFAULT_BODY.radius, height = DEFAULT_BODY.height } = firstBody(sheet.seen) ?? {};
  const top = raised(level.max, height - radius);
  const min = byAxis((axis) => tidy(step * Math.floor((level.min[axis] - radius) / step)));
  const max = byAxis((axis) => tidy(step * Math.ceil((top[axis] + radius) / step)));
  return to ? boxAt([0, max[1] - min[1], 0], step, [from[0], min[1], from[2]], to) : { min, max };
}

/** How far up their sides the handles are, from -1 to 1: level with the first spawn, since the top is often out of view. */
export function waistOf({ sheet }: Site, { min, max }: Region): number {
  const [, y] = sheet.seen.audit?.spawns?.[0] ?? auditedSpawns(sheet)[0] ?? min;
  return clamp((2 * (y - min[1])) / (max[1] - min[1]) - 1, -1, 1);
}

/** The line round them that the handles are on. */
export function beltOf(site: Site, bounds: Region): Vector[] {
  const waist = waistOf(site, bounds);
  return [45, 135, 225, 315, 45].map((degrees) => pointOf(bounds, yawed([Math.SQRT2, waist, 0], degrees)));
}
