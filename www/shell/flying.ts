// Takes the camera to a place in the level.
import type { CameraPose, Vector } from "../engine/types.js";
import { update } from "../reactive/update.js";
import { poses } from "../stage/poses.js";
import { distance, minus, plus } from "../stage/vectors.js";
import { display } from "./display.js";
import { prefersStillness } from "./playback.js";
import { stage } from "./staging.js";

/** Milliseconds. */
const FLIGHT = 650;
/** What the picture takes in round a break: so many body heights, and so many times its width. */
const [SURROUNDINGS, WIDTHS] = [6, 1.1];
/** Degrees. The camera stands on the low side of a break, and this far round, so that it is not seen end on. */
const [ASIDE, TILT] = [40, 42];

/** For looking at a jump, or at whatever else parts two places. */
export function poseAcross(from: Vector, to: Vector, bodyHeight: number): CameraPose {
  const [x, rise, z] = minus(to, from);
  const side = rise < 0 ? 1 : -1;
  return {
    target: plus(from, [x, rise, z], 0.5),
    span: SURROUNDINGS * bodyHeight + WIDTHS * distance(from, to),
    turn: (Math.atan2(side * x, side * z) * 180) / Math.PI + ASIDE,
    tilt: TILT,
  };
}

function between(from: CameraPose, to: CameraPose, share: number): CameraPose {
  const angle = (start?: number | null, end?: number | null): number | undefined =>
    start == null || end == null ? (end ?? start ?? undefined) : start + share * wrapped(end - start);
  return {
    target: plus(from.target, minus(to.target, from.target), share),
    span: from.span * (to.span / from.span) ** share,
    turn: angle(from.turn, to.turn),
    tilt: angle(from.tilt, to.tilt),
  };
}

/** The shorter way round. */
const wrapped = (degrees: number): number => degrees - 360 * Math.round(degrees / 360);

const put = (pose: CameraPose): void => update(poses, { plan: pose, "3d": pose });

/** An angle that is left out stays as it is. Whatever else moves the camera meanwhile ends the flight. */
export function flyTo(to: CameraPose): void {
  update(display, { chase: false });
  const [from, start] = [stage.pose() ?? to, performance.now()];
  function fly(): void {
    const time = prefersStillness() ? 1 : Math.min((performance.now() - start) / FLIGHT, 1);
    put(between(from, to, time * time * (3 - 2 * time)));
    const left = poses.peek();
    if (time < 1) requestAnimationFrame(() => poses.peek() === left && fly());
  }
  fly();
}
