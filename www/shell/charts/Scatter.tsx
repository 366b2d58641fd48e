import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Chart, type Axis, type Figure } from "./Chart.js";
import { drawClouds, nearestPoint, spotOf, stepped, type Cloud, type PointId } from "./cloud.js";
import { ChartKey, Glyph } from "./Glyph.js";
import type { Pen } from "./marks.js";

const KEYS = "Left and right go along the points, up and down change the series, and Enter opens a point.";

interface ScatterProps {
  title: string;
  x: Axis;
  y: Axis;
  clouds: Cloud[];
  /** This index is marked in every cloud. */
  marked?: number;
  /** Shown until a point is pointed at. */
  hint: string;
  describe: (point: PointId) => string;
  onOpen: (point: PointId) => void;
}

function Ring({ pen, cloud, index, kind }: { pen: Pen; cloud?: Cloud; index: number; kind: string }) {
  const spot = spotOf(pen, cloud, index);
  return cloud && spot ? (
    <span class={`ring ${kind}`} style={{ left: `${spot.x}px`, top: `${spot.y}px` }}>
      <Glyph look={cloud} />
    </span>
  ) : null;
}

/** Up to some hundred thousand points, each of which can be opened by a click or from the keyboard. */
export function Scatter({ title, x, y, clouds, marked, hint, describe, onOpen }: ScatterProps): JSX.Element {
  const [pointed, point] = useState<PointId>();
  const figure = useMemo((): Figure => {
    const data = [null, ...clouds.map(({ xs, ys }) => [xs, ys])];
    const series = clouds.map(() => ({ paths: () => null }));
    return { height: 260, x, y, data, series, isScatter: true, draw: (pen) => drawClouds(pen, clouds) };
  }, [x, y, clouds]);
  const start = pointed ?? { cloud: 0, index: marked ?? 0 };
  function open(chosen?: PointId): void {
    point(chosen);
    if (chosen) onOpen(chosen);
  }
  function onKeyDown(event: KeyboardEvent): void {
    const next = stepped(clouds, start, event.key);
    if (next) point(next);
    else if (event.key === "Enter") open(start);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
  function overlay(pen: Pen): JSX.Element {
    const under = ({ offsetX, offsetY }: MouseEvent) => nearestPoint(pen, clouds, { x: offsetX, y: offsetY });
    return (
      <div
        class="points"
        tabIndex={0}
        role="application"
        aria-label={`${title}. ${KEYS}`}
        onPointerMove={(event) => point(under(event))}
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && point(undefined)}
        onFocus={({ currentTarget }) => currentTarget.matches(":focus-visible") && point(start)}
        onBlur={() => point(undefined)}
        onClick={(event) => open(under(event))}
        onKeyDown={onKeyDown}
      >
        {marked !== undefined &&
          clouds.map((cloud) => <Ring key={cloud.name} pen={pen} cloud={cloud} index={marked} kind="marked" />)}
        {pointed && <Ring pen={pen} cloud={clouds[pointed.cloud]} index={pointed.index} kind="pointed" />}
      </div>
    );
  }
  return (
    <>
      <Chart figure={figure} overlay={overlay} />
      <ChartKey looks={clouds} />
      <p class="note chart-readout" aria-live="polite">
        {pointed ? describe(pointed) : hint}
      </p>
    </>
  );
}
