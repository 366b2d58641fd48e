// The mesh, with a person and the body beside it, all to one scale.
import type { Previewed } from "../../engine/protocol.js";
import type { Vector } from "../../engine/types.js";
import { pointsOf } from "../../stage/buffers.js";
import type { Palette } from "../../stage/palette.js";
import { drawMarks } from "./marks.js";
import { project, rasterize, type Projection } from "./raster.js";

export interface Sitting {
  mesh: Previewed;
  body: { radius: number; height: number };
  /** Radians. */
  yaw: number;
  pitch: number;
  palette: Palette;
}

export const FACE_COLOURS = { floor: "#7fc4ee", wall: "#d9d6cf", back: "#f2a25c" };

/** In metres, from between the feet, with y down. */
const PERSON = {
  height: 1.8,
  width: 0.6,
  path: "M0-1.8a.125.125 0 0 1 0 .25a.125.125 0 0 1 0-.25M-.17-1.5h.34q.11 0 .11.11v.56h-.09v-.48h-.03V0H.02v-.8h-.04V0h-.14v-1.31h-.03v.48h-.09v-.56q0-.11.11-.11z",
};
/** In CSS pixels. The figures' column is wide enough for their label. */
const [MARGIN, COLUMN, LABEL] = [14, 84, 18];

const channels = (colour: string) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)) as Vector;

function extent({ faces, marks }: Previewed, row: Projection[number]): [low: number, size: number] {
  let [low, high] = [Infinity, -Infinity];
  const points = Object.values(marks).flatMap((layer) => pointsOf(layer).flatMap(({ at }) => at));
  for (const corners of [...faces, points]) {
    for (let at = 0; at < corners.length; at += 3) {
      const value = project(row, corners[at] ?? 0, corners[at + 1] ?? 0, corners[at + 2] ?? 0);
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
  }
  return [low, high - low];
}

function drawFigures(
  context: CanvasRenderingContext2D,
  { body, palette }: Sitting,
  x: number,
  y: number,
  zoom: number,
) {
  context.save();
  context.translate(x, y);
  context.font = "11px Inter, system-ui, sans-serif";
  context.textAlign = "center";
  context.fillStyle = context.strokeStyle = palette.ink;
  context.fillText(`Person, ${PERSON.height} m`, 0, LABEL);
  if (PERSON.height * zoom < 10) {
    context.beginPath();
    context.arc(0, -2, 8, 0, 2 * Math.PI);
    context.stroke();
  }
  context.scale(zoom, zoom);
  context.translate(-body.radius, 0);
  context.fill(new Path2D(PERSON.path));
  context.beginPath();
  context.roundRect(PERSON.width / 2 + 0.05, -body.height, 2 * body.radius, body.height, body.radius);
  context.fillStyle = palette.spare;
  context.fill();
  context.restore();
}

export function drawPicture(canvas: HTMLCanvasElement, sitting: Sitting): void {
  const { mesh, body, yaw, pitch } = sitting;
  const [width, height, density] = [canvas.clientWidth, canvas.clientHeight, 2];
  const context = Object.assign(canvas, { width: width * density, height: height * density }).getContext("2d");
  if (!context || width * height === 0) return;
  const [sin, cos, rise, level] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)];
  const [across, down, near]: Projection = [
    [cos, 0, -sin, 0],
    [sin * rise, -level, cos * rise, 0],
    [sin * level, rise, cos * level, 0],
  ];
  const [[left, wide], [top, tall]] = [extent(mesh, across), extent(mesh, down)];
  const figures = { wide: PERSON.width + 2 * body.radius + 0.4, tall: Math.max(PERSON.height, body.height) };
  const room = { wide: width - 2 * MARGIN, tall: height - 2 * MARGIN - LABEL };
  const whole = Math.max(tall, figures.tall);
  const zoom = Math.min(room.wide / (wide + figures.wide), (room.wide - COLUMN) / wide, room.tall / whole);
  const column = Math.max(COLUMN, figures.wide * zoom);
  const [x, ground] = [(width - wide * zoom + column) / 2, MARGIN + (room.tall + whole * zoom) / 2];

  const inPixels = ([a, b, c]: Projection[number], offset: number) =>
    [a * zoom, b * zoom, c * zoom, offset].map((value) => value * density) as Projection[number];
  const view: Projection = [
    inPixels(across, x - left * zoom),
    inPixels(down, ground - (top + tall) * zoom),
    inPixels(near, -zoom * project(near, ...mesh.min)),
  ];
  const image = context.createImageData(canvas.width, canvas.height);
  const { floor, wall, back } = FACE_COLOURS;
  rasterize(image, mesh.faces, view, { floor: channels(floor), wall: channels(wall), back: channels(back) });
  context.putImageData(image, 0, 0);
  context.scale(density, density);
  const pixel = (row: Projection[number], at: Vector): number => project(row, ...at) / density;
  drawMarks(context, mesh.marks, sitting.palette, (at) => [pixel(view[0], at), pixel(view[1], at)]);
  drawFigures(context, sitting, x - column / 2, ground, zoom);
}
