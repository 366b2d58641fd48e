// The ways to change a prop, each of which leaves settings that agree with one another.
import { valueAt } from "../../engine/patch.js";
import type { PropSettings, Vector, When } from "../../engine/types.js";
import { distance, minus, plus, yawed } from "../../stage/vectors.js";
import { shifted } from "./rounding.js";
import { pointOf } from "./solids.js";

export type Cue = "always" | "ridden" | "near" | "switch" | "crumbles";

/** How a new door opens, and one that has lost its switch. */
export const NEARED: When = { near: 3 };
/** From a path's last point to a new one. */
const ONWARD: Vector = [0, 0, 3];

/** The settings that mean nothing to a prop that is set off so. The engine refuses most of them. */
const IDLE: Record<Cue, (keyof PropSettings)[]> = {
  always: ["sight"],
  ridden: ["loop", "phase", "sight", "hazard"],
  near: ["loop", "phase"],
  switch: ["loop", "phase", "sight", "wait"],
  crumbles: ["loop", "phase", "sight", "hazard", "path", "speed", "ease", "turn", "turnSpeed", "pivot"],
};

/** A draft may have any `when`, so one that is unknown is taken as the default. */
export function cueOf({ when }: PropSettings): Cue {
  const cue = typeof when === "string" ? when : Object.keys(when ?? {})[0];
  return (Object.keys(IDLE) as Cue[]).find((known) => known === cue) ?? "always";
}

export const switchOf = (prop: PropSettings): string | undefined =>
  valueAt(prop, ["when", "switch"]) as string | undefined;

export const applies = (prop: PropSettings, key: keyof PropSettings): boolean => !IDLE[cueOf(prop)].includes(key);

export function withWhen(prop: PropSettings, when: When): PropSettings {
  const next = { ...prop, when: when === "always" ? undefined : when };
  return { ...next, ...Object.fromEntries(IDLE[cueOf(next)].map((key) => [key, undefined])) };
}

/** A loop needs whole turns, so whichever of the two is set last has its way. */
export const withTurn = (prop: PropSettings, turn: number): PropSettings => ({
  ...prop,
  turn: turn || undefined,
  loop: turn % 360 === 0 ? prop.loop : undefined,
});

export function withLoop(prop: PropSettings, loop: boolean): PropSettings {
  const { turn } = prop;
  if (!loop) return { ...prop, loop: undefined };
  return { ...prop, loop, turn: turn && Math.sign(turn) * 360 * Math.ceil(Math.abs(turn) / 360) };
}

export function offsetsOf(prop: PropSettings): Vector[] {
  const path = valueAt(prop, ["path"]);
  return Array.isArray(path) && path.every(Array.isArray) ? (path as Vector[]) : [];
}

export function withOnePointMore(prop: PropSettings): PropSettings {
  const offsets = offsetsOf(prop);
  return { ...prop, path: [...offsets, shifted(offsets.at(-1) ?? [0, 0, 0], ONWARD)] };
}

/** Where a spot on a prop is at a point of its path. As in the engine, the turn keeps pace with the distance. */
export function carriedTo(prop: PropSettings, point: number): (spot: Vector) => Vector {
  const way: Vector[] = [[0, 0, 0], ...offsetsOf(prop)];
  const legs = way.map((from, leg) => distance(from, way[leg + 1] ?? (prop.loop ? [0, 0, 0] : from)));
  const lengthOf = (some: number[]): number => some.reduce((sum, leg) => sum + leg, 0);
  const share = lengthOf(legs) > 0 ? lengthOf(legs.slice(0, point + 1)) / lengthOf(legs) : 1;
  const pivot = prop.pivot ?? pointOf(prop, [0, 0, 0]);
  return (spot) => plus(plus(pivot, way[point + 1] ?? [0, 0, 0]), yawed(minus(spot, pivot), (prop.turn ?? 0) * share));
}

/** A path is drawn from the middle of its prop's top. */
export const placeOn = (prop: PropSettings, offset: Vector = [0, 0, 0]): Vector =>
  plus(pointOf(prop, [0, 1, 0]), offset);
