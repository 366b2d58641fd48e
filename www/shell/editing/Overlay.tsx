// The selection and its handles, drawn over either view straight from the scenario.
import type { JSX } from "preact";
import type { PropSettings, Vector } from "../../engine/types.js";
import type { Spot } from "../../stage/picture.js";
import { distance, ring } from "../../stage/vectors.js";
import { sizeOf } from "../../stage/world.js";
import { stage } from "../staging.js";
import { bench } from "./bench.js";
import { beltOf } from "./bounds.js";
import { handlesOf, type Handle } from "./handles.js";
import { outlineOf, strokesOf } from "./outlines.js";
import { markersIn } from "./pointer.js";
import { carriedTo, offsetsOf, placeOn } from "./props.js";
import { FINE, snapped } from "./rounding.js";
import { Site } from "./site.js";
import { boxOf } from "./solids.js";
import { followersOf, gateOf } from "./targets.js";
import { isBall, isBoxed, isSolid, placeOf, radiusOf, throwOf, wholeOf, type Shape, type Thing } from "./things.js";
import { wiredTo } from "./wiring.js";

/** More rings than this would hide the level, and slow every frame. */
const MOST_MARKED = 200;

const GLYPHS: Partial<Record<Handle["look"], string>> = {
  move: "M-4 0h8M0-4v8",
  add: "M-3 0h6M0-3v6",
  aim: "M0 0h.1M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  turn: "M4 1a4 4 0 1 1-1.5-4.2M3.5-5.5v3h-3",
  height: "M-4-4h8M0 5v-6M-2.5 1.5L0-1l2.5 2.5",
  lift: "M0-5v10M-2.5-2.5L0-5l2.5 2.5M-2.5 2.5L0 5l2.5-2.5",
};

const outlineAt = (prop: PropSettings, offset: Vector): Vector[][] =>
  outlineOf(prop, "prop").map((edge) => edge.map(carriedTo(prop, offsetsOf(prop).indexOf(offset))));

/** The offsets as they are written, with the box as it is at each. */
function trackOf(shape: Shape): Vector[][] {
  const { kind, value: prop } = wholeOf(shape);
  if (kind !== "prop") return [];
  const [start, offsets] = [placeOn(prop), offsetsOf(prop)];
  const way = [start, ...offsets.map((offset) => placeOn(prop, offset)), ...(prop.loop ? [start] : [])];
  return [way, ...offsets.flatMap((offset) => outlineAt(prop, offset))];
}

function linesOf(site: Site, shape: Shape): Vector[][] {
  if (shape.kind === "point") return outlineAt(shape.prop.value, shape.value);
  const [at, thrown] = [placeOf(shape), throwOf(shape)];
  const flight = thrown ? site.flight(thrown).points : [];
  if (shape.kind === "prop") return outlineOf(shape.value, shape.kind);
  if (shape.kind === "bounds") return [...outlineOf(shape.value, shape.kind), beltOf(site, shape.value)];
  if (isSolid(shape))
    return [...outlineOf(shape.value, shape.kind), shape.value.to ? [at, shape.value.to] : [], flight];
  if (shape.kind === "link") return [[at, shape.value.to], flight];
  if (isBall(shape)) return [ring(at, radiusOf(shape)), flight];
  const halo = ring(at, 14 / Math.max(site.scaleAlong(at, [1, 0, 0]), site.scaleAlong(at, [0, 0, 1]), FINE));
  return shape.kind === "anchor" ? [halo, [at, site.surfaces.floorUnder(at) ?? at]] : [halo];
}

function traced(site: Site, lines: Vector[][]): string {
  const text = ({ x, y }: Spot): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
  return strokesOf(site, lines)
    .map(([from, to]) => `M${text(from)}L${text(to)}`)
    .join("");
}

export const pathOf = (site: Site, shape: Shape): string => traced(site, linesOf(site, shape));

/** The numbers that a drag is changing. */
function readingOf(site: Site, shape: Shape): string {
  const brief = (value: number): number => snapped(value, site.sheet.seen.level ? FINE : site.step);
  if (isBoxed(shape)) {
    const { min, max, yaw } = boxOf(shape.value);
    return `${sizeOf({ min, max }).map(brief).join(" × ")} m, top at ${brief(max[1])} m${yaw ? `, ${yaw}°` : ""}`;
  }
  if (shape.kind === "link") return `${brief(distance(shape.value.to, shape.value.from))} m`;
  if (shape.kind !== "pad") return (Array.isArray(shape.value) ? shape.value : placeOf(shape)).map(brief).join(", ");
  const { at, launch } = shape.value;
  return `${snapped(Math.hypot(...launch), 0.1)} m/s, ${snapped(site.flight(shape.value).apex[1] - at[1], 0.1)} m high`;
}

function Knob({ handle: { name, look, spot }, isAside }: { handle: Handle; isAside: boolean }): JSX.Element {
  return (
    <g
      class={`handle ${look}${isAside ? " aside" : ""}`}
      data-handle={name}
      transform={`translate(${spot.x} ${spot.y})`}
    >
      {look === "size" ? (
        <rect x={-4.5} y={-4.5} width={9} height={9} rx={2} />
      ) : (
        <circle r={look === "add" ? 6.5 : 9} />
      )}
      <path d={GLYPHS[look]} />
    </g>
  );
}

/** Joins a switch and its props, or a target and those before and after it, and names the far end. */
function Wire({ site, from, to }: { site: Site; from: Thing; to: Thing }): JSX.Element {
  const [lines, spot] = [traced(site, [[placeOf(from), placeOf(to)], ...linesOf(site, to)]), site.spotOf(placeOf(to))];
  return (
    <g class="wire">
      <path class="halo" d={lines} />
      <path d={lines} />
      {spot && (
        <text x={spot.x} y={spot.y - 18}>
          {to.name}
        </text>
      )}
    </g>
  );
}

function Selected({ site, shape, isHeld }: { site: Site; shape: Thing; isHeld: boolean }): JSX.Element {
  const [outline, handles, { frame }] = [pathOf(site, shape), handlesOf(site, shape), site.sight.pane];
  const stems = handles.map(({ stem, spot }) => (stem ? `M${stem.x} ${stem.y}L${spot.x} ${spot.y}` : ""));
  const heights = handles.map(({ spot }) => spot.y);
  const [above, below] = [Math.min(...heights) - 18, Math.max(...heights) + 28];
  const whole = wholeOf(shape);
  const wired =
    whole.kind === "target"
      ? new Set([gateOf(site.sheet, whole) ?? [], followersOf(site.sheet, whole)].flat())
      : wiredTo(site.sheet, whole);
  return (
    <>
      {[...wired].map((other) => (
        <Wire key={other.name} site={site} from={whole} to={other} />
      ))}
      <path class="track" d={traced(site, [...trackOf(shape), ...(whole === shape ? [] : linesOf(site, whole))])} />
      <path class="halo" d={outline} />
      <path class="outline" d={outline} />
      <path class="stem" d={stems.join("")} />
      {handles.map((handle) => (
        <Knob key={handle.name} handle={handle} isAside={(handle.thing ?? shape) !== shape} />
      ))}
      {isHeld && handles[0] && (
        <text x={handles[0].spot.x} y={above > frame.y + 12 ? above : Math.min(below, frame.y + frame.height)}>
          {readingOf(site, shape)}
        </text>
      )}
    </>
  );
}

export function Overlay(): JSX.Element | null {
  const { frame, selected, hovered, held } = bench.value;
  // The camera may have moved.
  void stage.drawnAt.value;
  const site = Site.of(stage.sight(frame) ?? stage.sight(0));
  if (!site) return null;
  const [thing, { x, y, width, height }] = [site.sheet.find(selected), site.sight.pane.clip];
  const markers = markersIn(site);
  const dots = (markers.length > MOST_MARKED ? [] : markers).map(({ spot }) =>
    spot ? `M${spot.x - 11} ${spot.y}a11 11 0 1 0 22 0a11 11 0 1 0-22 0` : "",
  );
  const hoverSite = hovered && hovered.shape !== thing && Site.of(stage.sight(hovered.frame));
  return (
    <svg class={held ? "overlay editor-overlay held" : "overlay editor-overlay"} aria-hidden="true">
      {hoverSite && (
        <path
          class="hovered"
          d={traced(hoverSite, [...linesOf(hoverSite, hovered.shape), ...trackOf(hovered.shape)])}
        />
      )}
      <svg x={x} y={y} width={width} height={height} viewBox={`${x} ${y} ${width} ${height}`}>
        <path class="markers" d={dots.join("")} />
        {thing && <Selected site={site} shape={thing} isHeld={held !== undefined} />}
      </svg>
    </svg>
  );
}
