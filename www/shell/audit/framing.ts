// Where the camera stands for a finding or a target, and where its witness is joined.
import { TICKS_PER_SECOND, type CameraPose, type Drawing, type Vector } from "../../engine/types.js";
import { LINE, vectorAt } from "../../stage/buffers.js";
import { distance, minus, plus } from "../../stage/vectors.js";
import { poseAcross } from "../flying.js";
import { isFinding, type Item } from "./items.js";

/** Seconds of a witness that are played before what it is there to show. */
const LEAD_IN = 2;
/** The room round a whole way, in body heights. */
const MARGIN = 6;

/** At even times. */
function wayIn(drawing: Drawing): Vector[] {
  const lines = drawing["finding.way"]?.lines ?? new Float32Array();
  return Array.from({ length: lines.length / LINE }, (_, index) => vectorAt(lines, index * LINE));
}

function poseAround(first: Vector, others: Vector[], bodyHeight: number): CameraPose {
  const corner = (pick: typeof Math.min): Vector =>
    others.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])], first);
  const [min, max] = [corner(Math.min), corner(Math.max)];
  return { target: plus(min, minus(max, min), 0.5), span: distance(min, max) + MARGIN * bodyHeight };
}

export function poseFor(item: Item, drawing: Drawing, bodyHeight: number): CameraPose {
  const { at, reason } = item;
  if (isFinding(item) && item.jump) return poseAcross(item.jump.from, item.jump.to, bodyHeight);
  if (reason) return poseAcross(reason.arc?.[0] ?? at, reason.at, bodyHeight);
  return poseAround(at, isFinding(item) ? [] : wayIn(drawing), bodyHeight);
}

/** The tick to start at. The way to a finding may be long, and most of it is out of the picture. */
export function leadIn(item: Item, drawing: Drawing): number {
  if (!isFinding(item)) return 0;
  const gaps = wayIn(drawing).map((feet) => distance(feet, item.jump?.from ?? item.at));
  const nearest = gaps.reduce((best, gap, index) => (gap < (gaps[best] ?? 0) ? index : best), 0);
  const seconds = ((item.time ?? 0) * nearest) / Math.max(gaps.length, 1) - LEAD_IN;
  return Math.round(Math.max(seconds, 0) * TICKS_PER_SECOND);
}
