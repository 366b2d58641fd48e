// The values of a body that bear on one another.
import { DEFAULT_BODY } from "../../../build/types/scenario.js";
import { flying } from "../../engine/moves.js";
import { overrides, paneScenarios, valueAt, written, type Binding } from "../../engine/patch.js";
import { AIR_MAPS } from "../../engine/representations.js";
import type { Body, Scenario } from "../../engine/types.js";

type Bounds = (body: Required<Body>) => [least: number, most: number];

/** What the engine allows of a value that is on, given the rest. */
const BOUNDS: Partial<Record<keyof Body, Bounds>> = {
  crouchHeight: ({ radius, height }) => [2 * radius, height],
  crouchSpeed: ({ runSpeed }) => [0.1, runSpeed],
  minJumpSpeed: ({ jumpSpeed }) => [0, jumpSpeed],
};

export const boundsOf = (key: keyof Body, body?: Body | null): ReturnType<Bounds> | undefined => {
  const given = Object.entries<unknown>({ ...body }).filter(([, value]) => value !== undefined);
  return BOUNDS[key]?.({ ...DEFAULT_BODY, ...Object.fromEntries(given) });
};

/** Before a value is written: whatever it bounds gives way, so that the two are not refused together. */
export function makingRoom(scenario: Scenario, { path, pane, value }: Binding): Scenario {
  const [owner, key] = [path.slice(0, -1), String(path.at(-1))];
  let next = scenario;
  for (const [index, seen] of paneScenarios(scenario).entries()) {
    if (index !== (pane ?? index)) continue;
    const body = valueAt(seen, owner) as Body | undefined;
    for (const other of Object.keys(BOUNDS) as (keyof Body)[]) {
      const [old, [least, most] = [0, Infinity]] = [body?.[other], boundsOf(other, { ...body, [key]: value })];
      const isMoved = String([least, most]) !== String(boundsOf(other, body));
      if (!old || !isMoved || least > most || (least <= old && old <= most)) continue;
      const isOwn = pane !== undefined || overrides(scenario.panes?.[index]?.patch, [...owner, other]);
      next = written(next, [...owner, other], old < least ? least : most, isOwn ? index : undefined);
    }
  }
  return next;
}

/** Before a task is given a method or a map that is for flyers: its body learns to fly. */
export function withFlight(scenario: Scenario, { path, pane, value }: Binding): Scenario {
  const seen = paneScenarios(scenario)[pane ?? 0] ?? scenario;
  const own = [...path.slice(0, -2), "body"];
  const owner = valueAt(seen, own) ? own : ["body"];
  const body = valueAt(seen, owner) as Body | undefined;
  const isWanted = AIR_MAPS.some(([map]) => map === value) && !body?.flySpeed;
  return isWanted ? written(scenario, [...owner, "flySpeed"], flying(body).flySpeed, pane) : scenario;
}

type Ballistics = Pick<Required<Body>, "runSpeed" | "jumpSpeed" | "gravity">;

/** In metres, on the level, at a run and unsteered. */
export interface Arc {
  height: number;
  length: number;
}

export const arcOf = ({ runSpeed, jumpSpeed, gravity }: Ballistics): Arc => ({
  height: jumpSpeed ** 2 / (2 * gravity),
  length: (2 * runSpeed * jumpSpeed) / gravity,
});

/** What gives an arc. A body that did not jump is told only one of the two figures, and so keeps its gravity. */
export function ballisticsFor(
  { height, length }: Arc,
  { runSpeed, gravity }: Ballistics,
): Omit<Ballistics, "runSpeed"> {
  const brief = (value: number): number => Number(value.toPrecision(5));
  if (height === 0) return { jumpSpeed: brief((length * gravity) / (2 * runSpeed)), gravity };
  if (length === 0) return { jumpSpeed: brief(Math.sqrt(2 * gravity * height)), gravity };
  const jumpSpeed = (4 * height * runSpeed) / length;
  return { jumpSpeed: brief(jumpSpeed), gravity: brief(jumpSpeed ** 2 / (2 * height)) };
}
