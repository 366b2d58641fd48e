// A subject in another engine's axes and units.
import { moves } from "../../engine/moves.js";
import type { LevelSettings, LinkExport, NavMeshExport, Patch, TickInput, Vector } from "../../engine/types.js";
import { boxRound, rounded } from "../polygons.js";
import type { Subject, WholeBody } from "../subject.js";
import type { Space } from "./spaces.js";

type Change<Value> = (value: Value, space: Space) => Value;
/** Every field must be named, so that one that is added cannot be passed on in metres. */
type Changes<Whole> = { [Field in keyof Required<Whole>]: Change<NonNullable<Whole[Field]>> };
type Entry<List extends keyof LevelSettings> = NonNullable<LevelSettings[List]> extends (infer One)[] ? One : never;

const same = <Value>(value: Value): Value => value;
/** Speeds and accelerations too. */
const length: Change<number> = (metres, { scale }) => rounded(metres * scale);
/** Velocities and offsets too. */
const point: Change<Vector> = (ours, space) => space.direction(ours).map((value) => length(value, space)) as Vector;
const turn: Change<number> = (degrees) => -degrees;

const each =
  <Value>(change: Change<Value>) =>
  <List extends Value[]>(list: List, space: Space): List =>
    list.map((value) => change(value, space)) as List;

const fields =
  <Whole extends object>(changes: Changes<Whole>): Change<Whole> =>
  (whole, space) => {
    const changed = Object.entries<unknown>(whole as Record<string, unknown>).map(([name, value]) => {
      const change = changes[name as keyof Whole] as Change<unknown>;
      return [name, value == null ? value : change(value, space)];
    });
    return Object.fromEntries(changed) as Whole;
  };

const points = each(point);
const wound = <Corner>(corners: Corner[], space: Space): Corner[] =>
  space.isClockwise ? corners.toReversed() : corners;

/** The two level axes, in their order. */
const steer: Change<[number, number]> = ([x, z], { direction, up }) => {
  const turned = direction([x, 0, z]);
  return [turned[0], turned[up === "+y" ? 2 : 1]];
};

const link = fields<LinkExport>({
  index: same,
  kind: same,
  placed: same,
  from: point,
  to: point,
  fromPolygon: same,
  toPolygon: same,
  fromEdge: points,
  toEdge: points,
  width: length,
  launch: point,
  steered: same,
  touches: same,
  tolerance: length,
  tight: same,
  reachable: same,
  time: same,
  gate: fields({ switches: same, timed: same, props: each(fields({ prop: same, path: points, turns: each(turn) })) }),
  timed: same,
  takeOff: point,
  takeOffTick: same,
  bounces: same,
  presses: each(fields({ move: same, tick: same, at: point, launch: point })),
  swings: each(fields({ anchor: same, at: point, attachTick: same, releaseTick: same, length })),
  stretches: each(fields({ move: same, startTick: same, endTick: same, from: point, to: point })),
  landing: point,
  inputs: each(fields<TickInput>({ steer, buttons: same, climb: same, hook: same, ease: same })),
  path: points,
  flights: same,
  throws: same,
});

const mesh = fields<NavMeshExport>({
  vertices: points,
  polygons: (polygons, space) => polygons.map((corners) => wound(corners, space)),
  crouched: same,
  costs: same,
  patches: each(fields<Patch>({ prop: same, corners: (corners, space) => wound(points(corners, space), space) })),
});

/** A mirror swaps the least and the greatest of an axis. */
const boxed =
  <Box extends { min?: Vector | null; max?: Vector | null }>(change: Change<Box>): Change<Box> =>
  (ours, space) => {
    const box = change(ours, space);
    if (!box.min || !box.max) return box;
    const [min, max] = boxRound([box.min, box.max]);
    return { ...box, min, max };
  };

const BOX = { name: same, min: point, max: point, yaw: turn };
const VOLUME = { ...BOX, points };
const volumes = each(boxed(fields<Entry<"water">>(VOLUME)));
const areas = each(boxed(fields<Entry<"areas">>({ ...VOLUME, cost: same })));
const triggers = each(boxed(fields<Entry<"triggers">>({ ...VOLUME, launch: point, to: point })));
const pad = fields<Entry<"pads">>({ at: point, radius: length, launch: point });
const oneSwitch = fields<Entry<"switches">>({ name: same, at: point, radius: length, duration: same, thrown: same });
const prop = boxed(
  fields<Entry<"props">>({
    ...BOX,
    mesh: same,
    path: points,
    pivot: point,
    speed: length,
    turn,
    turnSpeed: same,
    ease: same,
    loop: same,
    wait: same,
    phase: same,
    hazard: same,
    sight: same,
    when: (when, space) => (typeof when === "object" && "near" in when ? { near: length(when.near, space) } : when),
  }),
);

/** The lists that are exported. The mesh's settings stay as they were. */
const level: Change<LevelSettings> = (ours, space) => ({
  mesh: ours.mesh,
  pads: ours.pads?.map((one) => pad(one, space)),
  ladders: volumes(ours.ladders ?? [], space),
  water: volumes(ours.water ?? [], space),
  hazards: volumes(ours.hazards ?? [], space),
  areas: areas(ours.areas ?? [], space),
  triggers: triggers(ours.triggers ?? [], space),
  props: ours.props?.map((one) => prop(one, space)),
  switches: ours.switches?.map((one) => oneSwitch(one, space)),
});

const body: Change<WholeBody> = (ours, space) => {
  const values = moves().flatMap((move) => move.values);
  const unscaled = ["maxSlope", ...values.flatMap(({ name, unit }) => (unit.startsWith("m") ? [] : [name]))];
  const changed = Object.entries(ours).map(([name, value]) => [
    name,
    unscaled.includes(name) ? value : length(value, space),
  ]);
  return Object.fromEntries(changed) as WholeBody;
};

export const converted = fields<Subject>({ mesh, links: each(link), volume: same, body, level });
