// The points of a scatter: painting them, and finding one by pointer or by key.
import { blankCanvas } from "../../stage/markers.js";
import { clamp, type Spot } from "../../stage/picture.js";
import { GLYPHS, type Look, type Pen } from "./marks.js";

/** Pixels within which a point answers to the pointer. */
const REACH = 22;
/** Pixels of the square that holds a glyph at its full size. */
const STAMP = 14;

/** A point that lacks a value is left out. */
export interface Cloud extends Look {
  xs: (number | null)[];
  ys: (number | null)[];
}

export interface PointId {
  cloud: number;
  index: number;
}

export function spotOf(pen: Pen, cloud: Cloud | undefined, index: number): Spot | undefined {
  const [x, y] = [cloud?.xs[index], cloud?.ys[index]];
  return x == null || y == null ? undefined : { x: pen.x(x), y: pen.y(y) };
}

export function nearestPoint(pen: Pen, clouds: Cloud[], to: Spot): PointId | undefined {
  let [least, nearest] = [REACH, undefined as PointId | undefined];
  clouds.forEach((points, cloud) =>
    points.xs.forEach((_, index) => {
      const spot = spotOf(pen, points, index);
      const distance = spot ? Math.hypot(spot.x - to.x, spot.y - to.y) : Infinity;
      if (distance < least) [least, nearest] = [distance, { cloud, index }];
    }),
  );
  return nearest;
}

/** Where a key leads, or nothing if it is not one of the chart's. */
export function stepped(clouds: Cloud[], from: PointId, key: string): PointId | undefined {
  const turn = { ArrowDown: 1, ArrowUp: clouds.length - 1 }[key];
  if (turn !== undefined) return { ...from, cloud: (from.cloud + turn) % clouds.length };
  const { xs = [], ys = [] } = clouds[from.cloud] ?? {};
  const page = Math.ceil(xs.length / 20);
  const by = { ArrowLeft: -1, ArrowRight: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity }[key];
  if (by === undefined) return undefined;
  const order = [...xs.keys()].filter((index) => ys[index] !== null).sort((a, b) => (xs[a] ?? 0) - (xs[b] ?? 0));
  return { ...from, index: order[clamp(order.indexOf(from.index) + by, 0, order.length - 1)] ?? from.index };
}

/** Smaller and fainter in a crowd, so that its density shows. */
function stampOf({ glyph, colour }: Look, crowd: number): HTMLCanvasElement {
  const [scale, side] = [clamp(1.9 / crowd ** 0.15, 0.42, 0.9), Math.round(STAMP * devicePixelRatio)];
  const context = blankCanvas(side, side);
  context.setTransform(scale * devicePixelRatio, 0, 0, scale * devicePixelRatio, side / 2, side / 2);
  Object.assign(context, { fillStyle: colour, globalAlpha: clamp(2.6 / crowd ** 0.22, 0.22, 0.85) });
  context.fill(new Path2D(GLYPHS[glyph]));
  return context.canvas;
}

/** The clouds take turns, so that none buries another. Each marks a pixel once, which bounds the work. */
export function drawClouds(pen: Pen, clouds: Cloud[]): void {
  const length = clouds[0]?.xs.length ?? 0;
  const layers = clouds.map((cloud) => ({ cloud, stamp: stampOf(cloud, length * clouds.length), marked: new Set() }));
  for (let index = 0; index < length; index++) {
    for (const { cloud, stamp, marked } of layers) {
      const spot = spotOf(pen, cloud, index);
      if (!spot) continue;
      const [x, y] = [Math.round(spot.x), Math.round(spot.y)];
      const pixel = (x << 12) + y;
      if (!marked.has(pixel)) pen.context.drawImage(stamp, x - STAMP / 2, y - STAMP / 2, STAMP, STAMP);
      marked.add(pixel);
    }
  }
}
