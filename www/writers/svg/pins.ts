// Numbered pins on a plan.
import type { Vector } from "../../engine/types.js";
import { centredType, paintMarkers } from "../../stage/markers.js";
import type { Palette } from "../../stage/palette.js";
import { apart, type Projector, type Spot } from "../../stage/picture.js";

export interface Pin {
  at: Vector;
  text: string;
}

/** In pixels: a head's radius, and the stem that keeps it off what it marks. */
const [HEAD, STEM] = [12, 24];
/** Eighths of a turn from straight up, in the order that a head tries them. */
const LEANS = [0, 1, -1, 2, -2, 3, -3, 4];

export function paintPins(context: CanvasRenderingContext2D, pins: Pin[], project: Projector, palette: Palette): void {
  const heads: Spot[] = [];
  const placed = pins.map(({ at, text }) => {
    const [x, y] = project(at);
    const leaning = (eighths: number): Spot => ({
      x: x + STEM * Math.sin((eighths * Math.PI) / 4),
      y: y - STEM * Math.cos((eighths * Math.PI) / 4),
    });
    const head =
      LEANS.map(leaning).find((spot) => heads.every((other) => apart(spot, other) >= 2 * HEAD)) ?? leaning(0);
    heads.push(head);
    return { x, y, head, text };
  });
  // The worst comes first, and must lie on top.
  for (const { x, y, head, text } of placed.reverse()) {
    Object.assign(context, { strokeStyle: palette.ink, lineWidth: 2 });
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(head.x, head.y);
    context.stroke();
    paintMarkers(context, [head.x, head.y], "disc", HEAD, palette.ink, palette);
    centredType(context, "700 13px");
    context.fillStyle = palette.paper;
    context.fillText(text, head.x, head.y);
  }
}
