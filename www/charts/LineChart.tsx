import type { JSX } from "preact";
import { ChartKey, GlyphAt, type Look } from "./Glyph.js";
import { Plot, type Area } from "./Plot.js";
import { extentOf, type Axis } from "./scale.js";

/** Pixels that each point needs, or only every so many gets its glyph. */
const GLYPH_ROOM = 16;
const HALF_CAP = 3.5;

export interface Line extends Look {
  /** From left to right. `margin` is half the height of an error bar. */
  points: { x: number; y: number; margin?: number }[];
}

interface LineChartProps {
  title: string;
  x: Omit<Axis, "extent">;
  y: Omit<Axis, "extent">;
  lines: Line[];
  /** A place along x to point out. */
  cursor?: number;
  height?: number;
}

function Trace({ line, area: { x, y } }: { line: Line; area: Area }): JSX.Element {
  const { points, colour } = line;
  const stride = Math.ceil((points.length * GLYPH_ROOM) / (x.range[1] - x.range[0]));
  const bars = points.map(({ x: across, y: middle, margin }) => {
    if (!margin) return "";
    const [at, low, high] = [x.at(across), y.at(middle - margin), y.at(middle + margin)];
    return `M${at} ${low}V${high}` + [low, high].map((end) => `M${at - HALF_CAP} ${end}h${2 * HALF_CAP}`).join("");
  });
  return (
    <g>
      <polyline class="line" stroke={colour} points={points.map((at) => `${x.at(at.x)},${y.at(at.y)}`).join(" ")} />
      <path class="error-bar" stroke={colour} d={bars.join("")} />
      {points.map(
        (at, index) => index % stride === 0 && <GlyphAt key={index} look={line} x={x.at(at.x)} y={y.at(at.y)} />,
      )}
    </g>
  );
}

/** Lines through points, with error bars. */
export function LineChart({ title, x, y, lines, cursor, height = 230 }: LineChartProps): JSX.Element {
  const points = lines.flatMap((line) => line.points);
  const across = extentOf(points.map((point) => point.x));
  const up = extentOf(points.flatMap(({ y: middle, margin = 0 }) => [middle - margin, middle + margin]));
  return (
    <>
      <Plot title={title} height={height} x={{ ...x, extent: across }} y={{ ...y, extent: up }}>
        {(area) => (
          <>
            {cursor !== undefined && <path class="cursor" d={`M${area.x.at(cursor)} ${area.y.range.join("V")}`} />}
            {lines.map((line) => (
              <Trace key={line.name} line={line} area={area} />
            ))}
          </>
        )}
      </Plot>
      <ChartKey looks={lines} />
    </>
  );
}
