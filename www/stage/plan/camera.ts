import type { CameraPose } from "../../engine/types.js";
import { update } from "../../reactive/update.js";
import type { Chase } from "../chase.js";
import {
  clamp,
  middleOf,
  type Camera,
  type Direction,
  type Projector,
  type Ray,
  type Rect,
  type Spot,
} from "../picture.js";
import { poses, shorterSide, type CameraName } from "../poses.js";
import { centreOf, sizeOf, type Bounds } from "../world.js";

/** Pixels left round the bounds when fitted: room for the axes' numbers. */
const MARGIN = 26;
/** Body heights across a square frame, when following. */
const CHASE_SPAN = 12;
/** Of the fitted view. */
const MAGNIFICATIONS = [0.2, 500] as const;

/** A world point (x, z) is on screen at (x, z) * scale + (x, y). */
export interface Projection extends Spot {
  scale: number;
}

export class PlanCamera implements Camera {
  protected readonly name: CameraName = "plan";
  /** The fitted view, in the frame that was last asked about. */
  #home: CameraPose = { target: [0, 0, 0], span: 1 };

  projection(frame: Rect, bounds: Bounds): Projection {
    this.#home = this.fitted(frame, bounds);
    const [{ target, span }, middle] = [this.pose(), middleOf(frame)];
    const scale = shorterSide(frame) / span;
    return { scale, x: middle.x - target[0] * scale, y: middle.y - target[2] * scale };
  }

  fit(): void {
    update(poses, { [this.name]: undefined });
  }

  pan(by: Spot, frame: Rect, bounds: Bounds): void {
    const { scale } = this.projection(frame, bounds);
    const { target, span } = this.pose();
    update(poses, { [this.name]: { target: [target[0] - by.x / scale, target[1], target[2] - by.y / scale], span } });
  }

  drag(by: Spot, frame: Rect, bounds: Bounds): void {
    this.pan(by, frame, bounds);
  }

  zoom(factor: number): void {
    const { target, span } = this.pose();
    update(poses, { [this.name]: { target, span: this.#allowed(span / factor) } });
  }

  ray(through: Spot, frame: Rect, bounds: Bounds): Ray {
    const origin = this.projection(frame, bounds);
    const [x, z] = [(through.x - origin.x) / origin.scale, (through.y - origin.y) / origin.scale];
    // Links arch over the top of the level.
    return { from: [x, bounds.max[1] + Math.hypot(...sizeOf(bounds)), z], to: [x, bounds.min[1] - 1, z] };
  }

  projector(frame: Rect, bounds: Bounds): Projector {
    const { x, y, scale } = this.projection(frame, bounds);
    return (point) => [x + point[0] * scale, y + point[2] * scale, 1];
  }

  forward(): Direction {
    return [0, -1];
  }

  protected fitted(frame: Rect, bounds: Bounds): CameraPose {
    const [width, , depth] = sizeOf(bounds);
    const room = (pixels: number): number => Math.max(pixels - 2 * MARGIN, 0.84 * pixels, 1);
    const pixel = Math.max(width / room(frame.width), depth / room(frame.height));
    return { target: centreOf(bounds), span: pixel * shorterSide(frame) };
  }

  pose(): CameraPose {
    const { target, span } = poses.value[this.name] ?? this.#home;
    return { target, span: this.#allowed(span) };
  }

  #allowed(span: number): number {
    return clamp(span, this.#home.span / MAGNIFICATIONS[1], this.#home.span / MAGNIFICATIONS[0]);
  }
}

/** Keeps the subject in the middle. It zooms, but does not pan. */
export class PlanChaseCamera extends PlanCamera {
  protected override readonly name = "plan chase";

  constructor(private readonly chase: Chase) {
    super();
  }

  override projection(frame: Rect, bounds: Bounds): Projection {
    const [{ scale }, { feet }, middle] = [super.projection(frame, bounds), this.chase, middleOf(frame)];
    // On whole device pixels, so that the backdrop slides without blurring.
    const snapped = (pixels: number): number => Math.round(pixels * devicePixelRatio) / devicePixelRatio;
    return { scale, x: snapped(middle.x - feet[0] * scale), y: snapped(middle.y - feet[2] * scale) };
  }

  override pan(): void {
    // The subject stays in the middle.
  }

  protected override fitted(frame: Rect): CameraPose {
    const pixel = (CHASE_SPAN * this.chase.stature) / Math.max(Math.sqrt(frame.width * frame.height), 1);
    return { target: this.chase.feet, span: pixel * shorterSide(frame) };
  }
}
