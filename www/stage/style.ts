// How each of the engine's tags looks. Both views and the legend read this table; later entries are drawn on top.
import type { Vector } from "../engine/types.js";
import { HOOK_STYLES, VOXEL_STYLES } from "./air-style.js";
import { AUDIT_STYLES } from "./audit-style.js";
import { CROWD_STYLES } from "./crowd-style.js";
import { FIGHT_STYLES, SIGHT_STYLES } from "./fight-style.js";
import { LINK_STYLES } from "./link-style.js";
import { MAP_STYLES, SEARCH_STYLES } from "./map-style.js";
import type { Shape } from "./markers.js";
import { AGENT_COLOURS, RUNNER_COLOURS, type Colour } from "./palette.js";
import { clamp, type Rect } from "./picture.js";
import { PROP_STYLES } from "./prop-style.js";
import { REVIEW_STYLES } from "./review-style.js";
import { VOLUME_STYLES } from "./volume-style.js";

/** While this is among the hidden names, a world that has roofs is shown without them. */
export const ROOFS = "Roofs";

/** Lengths are in CSS pixels. */
export interface Style {
  /** Its entry in the legend. Tags that share one are switched together. With none, a card says what it is. */
  legend?: string;
  /** Lists the entry as soon as this other tag is seen, so that the legend holds still during a run. */
  listedWith?: string;
  /** It shows in its entry's picture only if the run has drawn it. */
  isOneOfSet?: boolean;
  colour: Colour;
  /** Part of the level itself: shaded, and cut by the slice. A `solid` is closed, so its cut is filled. */
  level?: "solid" | "surface" | "edge";
  /** It moves, and is lit and opaque. Dark stripes cover this share of it. */
  solid?: { stripes: number };
  /** It lies on such a solid, and is hidden wherever that is. */
  isOnProp?: boolean;
  /** One of the two ways to fill the navmesh, which are never shown together. */
  floor?: "plain" | "reach";
  /** Its faces are two-sided and lie on no floor, and may rise above the level. */
  isAloft?: boolean;
  /** Its faces close round a space. */
  isVolume?: boolean;
  /** Its lines are a pattern over the faces of another tag, square to this direction. */
  ruledAcross?: Vector;
  /** It is a cue to height, which the plan and the legend leave out. */
  isUpright?: boolean;
  /** In 3D, the level does not hide it. */
  isOnTop?: boolean;
  isOverAgents?: boolean;
  /** For the legend's picture: the diagonals along which the engine has ruled its faces. */
  hatch?: (1 | -1)[];
  /** The opacity of its triangles, and of its points that have a radius. */
  fill?: number;
  line?: { width: number; opacity?: number; dash?: [on: number, off: number]; arrows?: boolean };
  /** One that `isOneOfMany` becomes a dot in a crowd. */
  marker?: { shape: Shape; size: number; isOneOfMany?: boolean };
  /** Points are labelled with their index plus `from`, which may count tenths of a second. */
  numbers?: { from: number; onPlaneOnly?: boolean; isTime?: boolean };
  /** In plan, points are labelled with their height. */
  showsHeight?: boolean;
}

const node = (legend: string, colour: Colour, shape: Shape, size: number, listedWith?: string): Style => ({
  legend,
  listedWith,
  colour,
  marker: { shape, size, isOneOfMany: true },
  numbers: { from: 0, onPlaneOnly: true },
});

const goal = (legend: string, colour: Colour, shape: Shape, listedWith?: string): Style => ({
  legend,
  listedWith,
  colour,
  fill: 0.22,
  marker: { shape, size: 6 },
});

const checkpoint: typeof goal = (...look) => ({ ...goal(...look), numbers: { from: 1 } });

/** A trace and the point that it hits. They are cast from inside the body, and may end inside the level. */
function trace(
  kind: string,
  legend: string,
  colour: Colour,
  shape: Shape,
  look: Partial<Style>,
): Record<string, Style> {
  const common = { legend, listedWith: "trace.too-high", colour, isOnTop: true, isOverAgents: true };
  return {
    [`trace.${kind}`]: { ...common, ...look },
    [`trace.${kind}.hit`]: { ...common, marker: { shape, size: 5.5 } },
  };
}

export const trailTag = (colour: Colour, isGhost: boolean): string => `trail.${isGhost ? "ghost" : "focus"}.${colour}`;

const trails = (isGhost: boolean, line: Style["line"]): Record<string, Style> =>
  Object.fromEntries(
    RUNNER_COLOURS.map((colour) => [trailTag(colour, isGhost), { legend: "Trail", isOneOfSet: true, colour, line }]),
  );

/** The tag of one agent's part of a layer. */
export const ownTag = (tag: string, colour: Colour): string => `${tag}.of.${colour}`;

const owned = (tag: string, legend: string, line: Style["line"]): Record<string, Style> =>
  Object.fromEntries(AGENT_COLOURS.map((colour) => [ownTag(tag, colour), { legend, isOneOfSet: true, colour, line }]));

export type HeatKind = "time" | "hide";
export const HEAT_BANDS = [0, 1, 2, 3, 4, 5] as const;

const heat = (kind: HeatKind): Record<string, Style> =>
  Object.fromEntries(HEAT_BANDS.map((band) => [`heat.${kind}.${band}`, { colour: `${kind}${band}`, fill: 1 }]));

export const STYLES: Record<string, Style> = {
  "level.solid": { legend: "Level", colour: "stone", level: "solid", fill: 1 },
  "level.surface": { legend: "Level", colour: "stone", level: "surface", fill: 1 },
  "level.edge": { legend: "Level", colour: "edge", level: "edge", line: { width: 1, opacity: 0.45 } },
  roof: { legend: ROOFS, listedWith: "roofless.level.cut", colour: "muted", fill: 0.5, line: { width: 1 } },
  navmesh: { legend: "Navmesh", colour: "sky", floor: "plain", fill: 0.38 },
  "reach.there-and-back": { legend: "There and back", colour: "sky", floor: "reach", fill: 0.38 },
  "reach.one-way": {
    legend: "One-way trap",
    colour: "orange",
    floor: "reach",
    fill: 0.36,
    hatch: [1],
    line: { width: 1.2, opacity: 0.9 },
  },
  "reach.out": {
    legend: "Out of reach",
    colour: "muted",
    floor: "reach",
    fill: 0.2,
    hatch: [1, -1],
    line: { width: 1, opacity: 0.4 },
  },
  "navmesh.portal": { legend: "Polygons", colour: "blue", line: { width: 1, opacity: 0.2 } },
  "navmesh.wall": { legend: "Navmesh", colour: "blue", line: { width: 1.2, opacity: 0.65 } },
  ...MAP_STYLES,
  ...heat("time"),
  ...heat("hide"),
  "level.cut": { legend: "Level", isOneOfSet: true, colour: "cut", fill: 1, line: { width: 1.6 } },
  ...SIGHT_STYLES,
  ...VOXEL_STYLES,
  ...VOLUME_STYLES,
  ...PROP_STYLES,
  ...LINK_STYLES,
  "link.broken": {
    legend: "Broken link",
    colour: "red",
    line: { width: 2, dash: [4, 4] },
    marker: { shape: "cross", size: 6 },
  },
  pad: { legend: "Pad", colour: "orange", fill: 0.5, line: { width: 3 }, marker: { shape: "triangle", size: 6 } },
  "precision.past": { legend: "Precision", colour: "orange", fill: 0.05, line: { width: 1, opacity: 0.3 } },
  "precision.current": { legend: "Precision", colour: "orange", fill: 0.17, line: { width: 1.5 } },
  "search.width": { legend: "Search width", colour: "muted", line: { width: 1.5, dash: [10, 6] } },
  ...trails(true, { width: 2, opacity: 0.65 }),
  ...trails(false, { width: 3.2 }),
  trail: { legend: "Trail", isOneOfSet: true, colour: "blue", line: { width: 2.2 } },
  ...owned("trail", "Trail", { width: 2.4, opacity: 0.85 }),
  ...SEARCH_STYLES,
  "patrol.leg": { legend: "Route so far", colour: "blue", line: { width: 2, arrows: true } },
  "patrol.leg-so-far": { legend: "Route so far", colour: "blue", line: { width: 2 } },
  route: { legend: "Route ahead", isOneOfSet: true, colour: "red", line: { width: 2.5, dash: [7, 5] } },
  ...owned("route", "Route ahead", { width: 2.5, dash: [7, 5] }),
  "route.wait": {
    legend: "Wait",
    listedWith: "prop.end",
    isOnTop: true,
    isOverAgents: true,
    colour: "ink",
    marker: { shape: "hourglass", size: 6 },
    numbers: { from: 0, isTime: true },
  },
  "patrol.reference": {
    legend: "Reference",
    colour: "pink",
    line: { width: 1.8, dash: [2, 5] },
    marker: { shape: "frame", size: 10 },
  },
  "node.dropped": node("Dropped", "muted", "cross", 2.8),
  "node.unsearched": node("Unsearched", "muted", "ring", 4.5, "node.walked"),
  "node.searched": node("Searched by radius", "orange", "diamond", 5, "precision.current"),
  "node.walked": node("Walked to", "blue", "disc", 5.5),
  "node.left-out": node("Left out", "red", "cross", 5),
  "node.given-up": node("Given up", "pink", "triangle", 5.5),
  "search.origin": { legend: "Origin", colour: "ink", marker: { shape: "target", size: 7 } },
  "search.next": {
    legend: "Next target",
    listedWith: "search.origin",
    colour: "ink",
    marker: { shape: "frame", size: 8 },
  },
  "heat.hideout": { isOnTop: true, isOverAgents: true, colour: "ink", marker: { shape: "star", size: 9 } },
  ...HOOK_STYLES,
  "checkpoint.shortfall": { legend: "Shortfall", colour: "red", line: { width: 2, dash: [2, 5] } },
  "checkpoint.ahead": checkpoint("Checkpoint", "orange", "diamond"),
  "checkpoint.reached": checkpoint("Reached", "green", "disc", "checkpoint.ahead"),
  "checkpoint.missed": checkpoint("Missed", "red", "cross"),
  start: { legend: "Start", isOnTop: true, colour: "green", marker: { shape: "target", size: 9 } },
  "goal.ahead": goal("Goal", "orange", "diamond"),
  "goal.reached": goal("Arrived", "green", "disc"),
  "goal.lost": goal("No route", "red", "cross"),
  "lap.planned": { legend: "Planned run", colour: "ink", isAloft: true, line: { width: 1.6, opacity: 0.7 } },
  "lap.best": { legend: "Best lap", colour: "red", isAloft: true, isOnTop: true, line: { width: 3 } },
  ...REVIEW_STYLES,
  ...AUDIT_STYLES,
  ...FIGHT_STYLES,
  ...CROWD_STYLES,
  "jump.missed": { legend: "Missed jump", colour: "red", marker: { shape: "frame", size: 5 } },
  ...trace("too-high", "Apex ray", "pink", "triangle", { line: { width: 2.6, dash: [9, 5] } }),
  ...trace("sphere", "Sphere", "blue", "ring", { fill: 0.45, line: { width: 4 } }),
  ...trace("low", "Low ray", "green", "disc", { line: { width: 2.6 } }),
  ...trace("step", "Step ray", "ink", "diamond", { line: { width: 2.6, dash: [1, 5] } }),
  "break.arc": { legend: "Best try", colour: "red", line: { width: 3.2 } },
  "break.place": { isOnTop: true, legend: "Break", colour: "red", marker: { shape: "target", size: 8 } },
  "break.impact": { isOnTop: true, legend: "Impact", colour: "red", marker: { shape: "burst", size: 8 } },
  "place.floor": { colour: "red", fill: 0.4 },
  "place.break": { isOnTop: true, colour: "red", line: { width: 3, dash: [5, 4] }, marker: { shape: "ring", size: 6 } },
  "fix.route": { isOnTop: true, colour: "green", line: { width: 4, dash: [8, 6] } },
  "selection.arc": { colour: "ink", line: { width: 1, opacity: 0.45 } },
  "selection.link": { colour: "ink", fill: 0.14, line: { width: 3 }, marker: { shape: "disc", size: 5.5 } },
  "candidate.proven": {
    isOnTop: true,
    colour: "green",
    line: { width: 3 },
    marker: { shape: "disc", size: 5 },
    numbers: { from: 1 },
  },
  "candidate.rejected": {
    isOnTop: true,
    colour: "ink",
    line: { width: 2.2, dash: [1, 5] },
    marker: { shape: "cross", size: 4.5 },
    numbers: { from: 1 },
  },
  "candidate.impact": { isOnTop: true, colour: "red", marker: { shape: "burst", size: 6 } },
  "candidate.gate": { isOnTop: true, colour: "ink", marker: { shape: "ring", size: 5.5 } },
  "probe.route": { legend: "Route to click", colour: "ink", line: { width: 3 }, marker: { shape: "target", size: 8 } },
  "probe.no-route": { legend: "No route", colour: "red", marker: { shape: "cross", size: 8 } },
};

export const labelOf = ({ from, isTime }: NonNullable<Style["numbers"]>, index: number): string =>
  isTime ? `${((index + from) / 10).toFixed(1)} s` : String(index + from);

/** The share of their size at which markers and lines are drawn: less in a small pane, and where points crowd. */
export function markScale(points: number, { width, height }: Rect): number {
  const side = Math.min(width, height);
  const [forPane, forCrowd] = [Math.sqrt(side / 450), side / 50 / Math.max(points, 1) ** 0.42];
  return clamp(Math.min(forPane, forCrowd), 0.18, 1);
}
