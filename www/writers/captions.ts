// The page writes names and the time over the stage. An exported picture must carry its own.
import { TICKS_PER_SECOND, type PaneReport } from "../engine/types.js";
import { FONT, paintLabel, paintMarkers } from "../stage/markers.js";
import { runnerColour, runnerLetter } from "../stage/palette.js";
import type { Picture, Rect } from "../stage/picture.js";

/** In pixels. */
const [HEADER, MARGIN, KEY_LINE, CLOCK_ROOM] = [36, 12, 20, 64];

export interface Captions {
  title?: string | null;
  /** A picture that is of no moment has none. */
  tick?: number;
  /** With more of them than the picture has panes, they are a race's runners. */
  panes: Pick<PaneReport, "name">[];
}

/** The part of the stage that is exported: the panes' frames, and a strip above them for the title. */
export function areaOf({ panes }: Picture): Rect {
  const frames = panes.map(({ frame }) => frame);
  const x = Math.floor(Math.min(...frames.map((frame) => frame.x)));
  const y = Math.floor(Math.min(...frames.map((frame) => frame.y))) - HEADER;
  const right = Math.floor(Math.max(...frames.map((frame) => frame.x + frame.width)));
  const bottom = Math.floor(Math.max(...frames.map((frame) => frame.y + frame.height)));
  return { x, y, width: right - x, height: bottom - y };
}

function shortened(context: CanvasRenderingContext2D, text: string, room: number): string {
  const letters = [...text];
  const share = room / context.measureText(text).width;
  return share >= 1 ? text : `${letters.slice(0, Math.max(letters.length * share - 2, 0)).join("")}…`;
}

export function paintCaptions(context: CanvasRenderingContext2D, picture: Picture, captions: Captions): void {
  const [{ palette }, { x, y, width }] = [picture, areaOf(picture)];
  const write = (text: string, left: number, middle: number, room: number): void =>
    paintLabel(context, shortened(context, text, room), left, middle, palette.ink, palette);
  Object.assign(context, { globalAlpha: 1, fillStyle: palette.paper, textBaseline: "middle" });
  context.fillRect(x, y, width, HEADER);
  Object.assign(context, { font: `13px ${FONT}`, textAlign: "right", fillStyle: palette.muted });
  if (captions.tick !== undefined)
    context.fillText(`${(captions.tick / TICKS_PER_SECOND).toFixed(2)} s`, x + width - MARGIN, y + HEADER / 2);
  Object.assign(context, { font: `600 16px ${FONT}`, textAlign: "left" });
  write(captions.title ?? "", x + MARGIN, y + HEADER / 2, width - 2 * MARGIN - CLOCK_ROOM);
  context.font = `600 12px ${FONT}`;
  const isRace = captions.panes.length > picture.panes.length;
  captions.panes.forEach(({ name }, pane) => {
    const frame = picture.panes[isRace ? 0 : pane]?.frame;
    if (!frame) return;
    const [left, middle] = [frame.x + MARGIN, frame.y + KEY_LINE * (isRace ? pane + 0.5 : 0.5)];
    if (!isRace) return write(name ?? "", left, middle, frame.width - 2 * MARGIN);
    paintMarkers(context, [left + 5, middle], "disc", 6, palette[runnerColour(pane)], palette);
    write(`${runnerLetter(pane)} · ${name ?? ""}`, left + 16, middle, frame.width / 2);
  });
}
