// What has a role, drawn over the mesh's picture so that no wall hides it.
import type { Drawing, Vector } from "../../engine/types.js";
import { cornersAt, pointsOf, TRIANGLE } from "../../stage/buffers.js";
import type { Colour, Palette } from "../../stage/palette.js";

interface Mark {
  tag: string;
  name: string;
  colour: Colour;
  /** The outline of a point, in pixels about it. A volume has none. */
  glyph?: string;
}

/** Each is drawn over those before it. */
const MARKS: Mark[] = [
  { tag: "water", name: "Water", colour: "water" },
  { tag: "hazard", name: "Hazard", colour: "red" },
  { tag: "prop", name: "Prop", colour: "prop" },
  { tag: "ladder", name: "Ladder", colour: "umber" },
  { tag: "trigger", name: "Pad or teleporter", colour: "pink" },
  { tag: "switch", name: "Switch", colour: "violet", glyph: "M0-5L5 4H-5z" },
  { tag: "target", name: "Target", colour: "orange", glyph: "M0-5.5L5 0L0 5.5L-5 0z" },
  { tag: "spawn", name: "Spawn", colour: "green", glyph: "M-5 0a5 5 0 0 0 10 0a5 5 0 0 0-10 0" },
];

export const marksIn = (drawing: Drawing): Mark[] =>
  MARKS.filter(({ tag }) => drawing[tag]?.points.length || drawing[tag]?.triangles.length);

type Place = (point: Vector) => [x: number, y: number];

/** All wound one way, or the back of a volume would cancel its front. */
function shadowOf(triangles: Float32Array, place: Place): Path2D {
  const path = new Path2D();
  for (let at = 0; at < triangles.length; at += TRIANGLE) {
    const [a = [0, 0], b = a, c = a] = cornersAt(triangles, at, TRIANGLE).map(place);
    const isClockwise = (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
    path.moveTo(...a);
    for (const corner of isClockwise ? [b, c] : [c, b]) path.lineTo(...corner);
  }
  return path;
}

export function drawMarks(context: CanvasRenderingContext2D, drawing: Drawing, palette: Palette, place: Place): void {
  for (const { tag, colour, glyph } of marksIn(drawing)) {
    context.save();
    Object.assign(context, { fillStyle: palette[colour], strokeStyle: palette.paper, lineWidth: 2 });
    for (const { at } of pointsOf(drawing[tag])) {
      const path = new Path2D();
      path.addPath(new Path2D(glyph ?? MARKS.at(-1)?.glyph), new DOMMatrix().translate(...place(at)));
      context.stroke(path);
      context.fill(path);
    }
    context.globalAlpha = 0.6;
    context.fill(shadowOf(drawing[tag]?.triangles ?? new Float32Array(), place));
    context.restore();
  }
}
