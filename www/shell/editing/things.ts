// What can be selected in a scenario, and where each thing is kept.
import { DEFAULT_RADIUS } from "../../../build/types/scenario.js";
import { valueAt, type Path } from "../../engine/patch.js";
import { agentPlaces } from "../../engine/places.js";
import { remembered } from "../../engine/remembered.js";
import type {
  Anchor,
  AuditTarget,
  Checkpoint,
  Pad,
  PathSettings,
  PlacedLink,
  PropSettings,
  Region,
  Scenario,
  SwitchSettings,
  Vector,
} from "../../engine/types.js";
import { capitalised } from "../../engine/units.js";
import { minus, plus, yawed } from "../../stage/vectors.js";
import { offsetsOf, placeOn } from "./props.js";
import { rounded, shifted } from "./rounding.js";
import { movedSolid, pointOf, withYaw, type Solid } from "./solids.js";

export type Shape =
  | { kind: Exclude<SolidKind, "prop">; value: Solid }
  | { kind: "prop"; value: PropSettings }
  /** One of the offsets in a prop's path. */
  | { kind: "point"; value: Vector; prop: Listing & { kind: "prop"; value: PropSettings } }
  | { kind: "switch"; value: SwitchSettings }
  | { kind: "pad"; value: Pad }
  | { kind: "anchor"; value: Anchor }
  | { kind: "link"; value: PlacedLink }
  | { kind: "checkpoint"; value: Checkpoint }
  | { kind: "spawn"; value: Vector }
  | { kind: "target"; value: AuditTarget }
  | { kind: "bounds"; value: Region }
  /** A node on the open plane has two numbers. An end is a path's. */
  | { kind: "start" | "node" | "end" | "waypoint"; value: number[] };

interface Listing {
  path: Path;
  name: string;
  /** The task that it is part of. */
  task?: Path;
}

export type Thing = Shape & Listing;
export type ThingOf<Kind extends Shape["kind"]> = Thing & { kind: Kind };

export type Value = Shape["value"];

export const VOLUME_LISTS = {
  ladder: "ladders",
  water: "water",
  hazard: "hazards",
  area: "areas",
  trigger: "triggers",
  forbidden: "forbidden",
} as const;
export const SOLID_LISTS = { box: "boxes", ramp: "ramps", stairs: "stairs", prop: "props", ...VOLUME_LISTS } as const;
export type SolidKind = keyof typeof SOLID_LISTS;
export const LEVEL_LISTS = {
  ...SOLID_LISTS,
  pad: "pads",
  anchor: "anchors",
  link: "links",
  switch: "switches",
} as const;

export const AUDIT_PLACES = {
  spawn: ["audit", "spawns"],
  target: ["audit", "targets"],
  bounds: ["audit", "bounds"],
} as const;

/** What has a radius. */
export type Ball = Shape & { kind: keyof typeof DEFAULT_RADIUS };

export const isBall = <Given extends Shape>(shape: Given): shape is Given & Ball => shape.kind in DEFAULT_RADIUS;
export const radiusOf = ({ kind, value }: Ball): number => value.radius ?? DEFAULT_RADIUS[kind];

export const isSolid = <Given extends Shape>(shape: Given): shape is Given & { kind: SolidKind } =>
  shape.kind in SOLID_LISTS;
/** What is moved and resized as a box is. */
export const isBoxed = <Given extends Shape>(shape: Given): shape is Given & { kind: SolidKind | "bounds" } =>
  isSolid(shape) || shape.kind === "bounds";
export const isOfAudit = <Given extends Shape>(shape: Given): shape is Given & { kind: keyof typeof AUDIT_PLACES } =>
  shape.kind in AUDIT_PLACES;
export const isVolume = (kind?: string): boolean => kind !== undefined && kind in VOLUME_LISTS;
/** A point of a path is edited as a part of its prop. */
export const wholeOf = <Given extends Shape>(shape: Given): Given | ThingOf<"prop"> =>
  shape.kind === "point" ? shape.prop : shape;
export const keyOf = (path?: Path): string | undefined => path?.join(".");
export const indexOf = ({ path }: Pick<Thing, "path">): number => Number(path.at(-1));

/** Numbered as on the stage: nodes and waypoints from 0, the rest from 1. */
function listed(scenario: Scenario, kind: Shape["kind"], list: Path, name = capitalised(kind)): Thing[] {
  const values = (valueAt(scenario, list) ?? []) as Value[];
  const first = kind === "node" || kind === "waypoint" ? 0 : 1;
  return values.map((value, index) => {
    const own = valueAt(value, ["name"]) as string | undefined;
    return { kind, value, path: [...list, index], name: `${name} ${first + index}${own ? ` (${own})` : ""}` } as Thing;
  });
}

function withPoints(prop: Thing): Thing[] {
  if (prop.kind !== "prop") return [prop];
  const pointAt = (value: Vector, index: number): Thing => ({
    kind: "point",
    value,
    prop,
    path: [...prop.path, "path", index],
    name: `Point ${index + 1} of ${prop.name}`,
  });
  return [prop, ...offsetsOf(prop.value).map(pointAt)];
}

function thingsOfTask(scenario: Scenario, task: Path): Thing[] {
  const point = (kind: "start" | "end", name: string, path: Path): Thing[] => {
    const value = valueAt(scenario, path) as number[] | undefined;
    return value ? [{ kind, value, path, name }] : [];
  };
  if (task.at(-1) === "path") {
    const { map } = valueAt(scenario, task) as PathSettings;
    return [
      ...point("end", "Start", [...task, "from"]),
      ...point("end", "Goal", [...task, "to"]),
      ...(map === "waypoints" ? listed(scenario, "waypoint", [...task, "waypoints", "points"]) : []),
    ];
  }
  const isFighter = task.at(-1) === "fighter";
  const patrol = isFighter ? [...task, "patrol"] : task;
  const starter = valueAt(scenario, [...task, "start"]) ? task : patrol;
  return [
    ...point("start", "Start", [...starter, "start"]),
    ...listed(scenario, "checkpoint", [...task, isFighter ? "course" : "checkpoints"]),
    ...listed(scenario, "node", [...patrol, "nodes", "points"]),
  ];
}

export const thingsIn = remembered((scenario: Scenario): Thing[] => {
  const [agents, bounds] = [agentPlaces(scenario), scenario.audit?.bounds];
  return [
    ...Object.entries(LEVEL_LISTS)
      .flatMap(([kind, list]) => listed(scenario, kind as Shape["kind"], ["level", list]))
      .flatMap(withPoints),
    ...agents.flatMap(({ task, name }) =>
      thingsOfTask(scenario, task).map((thing) => ({
        ...thing,
        task,
        name: agents.length > 1 ? `${thing.name} of ${name}` : thing.name,
      })),
    ),
    ...listed(scenario, "checkpoint", ["crowd", "stations"], "Station"),
    ...listed(scenario, "spawn", AUDIT_PLACES.spawn),
    ...listed(scenario, "target", AUDIT_PLACES.target),
    ...(bounds ? [{ kind: "bounds", value: bounds, path: AUDIT_PLACES.bounds, name: "Bounds" } as const] : []),
  ];
});

export const inWorld = ([x = 0, y = 0, z]: number[]): Vector => (z === undefined ? [x, 0, -y] : [x, y, z]);
export const onPlane = ([x, , z]: Vector): number[] => [x, 0 - z];

export function placeOf(shape: Shape): Vector {
  if (isBoxed(shape)) return pointOf(shape.value, [0, 0, 0]);
  if (shape.kind === "point") return placeOn(shape.prop.value, shape.value);
  const { value } = shape;
  return Array.isArray(value) ? inWorld(value) : "at" in value ? value.at : value.from;
}

/** A launch, and where it is from. A trigger fires for as long as it is touched, and so last at its top. */
export function throwOf(shape: Shape): Pad | undefined {
  if (shape.kind === "pad") return shape.value;
  if (shape.kind !== "link" && shape.kind !== "trigger") return undefined;
  const { launch, to } = shape.value;
  return launch ? { at: to ?? pointOf(shape.value, [0, 1, 0]), launch } : undefined;
}

export function moved(shape: Shape, by: Vector): Value {
  if (isBoxed(shape)) return movedSolid(shape.value, by);
  const { value } = shape;
  if (Array.isArray(value))
    return value.length === 2 ? onPlane(shifted(inWorld(value), by)) : shifted(inWorld(value), by);
  if ("at" in value) return { ...value, at: shifted(value.at, by) };
  return { ...value, from: shifted(value.from, by), to: shifted(value.to, by) };
}

/** A solid turns about its centre, and a pad, a link or a path's point about where it begins. */
export function turned(shape: Shape, degrees: number): Value {
  if (isSolid(shape)) return withYaw(shape.value, (shape.value.yaw ?? 0) + degrees);
  if (shape.kind === "pad") return { ...shape.value, launch: rounded(yawed(shape.value.launch, degrees)) };
  if (shape.kind === "point") return rounded(yawed(shape.value, degrees));
  if (shape.kind !== "link") return shape.value;
  const { from, to } = shape.value;
  return { ...shape.value, to: rounded(plus(from, yawed(minus(to, from), degrees))) };
}
