// What a view is given to draw, and what a view must do.
import type { AgentState, CameraPose, Drawing, Vector } from "../engine/types.js";
import type { Crowd } from "./crowd.js";
import type { FighterLook } from "./fighters.js";
import type { Colour, Palette } from "./palette.js";
import type { Bounds, World } from "./world.js";

/** In CSS pixels, from the canvas's top left. */
export interface Spot {
  x: number;
  y: number;
}

export interface Rect extends Spot {
  width: number;
  height: number;
}

export interface Ray {
  from: Vector;
  to: Vector;
}

/** A unit vector on the ground. */
export type Direction = [x: number, z: number];

export interface Actor extends AgentState {
  colour: Colour;
  /** Tells it from the others without its colour. */
  label?: string;
  /** A witness, or a runner that is not in focus, is translucent. */
  isGhost: boolean;
  fighter?: FighterLook;
}

/** Whom the camera chases. */
export interface Subject {
  agent: AgentState;
  /** The way that it is going, or is about to. */
  way?: Direction;
  /** A person steers by the camera, so that must not swing round by itself. */
  isPerson: boolean;
}

export interface PanePicture {
  /** The part that no panel covers, to which the camera is fitted. */
  frame: Rect;
  /** All that it may paint. It runs on under the panels. */
  clip: Rect;
  world: World;
  drawing: Drawing;
  agents: Actor[];
  crowd?: Crowd;
  /** The level is hidden above this height, which may be infinite. */
  slice: number;
}

export interface Picture {
  width: number;
  height: number;
  /** Device pixels to a CSS pixel. */
  density: number;
  panes: PanePicture[];
  /** What the camera takes in when it is fitted. */
  bounds: Bounds;
  palette: Palette;
  hidden: ReadonlySet<string>;
  subject?: Subject;
}

/** The panes share one camera. A `frame` is that of the pane in which the gesture was made. */
export interface Camera {
  fit(): void;
  /** Where it stands, even if it is fitted. One that follows a subject does not say. */
  pose?(): CameraPose | undefined;
  pan(by: Spot, frame: Rect, bounds: Bounds): void;
  /** The plain drag: a pan in plan, an orbit in 3D. */
  drag(by: Spot, frame: Rect, bounds: Bounds): void;
  /** About the middle of the frame. */
  zoom(factor: number): void;
  /** From outside the bounds, right through them. */
  ray(through: Spot, frame: Rect, bounds: Bounds): Ray;
  projector(frame: Rect, bounds: Bounds): Projector;
  /** The way that is up the screen. */
  forward(): Direction;
  /** Swings round what it looks at, to look to the right. The plan cannot. */
  turn?(radians: number): void;
}

/** Where a point is on screen, as (x·w, y·w, w). Behind the camera, w is negative. */
export type Projector = (point: Vector) => Vector;

export interface View {
  readonly canvas: HTMLCanvasElement;
  readonly cameras: Record<"overview" | "chase", Camera>;
  draw(picture: Picture): void;
}

export const cameraFor = ({ subject }: Picture): keyof View["cameras"] => (subject ? "chase" : "overview");

export const middleOf = ({ x, y, width, height }: Rect): Spot => ({ x: x + width / 2, y: y + height / 2 });

export const apart = (a: Spot, b: Spot): number => Math.hypot(a.x - b.x, a.y - b.y);

export const holds = (rect: Rect, x: number, y: number, margin = 0): boolean =>
  x >= rect.x - margin &&
  x <= rect.x + rect.width + margin &&
  y >= rect.y - margin &&
  y <= rect.y + rect.height + margin;

export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** Whether two lists hold the very same things: the test of every cache here. */
export const isSame = (a: unknown[] | Float32Array, b: ArrayLike<unknown>): boolean =>
  a.length === b.length && a.every((item, at) => item === b[at]);
