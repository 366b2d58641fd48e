// The handles of each kind of thing, and what dragging one does.
import { launchTo } from "../../engine/shapes.js";
import type { Anchor, Pad, PlacedLink, Vector } from "../../engine/types.js";
import { apart, clamp, type Spot } from "../../stage/picture.js";
import { byAxis, minus, plus, raised, yawed } from "../../stage/vectors.js";
import { waistOf } from "./bounds.js";
import { allowedRadius } from "./limits.js";
import { offsetsOf, placeOn } from "./props.js";
import { dragged, FINE, rounded, snapped, tidy } from "./rounding.js";
import type { Site } from "./site.js";
import { boxOf, movedSolid, pointOf, pulled, withYaw, type Box, type Side, type Solid } from "./solids.js";
import {
  inWorld,
  isBall,
  isSolid,
  onPlane,
  radiusOf,
  placeOf,
  throwOf,
  wholeOf,
  type Ball,
  type Shape,
  type Thing,
  type ThingOf,
  type Value,
} from "./things.js";

export interface Handle {
  name: string;
  look: "move" | "size" | "turn" | "height" | "lift" | "aim" | "add";
  spot: Spot;
  /** Where a line ties it to its thing. */
  stem?: Spot;
  /** What it changes, if that may not be the selection: a prop and its points show one another's handles. */
  thing?: Thing;
  /** The thing's value once the handle has come so many pixels. Nothing, if that is nowhere. */
  drag(by: Spot): Value | undefined;
}

/** Degrees. */
export const TURN_STEP = 15;
/** Pixels between a thing and a handle that stands off it, and the least between two handles. */
const [STAND_OFF, ROOM] = [30, 22];

const SIDES: [name: string, Side][] = [
  ["+x +z", [1, 0, 1]],
  ["+x -z", [1, 0, -1]],
  ["-x +z", [-1, 0, 1]],
  ["-x -z", [-1, 0, -1]],
  ["+x", [1, 0, 0]],
  ["-x", [-1, 0, 0]],
  ["+z", [0, 0, 1]],
  ["-z", [0, 0, -1]],
];

type Label = Pick<Handle, "name" | "look">;

const MOVE: Label = { name: "Move", look: "move" };
const LIFT: Label = { name: "Lift", look: "lift" };

/** A handle at a point in the world. `drag` is given the spot that it has been brought to. */
function pinned(site: Site, label: Label, at: Vector, drag: (to: Spot) => Value | undefined): Handle[] {
  const spot = site.spotOf(at);
  return spot ? [{ ...label, spot, drag: ({ x, y }) => drag({ x: spot.x + x, y: spot.y + y }) }] : [];
}

/** One that keeps its height. */
function sliding(site: Site, label: Label, at: Vector, change: (by: Vector) => Value): Handle[] {
  return pinned(site, label, at, (spot) => {
    const to = site.atHeight(spot, at[1]);
    return to && change(minus(to, at));
  });
}

/** One that keeps to the surface under it. */
function walking(site: Site, label: Label, at: Vector, change: (to: Vector) => Value, otherwise = at[1]): Handle[] {
  return pinned(site, label, at, (spot) => {
    const to = site.footing(spot, otherwise);
    return to && change(to);
  });
}

/** One that is dragged up and down the screen, so that it works in plan too. */
function rising(site: Site, label: Label, at: Vector, offset: Spot, change: (rise: number) => Value): Handle[] {
  const [stem, { frame }] = [site.spotOf(at), site.sight.pane];
  if (!stem) return [];
  const spot = { x: clamp(stem.x + offset.x, frame.x + ROOM, frame.x + frame.width - ROOM / 2), y: stem.y + offset.y };
  return [{ ...label, spot, stem, drag: ({ y }) => change(site.rise(at, -y)) }];
}

const slid = ({ step }: Site, [x, y, z]: Vector, by: Vector): Vector => [
  dragged(x, by[0], step),
  y,
  dragged(z, by[2], step),
];

/** Moves a solid by any point of it. */
export function carrying(site: Site, solid: Solid, at: Vector): Handle[] {
  const { min } = boxOf(solid);
  return sliding(site, MOVE, at, ([x, , z]) =>
    movedSolid(solid, [dragged(min[0], x, site.step) - min[0], 0, dragged(min[2], z, site.step) - min[2]]),
  );
}

function turning(site: Site, solid: Solid): Handle[] {
  const [top, edge, yaw] = [pointOf(solid, [0, 1, 0]), pointOf(solid, [0, 1, -1]), solid.yaw ?? 0];
  const outward = yawed([0, 0, -1], yaw);
  const at = plus(
    edge,
    outward,
    STAND_OFF / Math.max(site.scaleAlong(edge, outward), site.scaleAlong(edge, yawed(outward, 90)) / 2, 1),
  );
  return sliding(site, { name: "Turn", look: "turn" }, at, (by) => {
    const [x, , z] = minus(plus(at, by), top);
    return withYaw(solid, snapped((Math.atan2(-x, -z) * 180) / Math.PI, site.step > FINE ? TURN_STEP : 1));
  }).map((handle) => ({ ...handle, stem: site.spotOf(edge) }));
}

/** On its top, or else at `waist`, from -1 to 1. */
function solidHandles(site: Site, solid: Solid, { turns = true, waist = 1 } = {}): Handle[] {
  const [{ step }, { min }] = [site, boxOf(solid)];
  const gripAt = (side: Side): Vector => pointOf(solid, raised(side, waist));
  const sizers = SIDES.flatMap(([name, side]) =>
    sliding(site, { name: `Resize ${name}`, look: "size" }, gripAt(side), (by) => pulled(solid, side, by, step)),
  );
  const mover = carrying(site, solid, gripAt([0, 0, 0]));
  // On something as thin as a door, a side's handle would cover the one that moves it.
  const hasRoom = (sizer: Handle, index: number): boolean =>
    index < 4 ||
    (sizers.slice(0, 4).every(({ spot }) => apart(spot, sizer.spot) > ROOM) &&
      mover.every(({ spot }) => apart(spot, sizer.spot) > ROOM / 2));
  const across = (point: Vector): number => site.spotOf(point)?.x ?? -Infinity;
  const right = SIDES.map(([, side]) => gripAt(side)).reduce((best, next) =>
    across(next) > across(best) + 0.01 ? next : best,
  );
  return [
    ...mover,
    ...sizers.filter(hasRoom),
    ...(turns ? turning(site, solid) : []),
    ...rising(site, { name: "Height", look: "height" }, right, { x: STAND_OFF, y: -14 }, (rise) =>
      pulled(solid, [0, 1, 0], [0, rise, 0], step),
    ),
    ...rising(site, LIFT, right, { x: STAND_OFF, y: 14 }, (rise) =>
      movedSolid(solid, [0, dragged(min[1], rise, step) - min[1], 0]),
    ),
  ];
}

function radiusHandle(site: Site, ball: Ball): Handle[] {
  const [{ at }, radius, step] = [ball.value, radiusOf(ball), Math.min(site.step, 0.1)];
  const reach = Math.max(radius, ROOM / Math.max(site.scaleAlong(at, [0, 0, 1]), 1));
  return sliding(site, { name: "Radius", look: "size" }, plus(at, [0, 0, reach]), (by) => ({
    ...ball.value,
    radius: allowedRadius(Math.max(dragged(radius, Math.hypot(by[0], reach + by[2]) - reach, step), step)),
  }));
}

/** `aimed` is given the new launch. */
function throwHandles(site: Site, pad: Pad, aimed: (launch: Vector) => Value): Handle[] {
  const { apex, landing } = site.flight(pad);
  const over = (to: Vector, height: number): Value => aimed(launchTo(to, pad.at, height, site.gravity));
  return [
    ...walking(
      site,
      { name: "Landing", look: "aim" },
      landing,
      (to) => over(to, Math.max(apex[1], to[1] + 1)),
      pad.at[1],
    ),
    ...rising(site, { name: "Apex", look: "lift" }, apex, { x: 0, y: 0 }, (rise) => over(landing, apex[1] + rise)),
  ];
}

const exitHandle = (site: Site, value: PlacedLink | Solid): Handle[] =>
  value.to ? walking(site, { name: "To", look: "aim" }, value.to, (to) => ({ ...value, to })) : [];

function liftHandle(site: Site, hung: Anchor): Handle[] {
  const [x, y, z] = hung.at;
  const lifted = (rise: number): Value => ({ ...hung, at: [x, dragged(y, rise, site.step), z] });
  return rising(site, LIFT, hung.at, { x: STAND_OFF, y: 0 }, lifted);
}

/** A checkpoint, a switch or a target keeps its height above the floor as it moves. */
function ballHandles(site: Site, ball: Ball): Handle[] {
  const { at } = ball.value;
  const foot = site.surfaces.floorUnder(raised(at, FINE)) ?? at;
  const above = ([x, y, z]: Vector): Value => ({ ...ball.value, at: [x, snapped(y + at[1] - foot[1], FINE), z] });
  return [
    ...walking(site, MOVE, foot, above).map((handle) => ({ ...handle, spot: site.spotOf(at) ?? handle.spot })),
    ...liftHandle(site, ball.value),
    ...radiusHandle(site, ball),
  ];
}

/** An anchor keeps its height as it moves, since there may be no floor under it. */
function anchorHandles(site: Site, { at }: Anchor): Handle[] {
  return [...sliding(site, MOVE, at, (by) => ({ at: slid(site, at, by) })), ...liftHandle(site, { at })];
}

/** It is the prop's corner that lands on the grid, as when the prop itself is moved, so that it docks at an edge. */
function offsetBy({ step }: Site, { min, max }: Box, offset: Vector, by: Vector): Vector {
  const corner: Vector = [min[0], max[1], min[2]];
  return byAxis((axis) => tidy(dragged(corner[axis] + offset[axis], by[axis], step) - corner[axis]));
}

function pointHandles(site: Site, point: ThingOf<"point">, hasLift: boolean): Handle[] {
  const [at, name] = [placeOf(point), `Point ${Number(point.path.at(-1)) + 1}`];
  const moved = (by: Vector): Vector => offsetBy(site, boxOf(point.prop.value), point.value, by);
  const lift = rising(site, { name: `${name} lift`, look: "lift" }, at, { x: STAND_OFF, y: 0 }, (rise) =>
    moved([0, rise, 0]),
  );
  return [...sliding(site, { name, look: "aim" }, at, moved), ...(hasLift ? lift : [])].map((handle) => ({
    ...handle,
    thing: point,
  }));
}

/** One in the middle of each stretch of the path, which is dragged to put a point there. */
function bendHandles(site: Site, { value: prop }: ThingOf<"prop">): Handle[] {
  const offsets = offsetsOf(prop);
  return offsets.flatMap((offset, index) => {
    const middle = rounded(plus(offset, minus(offsets[index - 1] ?? [0, 0, 0], offset), 0.5));
    return sliding(site, { name: `Before point ${index + 1}`, look: "add" }, placeOn(prop, middle), (by) => ({
      ...prop,
      path: offsets.toSpliced(index, 0, offsetBy(site, boxOf(prop), middle, by)),
    }));
  });
}

/** The selection's come first. Only one point has a handle for its height: the selection, or else the last. */
function propHandles(site: Site, prop: ThingOf<"prop">, selected: Thing): Handle[] {
  const { pivot, turn } = prop.value;
  const handles = solidHandles(site, prop.value);
  const isClear = (spot: Spot): boolean => handles.every((other) => apart(other.spot, spot) >= ROOM);
  const points = site.sheet.things.filter((thing) => thing.kind === "point").filter((point) => point.prop === prop);
  const current = selected === prop ? points.at(-1) : selected;
  const hinge =
    pivot && turn
      ? sliding(site, { name: "Pivot", look: "aim" }, pivot, (by) => ({ ...prop.value, pivot: slid(site, pivot, by) }))
      : [];
  for (const handle of [...points.flatMap((point) => pointHandles(site, point, point === current)), ...hinge]) {
    // In plan, a lift's point is right over the lift, so its handles stand off.
    let { spot } = handle;
    while (!isClear(spot)) spot = { x: spot.x + 4, y: spot.y + 8 };
    handles.push({ ...handle, spot, stem: handle.stem ?? handle.spot });
  }
  return [...handles, ...bendHandles(site, prop).filter(({ spot }) => isClear(spot))]
    .map((handle) => ({ thing: prop, ...handle }))
    .sort((a, b) => Number(b.thing === selected) - Number(a.thing === selected));
}

function placeHandles(site: Site, shape: Shape): Handle[] {
  if (isSolid(shape)) return [...solidHandles(site, shape.value), ...exitHandle(site, shape.value)];
  if (shape.kind === "pad")
    return [...walking(site, MOVE, shape.value.at, (at) => ({ ...shape.value, at })), ...radiusHandle(site, shape)];
  if (isBall(shape)) return ballHandles(site, shape);
  const { kind, value } = shape;
  if (kind === "bounds") return solidHandles(site, value, { turns: false, waist: waistOf(site, value) });
  if (kind === "anchor") return anchorHandles(site, value);
  if (kind === "link")
    return [
      ...walking(site, { name: "From", look: "move" }, value.from, (from) => ({ ...value, from })),
      ...exitHandle(site, value),
    ];
  return walking(site, MOVE, inWorld(value), (to) => (value.length === 2 ? onPlane(to) : to));
}

/** The first moves it. */
export function handlesOf(site: Site, shape: Thing): Handle[] {
  const whole = wholeOf(shape);
  if (whole.kind === "prop") return propHandles(site, whole, shape);
  const thrown = throwOf(shape);
  const aims = thrown ? throwHandles(site, thrown, (launch) => ({ ...shape.value, launch })) : [];
  return [...placeHandles(site, shape), ...aims];
}
