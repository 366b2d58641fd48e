// The plan as SVG. The canvas's own painters draw it, so the two look alike. It needs no DOM.
import type { PanePicture, Picture } from "../../stage/picture.js";
import type { PlanCamera } from "../../stage/plan/camera.js";
import { paintPane, paintPaperFaces } from "../../stage/plan/pane.js";
import { paintRelief } from "../../stage/plan/relief.js";
import type { Sheet } from "../../stage/plan/shapes.js";
import { areaOf, paintCaptions, type Captions } from "../captions.js";
import { Outline } from "./outline.js";
import { SvgPen } from "./pen.js";
import { paintPins, type Pin } from "./pins.js";

type Context = SvgPen & CanvasRenderingContext2D;

function paintWorld(context: Context, sheet: Sheet, pane: PanePicture, picture: Picture): void {
  if (sheet.paper) return paintPaperFaces(sheet, pane.world);
  context.save();
  context.origin = sheet.projection;
  // A copy, since the painter keeps each world's paths, and the canvas's are of no use here.
  paintRelief(context, { ...pane, world: { ...pane.world } }, picture, sheet.projection.scale);
  context.restore();
}

/** The painters make their own paths and ask for the screen's density. Nothing else runs while these are lent. */
function withOutlines(paint: () => void): void {
  const { Path2D } = globalThis;
  globalThis.devicePixelRatio ??= 1;
  Object.assign(globalThis, { Path2D: Outline });
  try {
    paint();
  } finally {
    Object.assign(globalThis, { Path2D });
  }
}

export function planSvg(picture: Picture, camera: PlanCamera, captions: Captions, pins: Pin[] = []): string {
  const [context, area] = [new SvgPen() as Context, areaOf(picture)];
  context.fillStyle = picture.palette.paper;
  context.fillRect(area.x, area.y, area.width, area.height);
  withOutlines(() => {
    for (const pane of picture.panes) {
      const surface = { context, projection: camera.projection(pane.frame, picture.bounds), density: 1 };
      paintPane(surface, pane, picture, (sheet) => paintWorld(context, sheet, pane, picture));
      paintPins(context, pins, camera.projector(pane.frame, picture.bounds), picture.palette);
    }
  });
  paintCaptions(context, picture, captions);
  return context.finish(area, captions.title ?? "Plan");
}
