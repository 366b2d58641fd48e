import type { JSX } from "preact";
import uPlot from "uplot";
import type { Summary } from "../../engine/types.js";
import { FONT } from "../../stage/markers.js";
import { clamp } from "../../stage/picture.js";
import { binned } from "./bins.js";
import { Chart, type Axis } from "./Chart.js";
import { drawGlyph, drawLine, levelBar, type Look, type Pen } from "./marks.js";

/** Pixels. */
const [ROW, AXIS, WIDEST_BAR] = [60, 46, 24];
/** The share of a row that its tallest bar takes. The name is above that, and the mean is under the bars. */
const TALLEST = 0.48;

interface Distribution extends Look {
  values: (number | null)[];
  summary?: Summary;
}

function drawRow(pen: Pen, row: Distribution, floor: number): void {
  const { context, area } = pen;
  Object.assign(context, { font: `11px ${FONT}`, fillStyle: pen.palette.ink, textAlign: "left" });
  context.textBaseline = "bottom";
  context.fillText(row.name, area.x + 2, pen.y(floor + TALLEST) - 1);
  if (!row.summary) return;
  const [{ mean, margin }, y] = [row.summary, pen.y(floor) + 8];
  const end = (side: number): number => clamp(pen.x(mean + side * (margin ?? 0)), area.x, area.x + area.width);
  drawLine(pen, row.colour, levelBar(y, end(-1), end(1)));
  drawGlyph(pen, row, pen.x(mean), y);
}

/** One histogram under another, on one axis and with the same bins. Each is scaled to its own tallest bar. */
export function Histograms({ title, x, rows }: { title: string; x: Axis; rows: Distribution[] }): JSX.Element {
  const lists = rows.map(({ values }) => values);
  const { width, middles, counts } = binned(lists, x.isWhole);
  const floorOf = (row: number): number => rows.length - 1 - row;
  const tops = counts.map((tally, row) => {
    const most = Math.max(...tally);
    return tally.map((count) => (count > 0 ? floorOf(row) + Math.max((TALLEST * count) / most, 1 / ROW) : null));
  });
  const series = rows.map(({ colour }, row) => ({
    paths: uPlot.paths.bars?.({ size: [1, WIDEST_BAR], gap: 1 }),
    width: 0,
    fill: colour,
    fillTo: floorOf(row),
    alpha: 0.85,
  }));
  const extent: Axis["extent"] = [(middles[0] ?? 0) - width / 2, (middles.at(-1) ?? 0) + width / 2];
  const draw = (pen: Pen): void => rows.forEach((row, index) => drawRow(pen, row, floorOf(index)));
  const [height, data] = [rows.length * ROW + AXIS, [middles, ...tops]];
  return <Chart title={title} figure={{ height, x: { ...x, extent }, y: rows.length, data, series, draw }} />;
}
