// What people make of a scene before they embed it. These are seeded, so every build cuts the same engines.
import { diceOf } from "../dice.js";

/** What the page adds to any scenario that it shares. */
export const VIEW = {
  mode: "plan",
  camera: { target: [0, 0, 0], span: 12, tilt: 40, turn: 10 },
  tick: 1,
  hidden: ["Polygons"],
  shown: ["Links"],
  slice: 2,
  focus: 0,
  ghosts: false,
  follow: false,
  chase: false,
};

const dice = diceOf(20_200);

/** @type {(least: number, most: number) => number} */
function between(least, most) {
  return Number((least + (most - least) * dice()).toFixed(2));
}

/** @param {object} scene */
export const patrolsOf = (scene) =>
  [3, 5, 8, 13, 20, 40, 100, 300].flatMap((count) => {
    const patrol = { nodes: { random: count }, precision: between(0.1, 3) };
    return [
      { ...scene, seed: count, patrol },
      { version: 1, seed: count, patrol },
    ];
  });

/** @param {number} number */
function islands(number) {
  const [gap, rise, depth] = [between(1, 3.8), between(-1.5, 1), between(3, 9)];
  const boxes = [
    { min: [0, -1, 0], max: [6, 0, depth] },
    { min: [6 + gap, -2, 0], max: [16, rise, between(3, 9)], ...(number % 4 === 0 && { yaw: between(-20, 20) }) },
    { min: [between(2, 3), 0, 0.5], max: [between(3.5, 5), between(0.2, 1.3), between(1, 2.5)] },
  ].slice(0, 2 + (number % 2));
  return { version: 1, level: { boxes }, course: { start: [1, 0, 2], checkpoints: [{ at: [13, rise + 0.5, 2] }] } };
}

function body() {
  const size = { radius: between(0.3, 0.5), height: between(1.6, 2), stepHeight: between(0.3, 0.5), maxSlope: 50 };
  return { ...size, runSpeed: between(5.8, 7.5), jumpSpeed: between(8, 9.5), gravity: between(17, 20) };
}

/** @param {object[]} scenes */
export const jumpsOf = (scenes) => [
  ...scenes.flatMap((scene) => Array.from({ length: 4 }, () => ({ ...scene, body: body() }))),
  ...Array.from({ length: 24 }, (_, number) => islands(number)),
];
