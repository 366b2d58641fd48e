// What each tool makes, and where in the scenario that goes.
import { DEFAULT_RADIUS } from "../../../build/types/scenario.js";
import { valueAt, type Path } from "../../engine/patch.js";
import { agentPlaces } from "../../engine/places.js";
import { launchTo } from "../../engine/shapes.js";
import type { Checkpoint, Uphill, Vector } from "../../engine/types.js";
import { distance, minus } from "../../stage/vectors.js";
import type { ToolName } from "./bench.js";
import { boundsAt } from "./bounds.js";
import { ladderAt } from "./ladders.js";
import { hasRoomFor } from "./limits.js";
import { freshName } from "./names.js";
import { switchOf } from "./props.js";
import { isPropTool, PROP_TOOLS, propAt } from "./ready-props.js";
import { FINE, shifted, snapped } from "./rounding.js";
import type { Sheet } from "./sheet.js";
import type { Site } from "./site.js";
import { boxAt, pointOf, type Solid } from "./solids.js";
import { hasFileSpawns } from "./spawns.js";
import { targetsIn } from "./targets.js";
import {
  AUDIT_PLACES,
  isOfAudit,
  keyOf,
  LEVEL_LISTS,
  onPlane,
  placeOf,
  type Shape,
  wholeOf,
  type SolidKind,
  type ThingOf,
} from "./things.js";
import { waypointsOf, withPlacedWaypoints } from "./waypoints.js";
import { switchesIn, switchOn, withNewSwitch } from "./wiring.js";

/** Those whose footprint is dragged out. A ladder takes its size from its wall. */
type DrawnKind = Exclude<SolidKind, "ladder" | "prop">;

/** A point is added by its prop, and not by a tool. */
type NewShape = Exclude<Shape, { kind: "point" }>;

const SIZES: Record<DrawnKind, Vector> = {
  box: [2, 1, 2],
  ramp: [4, 1, 2],
  stairs: [2, 1, 2],
  water: [4, 2, 4],
  hazard: [2, 0.5, 2],
  area: [4, 0.5, 4],
  trigger: [1, 0.5, 1],
  forbidden: [2, 2, 2],
};
/** Of a new area. */
const COST = 3;
/** Where a pad or a link leads, if it is placed by a click. */
export const AHEAD: Vector = [4, 0, 0];
/** Metres by which a new pad's arc clears its higher end. */
const ARC = 2;
/** Metres above the floor at which a new anchor hangs. */
const OVERHEAD = 7;

const checkpointOn = (floor: Vector): Checkpoint => ({ at: shifted(floor, [0, DEFAULT_RADIUS.checkpoint, 0]) });

const isSolidTool = (tool: ToolName): tool is DrawnKind => tool in SIZES;
export const drawsFootprint = (tool: ToolName): boolean =>
  isPropTool(tool) ? !PROP_TOOLS[tool].travels : isSolidTool(tool) || tool === "bounds";

function uphillAlong([x, , z]: Vector): Uphill | undefined {
  if (Math.abs(z) > Math.abs(x)) return z > 0 ? "+z" : "-z";
  return x < 0 ? "-x" : undefined;
}

/** A launch that comes down on the level, a little way ahead unless it is told where. */
const launchFrom = (from: Vector, gravity: number, to = shifted(from, AHEAD)): Vector =>
  launchTo(to, from, Math.max(from[1], to[1]) + ARC, gravity);

/** A slope rises the way that it was dragged. Water that is dragged out from the rim of a pit fills the pit. */
function solidAt(site: Site, kind: DrawnKind, from: Vector, to?: Vector): Solid {
  const box = boxAt(SIZES[kind], site.step, from, to);
  if (to && (kind === "ramp" || kind === "stairs")) return { ...box, rises: uphillAlong(minus(to, from)) };
  if (kind === "area") return { ...box, cost: COST };
  if (kind === "trigger") return { ...box, launch: launchFrom(pointOf(box, [0, 1, 0]), site.gravity) };
  const [, bed] = (kind === "water" && site.surfaces.floorUnder(pointOf(box, [0, 0, 0]))) || from;
  if (bed > from[1] - 1) return box;
  return { min: box.min.with(1, snapped(bed, FINE)) as Vector, max: box.max.with(1, from[1]) as Vector };
}

/** What a click at `from` makes, or a drag from there `to` somewhere. */
export function shapeAt(site: Site, tool: ToolName, from: Vector, to?: Vector): NewShape {
  if (isSolidTool(tool)) return { kind: tool, value: solidAt(site, tool, from, to) };
  if (isPropTool(tool)) return { kind: "prop", value: propAt(site, tool, from, to) };
  const [end, at] = [to ?? shifted(from, AHEAD), to ?? from];
  switch (tool) {
    case "ladder":
      return { kind: tool, value: ladderAt(site.surfaces, at) };
    case "pad":
      return { kind: tool, value: { at: from, launch: launchFrom(from, site.gravity, end) } };
    case "anchor":
      return { kind: tool, value: { at: shifted(at, [0, OVERHEAD, 0]) } };
    case "switch":
      return { kind: tool, value: switchOn(site.sheet, at) };
    case "link":
      return { kind: tool, value: { kind: "jump", from, to: end } };
    case "checkpoint":
      return { kind: tool, value: checkpointOn(at) };
    case "start":
    case "runner":
      return { kind: "start", value: at };
    case "target":
      return {
        kind: tool,
        value: { name: freshName(targetsIn(site.sheet)), at: shifted(at, [0, DEFAULT_RADIUS.target, 0]) },
      };
    case "bounds":
      return { kind: tool, value: boundsAt(site, from, to) };
    case "spawn":
    case "waypoint":
      return { kind: tool, value: at };
    case "node":
    case "patroller":
      return { kind: "node", value: site.sheet.seen.level ? at : onPlane(at) };
  }
}

/** A task that has the list: that of the selection, or else the first. */
function taskWith(sheet: Sheet, list: Path, selected?: Path): Path | undefined {
  const tasks = agentPlaces(sheet.seen)
    .map(({ task }) => task)
    .filter((task) => valueAt(sheet.seen, [...task, ...list]));
  return tasks.find((task) => keyOf(task) === keyOf(sheet.find(selected)?.task)) ?? tasks[0];
}

/** After the selection if that is in the list, and otherwise last. */
function added(sheet: Sheet, list: Path, { value }: Shape, selected?: Path): [Sheet, Path] {
  const isAfter = selected && keyOf(selected.slice(0, -1)) === keyOf(list) && sheet.find(selected);
  const path = [...list, isAfter ? Number(selected.at(-1)) + 1 : sheet.list(list).length];
  return [sheet.inserting(path, value), path];
}

function newRunner(sheet: Sheet, start: Vector): [Sheet, Path] {
  // It races over the course that there is.
  const rival = taskWith(sheet, ["checkpoints"]);
  const checkpoints = rival ? (sheet.list([...rival, "checkpoints"]) as Checkpoint[]) : [];
  const course = { start, checkpoints: checkpoints.length > 0 ? checkpoints : [checkpointOn(start)] };
  const [next, task] = sheet.addingAgent({ course });
  return [next, [...task, "start"]];
}

/** The prop that a new switch is for: the selection, or else the nearest, of those without one if there are any. */
function propFor(sheet: Sheet, at: Vector, selected?: Path): ThingOf<"prop"> | undefined {
  const chosen = sheet.find(selected);
  const whole = chosen && wholeOf(chosen);
  if (whole?.kind === "prop") return whole;
  const props = sheet.things.filter((thing) => thing.kind === "prop");
  props.sort((a, b) => distance(placeOf(a), at) - distance(placeOf(b), at));
  return props.find(({ value }) => switchOf(value) === undefined) ?? props[0];
}

/** An audit needs a spawn. Its first is where somebody starts already, or else on the spot that was chosen. */
function withSpawn(sheet: Sheet, spot: Vector): Sheet {
  if (sheet.list(AUDIT_PLACES.spawn).length > 0 || hasFileSpawns(sheet)) return sheet;
  const start = sheet.things.find(({ kind }) => kind === "start" || kind === "end");
  return sheet.with(AUDIT_PLACES.spawn, [start ? placeOf(start) : (sheet.seen.reach?.start ?? spot)]);
}

function placedInAudit(sheet: Sheet, shape: Shape, list: Path, spot: Vector): [Sheet, Path] {
  const next = shape.kind === "spawn" ? sheet : withSpawn(sheet, spot);
  return shape.kind === "bounds" ? [next.with(list, shape.value), list] : added(next, list, shape);
}

/** The scenario with what a tool makes, and that thing's path. With no task for it to join, it begins one. */
export function placed(site: Site, tool: ToolName, [from, to]: [Vector, Vector?], selected?: Path): [Sheet, Path] {
  const [{ sheet }, shape] = [site, shapeAt(site, tool, from, to)];
  if (!hasRoomFor(sheet, shape.kind)) return [sheet, selected ?? []];
  if (isOfAudit(shape)) return placedInAudit(sheet, shape, AUDIT_PLACES[shape.kind], from);
  if (shape.kind === "node") {
    const patrol = tool === "node" ? taskWith(sheet, ["nodes", "points"], selected) : undefined;
    if (patrol) return added(sheet, [...patrol, "nodes", "points"], shape, selected);
    const [next, task] = sheet.addingAgent({ patrol: { nodes: { points: [shape.value] }, closed: true } });
    return [next, [...task, "nodes", "points", 0]];
  }
  if (shape.kind === "switch") {
    const prop = propFor(sheet, shape.value.at, selected);
    const next = prop ? withNewSwitch(sheet, prop, shape.value) : sheet;
    return [next, ["level", "switches", switchesIn(next).length - 1]];
  }
  if (shape.kind === "prop" && tool === "gate") {
    const [next, path] = added(sheet, ["level", "props"], shape);
    return [withNewSwitch(next, { path, value: shape.value }), path];
  }
  if (shape.kind === "waypoint" || shape.kind === "end") {
    const waypoints = waypointsOf(sheet);
    if (!waypoints) return [sheet, selected ?? []];
    return added(withPlacedWaypoints(sheet, waypoints), [...waypoints, "points"], shape, selected);
  }
  if (shape.kind !== "start" && shape.kind !== "checkpoint")
    return added(sheet, ["level", LEVEL_LISTS[shape.kind]], shape);
  const course = tool === "runner" ? undefined : taskWith(sheet, ["checkpoints"], selected);
  const height = shape.kind === "start" ? 0 : DEFAULT_RADIUS.checkpoint;
  if (!course) return newRunner(sheet, shifted(placeOf(shape), [0, -height, 0]));
  if (shape.kind === "checkpoint") return added(sheet, [...course, "checkpoints"], shape, selected);
  return [sheet.with([...course, "start"], shape.value), [...course, "start"]];
}
