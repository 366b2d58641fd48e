// A uPlot chart that fills its column, in the page's theme.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { display } from "../display.js";
import { FONT } from "../../stage/markers.js";
import { PALETTES, type Palette } from "../../stage/palette.js";
import { useSize } from "../../ui/useSize.js";
import "./charts.css";
import type { Pen } from "./marks.js";

/** Pixels. */
const DIGIT_WIDTH = 7;
const WHOLE_STEPS = [1, 10, 100, 1000, 10_000].flatMap((power) => [power, 2 * power, 5 * power]);

export interface Axis {
  label: string;
  /** The values that must fit, where those are not just the data's. */
  extent?: [low: number, high: number];
  /** It is written in percent, and ends at 100. */
  isShare?: boolean;
  isWhole?: boolean;
  /** It ends where its values do. */
  isTight?: boolean;
  suffix?: string;
}

/** The chart is drawn again whenever this is another object. */
export interface Figure {
  height: number;
  x: Axis;
  /** A number of rows has a line under each, and no labels. */
  y: Axis | number;
  data: unknown[];
  series: uPlot.Series[];
  /** Each series has x values of its own. */
  isScatter?: boolean;
  /** Adds what uPlot has no series for. */
  draw: (pen: Pen) => void;
}

function scaleOf({ extent, isShare, isTight }: Axis): uPlot.Scale {
  const range: uPlot.Range.Function = (_, least, most) => {
    const [low, high] = extent ?? [least ?? 0, most ?? 1];
    if (isTight && low < high) return [low, high];
    return uPlot.rangeNum(low, high, {
      min: { pad: 0.03, hard: Math.min(low, 0) },
      max: { pad: 0.03, hard: isShare ? 1 : Infinity },
    });
  };
  return { time: false, range };
}

function axisOf({ label, isShare, isWhole, suffix = "" }: Axis, { muted, grid }: Palette): uPlot.Axis {
  const format = new Intl.NumberFormat("en", { style: isShare ? "percent" : "decimal", maximumSignificantDigits: 6 });
  return {
    label,
    labelSize: 16,
    labelFont: `600 11px ${FONT}`,
    font: `11px ${FONT}`,
    stroke: muted,
    grid: { stroke: grid, width: 1 },
    ticks: { show: false },
    values: (_, ticks) => ticks.map((tick) => format.format(tick) + suffix),
    ...(isWhole && { incrs: WHOLE_STEPS }),
  };
}

function optionsOf({ height, x, y, series, isScatter }: Figure, width: number, palette: Palette): uPlot.Options {
  const isRows = typeof y === "number";
  const room: uPlot.Axis.Size = (_, labels) => 10 + DIGIT_WIDTH * Math.max(0, ...(labels ?? []).map((it) => it.length));
  const rowLines = { grid: { stroke: palette.grid, width: 1 }, ticks: { show: false }, incrs: [1], values: () => [] };
  return {
    width,
    height,
    mode: isScatter ? 2 : 1,
    padding: [10, 16, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { x: scaleOf(x), y: isRows ? { range: [-0.3, y - 0.3] } : scaleOf(y) },
    axes: [
      { ...axisOf(x, palette), size: 20, space: 52 },
      isRows ? { ...rowLines, size: 14 } : { ...axisOf(y, palette), size: room, gap: 8, space: 26 },
    ],
    series: [{}, ...series.map((one) => ({ points: { show: false }, ...one }))],
  };
}

interface ChartProps {
  figure: Figure;
  /** Elements that lie over the chart, once it is drawn. */
  overlay?: (pen: Pen) => ComponentChildren;
  /** What a screen reader calls it. An overlay speaks for itself. */
  title?: string;
}

export function Chart({ figure, overlay, title }: ChartProps): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const [pen, setPen] = useState<Pen>();
  const { width } = useSize(holder);
  const palette = PALETTES[display.value.theme];
  useLayoutEffect(() => {
    if (!holder.current || width === 0) return;
    function draw(plot: uPlot): void {
      const [context, density] = [plot.ctx, uPlot.pxRatio];
      const along = (scale: string) => (value: number) => plot.valToPos(value, scale, true) / density;
      const { left, top, width: across, height: down } = plot.bbox;
      const area = { x: left / density, y: top / density, width: across / density, height: down / density };
      const ready = { context, palette, area, x: along("x"), y: along("y") };
      // uPlot remembers the state that it left the context in.
      context.save();
      context.scale(density, density);
      figure.draw(ready);
      context.restore();
      setPen(ready);
    }
    const options = { ...optionsOf(figure, width, palette), hooks: { draw: [draw] } };
    const plot = new uPlot(options, figure.data as uPlot.AlignedData, holder.current);
    return () => plot.destroy();
  }, [figure, width, palette]);
  return (
    <div class="chart">
      <div ref={holder} role={title ? "img" : undefined} aria-label={title} style={{ height: `${figure.height}px` }} />
      {pen && overlay?.(pen)}
    </div>
  );
}
