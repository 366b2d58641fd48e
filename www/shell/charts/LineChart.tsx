import type { JSX } from "preact";
import uPlot from "uplot";
import type { Summary } from "../../engine/types.js";
import { clamp } from "../../stage/picture.js";
import { Chart, type Axis } from "./Chart.js";
import { DASHES, drawGlyph, drawLine, uprightBar, type Look, type Pen } from "./marks.js";

/** Pixels that each point needs, or only every so many gets its glyph. */
const GLYPH_ROOM = 16;

export interface Line extends Look {
  /** One for each of the chart's `xs`. */
  means: (Summary | undefined)[];
}

interface LineChartProps {
  title: string;
  x: Axis;
  y: Axis;
  xs: number[];
  lines: Line[];
  /** A place along x to point out. */
  cursor?: number;
  /** Its intervals are one band, and its points have no glyphs. */
  isBanded?: boolean;
}

const intervalOf = ({ mean, margin }: Summary): number[] => [mean - (margin ?? 0), mean + (margin ?? 0)];

function drawMeans(pen: Pen, xs: number[], line: Line): void {
  const { y: top, width, height } = pen.area;
  const stride = Math.ceil((xs.length * GLYPH_ROOM) / width);
  line.means.forEach((summary, index) => {
    if (!summary) return;
    const x = pen.x(xs[index] ?? 0);
    const [low = 0, high = 0] = intervalOf(summary).map((end) => clamp(pen.y(end), top, top + height));
    if (summary.margin) drawLine(pen, line.colour, uprightBar(x, low, high));
    if (index % stride === 0) drawGlyph(pen, line, x, pen.y(summary.mean));
  });
}

function drawBand({ context, area, x, y }: Pen, xs: number[], { means, colour }: Line): void {
  const edge = (side: number): string[] =>
    means.flatMap((summary, index) => {
      const end = summary && clamp(y(intervalOf(summary)[side] ?? 0), area.y, area.y + area.height);
      return end === undefined ? [] : `${x(xs[index] ?? 0)} ${end}`;
    });
  context.fillStyle = `${colour}38`;
  context.fill(new Path2D(`M${[...edge(0), ...edge(1).reverse()].join("L")}z`));
}

/** Lines through means, with their intervals. */
export function LineChart({ title, x, y, xs, lines, cursor, isBanded }: LineChartProps): JSX.Element {
  const ends = lines.flatMap(({ means }) => means.flatMap((summary) => (summary ? intervalOf(summary) : [])));
  // An interval may stray below 0 where no value can.
  const floor = lines.some(({ means }) => means.some((summary) => summary && summary.mean < 0)) ? -Infinity : 0;
  const extent: Axis["extent"] = ends.some((end) => end !== 0)
    ? [Math.max(Math.min(...ends), floor), Math.max(...ends)]
    : [0, 1];
  const data = [xs, ...lines.map(({ means }) => means.map((summary) => summary?.mean ?? null))];
  const series = lines.map(({ colour, isDashed }) => ({
    stroke: colour,
    width: 1.6,
    dash: isDashed ? DASHES.map((length) => length * uPlot.pxRatio) : [],
  }));
  function draw(pen: Pen): void {
    const { y: top, height } = pen.area;
    if (cursor !== undefined) drawLine(pen, pen.palette.muted, `M${pen.x(cursor)} ${top}v${height}`, DASHES);
    for (const line of lines) (isBanded ? drawBand : drawMeans)(pen, xs, line);
  }
  return (
    <Chart
      title={title}
      figure={{ height: 220, x: { ...x, isTight: true }, y: { extent, ...y }, data, series, draw }}
    />
  );
}
