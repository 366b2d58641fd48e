// The axes and units in which each engine's glTF importer puts a level.
import type { Vector } from "../../engine/types.js";
import type { Frame } from "../links.js";

/** Each is a mirror image of our numbers, so a turn about the vertical changes its sign. */
export interface Space extends Frame {
  /** Its units in a metre. */
  scale: number;
  direction: (ours: Vector) => Vector;
  /** Whether it takes a face to be clockwise as seen from the front, where ours is counter-clockwise. */
  isClockwise: boolean;
}

export const UNITY: Space = {
  length: "metre",
  up: "+y",
  handedness: "left",
  scale: 1,
  direction: ([x, y, z]) => [-x, y, z],
  isClockwise: true,
};

export const UNREAL: Space = {
  length: "centimetre",
  up: "+z",
  handedness: "left",
  scale: 100,
  direction: ([x, y, z]) => [x, z, y],
  isClockwise: false,
};
