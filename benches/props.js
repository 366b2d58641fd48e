// One leg past many moving props, against the same leg with each a fixed box where it starts.
import { Simulation } from "../dist/library.js";
import { medians } from "./support/timing.js";

const [SECTION, ROUTES] = [14, 5];
const box = (min, max) => ({ min, max });

/** In turn: a stone that slides across a gap, a sweeper, a stone that rises, and a crusher. No two keep time. */
function section(index, x) {
  const timing = { speed: 2 + ((index * 0.37) % 1), wait: (index * 0.61) % 1 };
  const stone = (path) => ({ floor: 5, prop: { ...box([x + 8, -0.5, 1], [x + 11, 0, 4]), path: [path], ...timing } });
  const over = (prop) => ({ floor: SECTION, prop: { ...prop, ...timing } });
  return [
    stone([0, 0, 9]),
    over({ ...box([x + 8, 0, -6.5], [x + 9, 3, -0.5]), path: [[0, 0, 6]], hazard: true }),
    stone([0, 4, 0]),
    over({ ...box([x + 8, 3.5, -1], [x + 11, 7, 6]), path: [[0, -3.5, 0]] }),
  ][index % 4];
}

function legs(first, count) {
  const sections = Array.from({ length: count }, (_, index) => section(first + index, SECTION * index));
  const boxes = [...sections, { floor: 5 }].map(({ floor }, at) =>
    box([SECTION * at, -1, 0], [SECTION * at + floor, 0, 5]),
  );
  const props = sections.map(({ prop }) => prop);
  const levels = [{ boxes, props }, { boxes: [...boxes, ...props.map(({ min, max }) => box(min, max))] }];
  return levels.map((level) => ({ simulation: Simulation.create({ version: 1, level }), count }));
}

function plan({ simulation, count }) {
  for (let route = 0; route < ROUTES; route++) {
    if (!simulation.route([2, 0, 2.5], [SECTION * count + 3, 0, 2.5])) throw new Error("There is no route.");
  }
}

/** A tenth is the mean of the ten legs that the whole falls into, since one alone may meet every prop at a good time. */
function measure(count, rounds) {
  const [moving, resting] = legs(0, count);
  const parts = Array.from({ length: 10 }, (_, part) => legs((part * count) / 10, count / 10));
  const tenths = () => parts.forEach(([part]) => plan(part));
  const ms = medians({ moving: () => plan(moving), resting: () => plan(resting), tenths }, rounds);
  for (const { simulation } of [moving, resting, ...parts.flat()]) simulation.free();
  return {
    "leg ms": ms.moving / ROUTES,
    "at rest ms": ms.resting / ROUTES,
    "moving / at rest": ms.moving / ms.resting,
    "a tenth ms": ms.tenths / 10 / ROUTES,
    "this / a tenth": ms.moving / (ms.tenths / 10),
  };
}

export default ({ rounds }) => Object.fromEntries([50, 200].map((count) => [count, measure(count, rounds)]));
