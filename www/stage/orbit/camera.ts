import { MathUtils, Vector3 } from "three";
import type { CameraPose } from "../../engine/types.js";
import { update } from "../../reactive/update.js";
import { directionFrom } from "../chase.js";
import { clamp, isSame, type Camera, type Direction, type Rect, type Spot } from "../picture.js";
import { poses, shorterSide } from "../poses.js";
import type { Bounds } from "../world.js";
import { Eye, RADIANS_PER_PIXEL } from "./eye.js";
import { FIELD_OF_VIEW, framingOf, SLOPE, type Framing } from "./framing.js";

/** Of the fitted view. */
const MAGNIFICATIONS = [0.25, 100] as const;
const TILTS = [0.01, Math.PI / 2] as const;

/** The pose's span for each metre between the camera and its target. */
const spread = (frame: Rect): number => (2 * SLOPE * shorterSide(frame)) / Math.max(frame.height, 1);

export class OrbitCamera extends Eye implements Camera {
  protected readonly optics = { fov: FIELD_OF_VIEW, nearest: 1 / 50 };
  /** The fitted view, in the frame that was last asked about. */
  #fitted = { key: [] as unknown[], spread: 1, home: { target: new Vector3(), distance: 1, tilt: 0, turn: 0 } };

  /** The size of a pixel at the point that the camera looks at. */
  pixel(frame: Rect, bounds: Bounds): number {
    return (2 * SLOPE * this.framingIn(frame, bounds).distance) / frame.height;
  }

  fit(): void {
    update(poses, { "3d": undefined });
  }

  pan(by: Spot, frame: Rect, bounds: Bounds): void {
    const shift = new Vector3(-by.x, by.y, 0).applyQuaternion(this.lens(frame, bounds).quaternion);
    this.#move({ target: shift.multiplyScalar(this.pixel(frame, bounds)).add(this.#framing().target) });
  }

  drag(by: Spot, frame: Rect, bounds: Bounds): void {
    const { tilt, turn } = this.framingIn(frame, bounds);
    this.#move({ tilt: tilt - by.y * RADIANS_PER_PIXEL, turn: turn - by.x * RADIANS_PER_PIXEL });
  }

  zoom(factor: number): void {
    this.#move({ distance: this.#framing().distance / factor });
  }

  forward(): Direction {
    return directionFrom(this.#framing().turn);
  }

  turn(radians: number): void {
    this.#move({ turn: this.#framing().turn - radians });
  }

  /** Before its first picture it has none. */
  pose(change: Partial<Framing> = {}): CameraPose | undefined {
    if (this.#fitted.key.length === 0) return undefined;
    const { target, distance, tilt, turn } = this.#allowed({ ...this.#framing(), ...change });
    const angles = { turn: MathUtils.radToDeg(turn), tilt: MathUtils.radToDeg(tilt) };
    return { target: target.toArray(), span: distance * this.#fitted.spread, ...angles };
  }

  #move(change: Partial<Framing>): void {
    const pose = this.pose(change);
    if (pose) update(poses, { "3d": pose });
  }

  #framing(): Framing {
    const [pose, { home, spread }] = [poses.value["3d"], this.#fitted];
    if (!pose) return home;
    return this.#allowed({
      target: new Vector3(...pose.target),
      distance: pose.span / spread,
      tilt: pose.tilt == null ? home.tilt : MathUtils.degToRad(pose.tilt),
      turn: pose.turn == null ? home.turn : MathUtils.degToRad(pose.turn),
    });
  }

  protected framingIn(frame: Rect, bounds: Bounds): Framing {
    const key = [bounds, Math.round(frame.width), Math.round(frame.height)];
    if (!isSame(key, this.#fitted.key)) this.#fitted = { key, spread: spread(frame), home: framingOf(frame, bounds) };
    return this.#framing();
  }

  #allowed(framing: Framing): Framing {
    const { distance } = this.#fitted.home;
    return {
      ...framing,
      distance: clamp(framing.distance, distance / MAGNIFICATIONS[1], distance / MAGNIFICATIONS[0]),
      tilt: clamp(framing.tilt, ...TILTS),
    };
  }
}
