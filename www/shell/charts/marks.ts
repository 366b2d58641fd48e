// The shapes that tell series apart without their colours, and the strokes that go with them.
import type { Palette } from "../../stage/palette.js";
import type { Rect } from "../../stage/picture.js";

/** Outlines about the origin, of about equal weight, that reach 5 or so. */
export const GLYPHS = {
  disc: "M-4.2 0a4.2 4.2 0 1 0 8.4 0a4.2 4.2 0 1 0-8.4 0z",
  triangle: "M0-5.4L5.2 3.8H-5.2z",
  square: "M-3.8-3.8h7.6v7.6h-7.6z",
  diamond: "M0-5.4L5.4 0L0 5.4L-5.4 0z",
  plus: "M-1.6-5h3.2v3.4H5v3.2H1.6V5h-3.2V1.6H-5v-3.2h3.4z",
  star: "M0-6L1.6-2.2L5.7-1.9L2.6.8L3.5 4.9L0 2.7L-3.5 4.9L-2.6.8L-5.7-1.9L-1.6-2.2z",
};

export const DASHES = [4, 3];
const HALF_CAP = 3.5;

export interface Look {
  name: string;
  colour: string;
  glyph: keyof typeof GLYPHS;
  /** Where series come in pairs: the dashed one has a hollow glyph, and a key shows the line of each. */
  isDashed?: boolean;
}

/** A drawn chart, in the page's pixels. */
export interface Pen {
  context: CanvasRenderingContext2D;
  palette: Palette;
  /** Inside the axes. */
  area: Rect;
  x: (value: number) => number;
  y: (value: number) => number;
}

export function drawGlyph({ context, palette }: Pen, { glyph, colour, isDashed }: Look, x: number, y: number): void {
  const outline = new Path2D();
  outline.addPath(new Path2D(GLYPHS[glyph]), { e: x, f: y });
  const [fillStyle, strokeStyle] = isDashed ? [palette.sheet, colour] : [colour, palette.sheet];
  Object.assign(context, { fillStyle, strokeStyle, lineWidth: 2.5, lineJoin: "round" });
  context.stroke(outline);
  context.fill(outline);
}

/** `path` is as in SVG. */
export function drawLine({ context }: Pen, colour: string, path: string, dashes: number[] = []): void {
  Object.assign(context, { strokeStyle: colour, lineWidth: 1.3 });
  context.setLineDash(dashes);
  context.stroke(new Path2D(path));
  context.setLineDash([]);
}

export const uprightBar = (x: number, low: number, high: number): string =>
  `M${x} ${low}V${high}` + [low, high].map((y) => `M${x - HALF_CAP} ${y}h${2 * HALF_CAP}`).join("");

export const levelBar = (y: number, low: number, high: number): string =>
  `M${low} ${y}H${high}` + [low, high].map((x) => `M${x} ${y - HALF_CAP}v${2 * HALF_CAP}`).join("");
