// The lap time as the search has brought it down.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import uPlot from "uplot";
import type { LapReport } from "../../engine/types.js";
import { Chart, type Figure } from "../../shell/charts/Chart.js";
import { DASHES, drawGlyph, drawLine, type Pen } from "../../shell/charts/marks.js";
import { display } from "../../shell/display.js";
import { PALETTES, type Palette } from "../../stage/palette.js";

/** The axis shows at least this share of the planned run, so that a gain of one tick does not look like a cliff. */
const LEAST_RANGE = 0.05;
const MILLION = 1e6;

function figureOf({ history, plannedTime, time, steps }: LapReport, { red, muted }: Palette): Figure {
  const points = steps > (history.at(-1)?.steps ?? 0) ? [...history, { steps, time }] : history;
  function draw(pen: Pen): void {
    drawLine(pen, muted, `M${pen.area.x} ${pen.y(plannedTime)}h${pen.area.width}`, DASHES);
    drawGlyph(pen, { name: "Best lap", colour: red, glyph: "disc" }, pen.x(steps / MILLION), pen.y(time));
  }
  return {
    height: 150,
    x: { label: "Millions of steps tried", extent: [0, Math.max(steps / MILLION, 1)] },
    y: { label: "Lap", suffix: " s", extent: [Math.min(time, (1 - LEAST_RANGE) * plannedTime), plannedTime] },
    data: [points.map((point) => point.steps / MILLION), points.map((point) => point.time)],
    series: [{ stroke: red, width: 2, paths: uPlot.paths.stepped?.({ align: 1 }) }],
    draw,
  };
}

export function LapChart({ report }: { report: LapReport }): JSX.Element {
  const palette = PALETTES[display.value.theme];
  const figure = useMemo(() => figureOf(report, palette), [report, palette]);
  return <Chart title="The lap time as the search goes on" figure={figure} />;
}
