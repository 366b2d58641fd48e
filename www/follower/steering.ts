// What to ask of a character so that it keeps to a leg. Each gives a share of what the body can do, in x, y and z.
import { TICKS_PER_SECOND, type Leg } from "./legs.js";
import { capped, clamp, dot, flat, length, minus, plus, times, unit, type Vector } from "./vectors.js";

/** As an export's `body` has them. */
export interface Body {
  radius: number;
  stepHeight: number;
  runSpeed: number;
  gravity: number;
  airControl: number;
  acceleration?: number;
  braking?: number;
  swimSpeed?: number;
  climbSpeed?: number;
}

export interface CharacterState {
  /** Of its feet. */
  position: Vector;
  velocity: Vector;
  grounded: boolean;
}

/** Seconds in which a drift off the path is undone, and the fewest in which a flight tries to. */
const SETTLING = 0.1;
/** The share of its braking that a character counts on. */
const BRAKING_USED = 0.8;

const steerOf = ({ steer: [x, z], climb }: { steer: number[]; climb?: number | null }): Vector => [
  x ?? 0,
  climb ?? 0,
  z ?? 0,
];

/** Infinite for a body whose velocity changes at once. */
export const brakingOf = (body: Body): number => body.braking || body.acceleration || Infinity;

/** The same, of whichever is the slower: its braking or its acceleration. */
export const inertiaOf = (body: Body): number => Math.min(brakingOf(body), body.acceleration || Infinity);

/** To a point, and to a stop there. */
export function arriving(body: Body, { position }: CharacterState, target: Vector, seconds: number): Vector {
  const way = flat(minus(target, position));
  const speed = Math.min(length(way) / seconds, Math.sqrt(2 * BRAKING_USED * brakingOf(body) * length(way)) || 0);
  return capped(times(unit(way), speed / body.runSpeed), 1);
}

/** The tick that a character has got to on a leg that is walked, swum or climbed. A wait or a stop goes by the clock. */
export function tickAlong(body: Body, leg: Leg, tick: number, { position }: CharacterState, seconds: number): number {
  const [ticks, velocity] = [seconds * TICKS_PER_SECOND, leg.velocity(tick)];
  const ahead = minus(position, leg.position(tick));
  const [own, way] = leg.heldInput(tick).climb == null ? [flat(ahead), flat(velocity)] : [ahead, velocity];
  const gained = (dot(own, way) / dot(way, way)) * TICKS_PER_SECOND;
  // A swimmer may be kept a little from its path, as by the surface.
  const isHeldBack = leg.isHeld && gained < ticks && length(ahead) < body.radius / 4;
  const isByClock = isHeldBack || length(way) < 0.1 || length(steerOf(leg.heldInput(tick))) === 0;
  return Math.min(tick + (isByClock ? ticks : clamp(gained, 0, 3 * ticks + 1)), leg.last);
}

/** As the link's own input does, and back onto its line. */
export function along(body: Body, leg: Leg, tick: number, state: CharacterState, seconds: number): Vector {
  const input = leg.heldInput(tick);
  const [planned, off] = [steerOf(input), minus(leg.position(tick), state.position)];
  const [drift, speed] = input.climb == null ? [flat(off), body.runSpeed] : [off, body.swimSpeed || body.runSpeed];
  const aside = plus(drift, unit(planned), -dot(drift, unit(planned)));
  return capped(plus(planned, aside, 1 / (Math.max(SETTLING, seconds) * speed)), 1);
}

/** The tick that a flight has got to. Gravity is the best clock, since a controller may leave early or late. */
export function tickAloft(body: Body, leg: Leg, tick: number, { velocity }: CharacterState, seconds: number): number {
  const ticks = seconds * TICKS_PER_SECOND;
  const lead = ((leg.velocity(tick + ticks)[1] - velocity[1]) / body.gravity) * TICKS_PER_SECOND;
  return clamp(tick + ticks + (leg.input(tick).hook == null ? clamp(lead, -ticks, ticks) : 0), leg.first, leg.last);
}

/** By how far a character would miss a flight's end if it only did as planned from here on, and after how long. */
function miss(leg: Leg, tick: number, position: Vector, velocity: Vector): [Vector, number] {
  const [left, arrival] = [(leg.last - tick) / TICKS_PER_SECOND, leg.velocity(leg.last)];
  const error = plus(minus(position, leg.position(tick)), minus(velocity, leg.velocity(tick)), left);
  // One that is high comes down later, and so farther on.
  const later = arrival[1] < -1 ? clamp(error[1] / -arrival[1], -left / 2, left / 2) : 0;
  return [flat(plus(error, arrival, later)), left + later];
}

/** The air control that brings a flight to its end. */
export function aloft(body: Body, leg: Leg, tick: number, { position, velocity }: CharacterState): Vector {
  const [[error, left], planned] = [miss(leg, tick, position, velocity), steerOf(leg.heldInput(tick))];
  if (body.airControl === 0) return planned;
  return capped(plus(planned, error, -2 / (body.airControl * Math.max(left, SETTLING) ** 2)), 1);
}

/** The take-off that makes up for where the character really stands. */
export function takingOff(body: Body, leg: Leg, { position, grounded }: CharacterState): Vector {
  const [error, left] = miss(leg, leg.first, position, leg.velocity(leg.first));
  const planned = steerOf(leg.input(leg.first));
  return grounded && leg.isFlight ? capped(plus(planned, error, -1 / (body.runSpeed * left)), 1) : planned;
}
