// The package's entry `wayleap/follower`: takes a game's own character across an exported link. It needs no wasm.
import { legsOf, TICKS_PER_SECOND, type Leg, type Link } from "./legs.js";
import { aloft, along, arriving, brakingOf, inertiaOf, takingOff, tickAloft, tickAlong } from "./steering.js";
import type { Body, CharacterState } from "./steering.js";
import { capped, flat, length, minus, times, unit, type Vector } from "./vectors.js";

export type { Body, CharacterState, Link, Vector };

/** One frame's input. Its fields mean what those of a link's `inputs` do. */
export interface FrameInput {
  /** It goes to the link's start and then across. From `arrived` or `missed` on, it asks for nothing. */
  status: "approaching" | "crossing" | "arrived" | "missed";
  /** Along x and z, of length 1 at most: the share of `runSpeed` on the ground, and of `airControl` in the air. */
  steer: [x: number, z: number];
  buttons: string[];
  climb?: number;
  hook?: number;
  ease?: number;
  /** Whether the link is in the air by now. A controller should not snap to the ground then, or a drop leaves late. */
  aloft: boolean;
}

/** In radii: how near is at the start, and at the end. */
const AT_START = 0.02;
const AT_END = 0.5;
/** Seconds for which a character may come no nearer to where it is sent. */
const PATIENCE = 0.4;
/** Seconds by which a crossing may take more than twice its time. */
const OVERTIME = 2;
/** A held button, such as the crouch, is down for this many ticks more at each end, in the air. */
const FORESIGHT = 3;
/** Seconds: a difference in velocity counts for as much as the distance that it makes in this time. */
const VELOCITY_WEIGHT = 0.2;

const NEEDED = ["radius", "stepHeight", "runSpeed", "gravity", "airControl"] as const;

class LinkFollower {
  readonly #legs: Leg[];
  #status: FrameInput["status"] = "approaching";
  /** Into the legs. It is -1 on the way to the start, and their count on the way to the end. */
  #leg = -1;
  #tick = 0;
  #elapsed = 0;
  /** The nearest that it has been to where it is sent, and the seconds since. */
  #nearest = Infinity;
  #stalled = 0;

  constructor(
    private readonly link: Link,
    private readonly body: Body,
  ) {
    if (!link?.inputs || link.path?.length !== link.inputs.length + 1)
      throw new TypeError("The link has no inputs and path by tick. Export it again.");
    const lacking = NEEDED.find((name) => !Number.isFinite(body?.[name]));
    if (lacking) throw new TypeError(`The body has no ${lacking}. Give it the export's body.`);
    this.#legs = legsOf(link);
  }

  /** The input for a frame of so many seconds, from the character's state at its start. */
  step(state: CharacterState, seconds: number): FrameInput {
    for (const name of ["position", "velocity"] as const)
      if (![0, 1, 2].every((axis) => Number.isFinite(state[name]?.[axis])))
        throw new TypeError(`The character's ${name} must be three numbers, as [x, y, z].`);
    if (!(seconds > 0)) return this.#input([0, 0, 0]);
    if (this.#status === "crossing") this.#elapsed += seconds;
    if (this.#elapsed > (2 * this.link.inputs.length) / TICKS_PER_SECOND + OVERTIME) this.#status = "missed";
    if (this.#status === "arrived" || this.#status === "missed") return this.#input([0, 0, 0]);
    this.#noteThrow(state);
    const leg = this.#legs[this.#leg];
    if (!leg) return this.#leg < 0 ? this.#approach(state, seconds) : this.#finish(state, seconds);
    return leg.isFlight ? this.#fly(leg, state, seconds) : this.#walk(leg, state, seconds);
  }

  #approach(state: CharacterState, seconds: number): FrameInput {
    const [{ radius }, start] = [this.body, this.link.path[0] as Vector];
    const left = length(flat(minus(start, state.position)));
    const isAtRest = length(flat(state.velocity)) <= brakingOf(this.body) * seconds * 2;
    const isStalled = this.#isStalled(left, state, seconds);
    if ((left < AT_START * radius && isAtRest) || isStalled) {
      if (left > radius || !this.#isLevelWith(start, state)) return this.#end("missed");
      if (state.grounded) return this.#next(state, seconds);
    }
    return this.#input(this.#toward(start, state, seconds));
  }

  #walk(leg: Leg, state: CharacterState, seconds: number): FrameInput {
    const [next, ticks] = [this.#legs[this.#leg + 1], seconds * TICKS_PER_SECOND];
    this.#tick = tickAlong(this.body, leg, this.#tick, state, seconds);
    const isThere = leg.last - this.#tick <= ticks / 2 && next?.opener !== "throw";
    const isRunOff = next?.isFlight && !next.opener && !leg.isHeld;
    const hasLeft = isRunOff && !state.grounded && length(minus(leg.end, state.position)) < 2 * this.body.radius;
    if (isThere || hasLeft) return this.#next(state, seconds);
    return this.#input(along(this.body, leg, this.#tick, state, seconds), leg, ticks);
  }

  #fly(leg: Leg, state: CharacterState, seconds: number): FrameInput {
    const [next, ticks] = [this.#legs[this.#leg + 1], seconds * TICKS_PER_SECOND];
    // Water and ladders catch a body sooner or later than planned, and gravity is no clock once they have.
    const isCaught = next?.isHeld && !next.opener && length(minus(leg.end, state.position)) < 2 * this.body.radius;
    if (isCaught) return this.#next(state, seconds);
    if (state.grounded) return this.#touchDown(leg, state, seconds);
    this.#tick = tickAloft(this.body, leg, this.#tick, state, seconds);
    if (next?.opener === "press" && leg.last - this.#tick <= ticks / 2) return this.#next(state, seconds);
    return this.#input(aloft(this.body, leg, this.#tick, state), leg, ticks);
  }

  /** On the ground during a flight: at its end, or on some edge that the link's own body was clear of. */
  #touchDown(leg: Leg, state: CharacterState, seconds: number): FrameInput {
    const [way, next] = [minus(leg.end, state.position), this.#legs[this.#leg + 1]];
    const isDown = this.#isLevelWith(leg.end, state) && this.#tick > (leg.first + leg.last) / 2;
    if (next?.opener !== "throw" && (isDown || length(way) < this.body.radius)) return this.#next(state, seconds);
    if (this.#isStalled(length(way), state, seconds)) return this.#end("missed");
    // It may have a fall before it yet, and must leave for that at the speed which was planned.
    const speed = way[1] < -this.body.stepHeight ? length(flat(leg.velocity(this.#tick))) / this.body.runSpeed : 1;
    const input = this.#input(times(unit(flat(way)), Math.min(Math.max(speed, 0.1), 1)), leg);
    return { ...input, aloft: way[1] < -this.body.stepHeight && this.#stalled === 0 };
  }

  #finish(state: CharacterState, seconds: number): FrameInput {
    // A prop takes the end away with it.
    if (this.link.timed?.toProp != null && state.grounded) return this.#end("arrived");
    const end = this.link.path.at(-1) as Vector;
    const left = length(flat(minus(end, state.position)));
    const isStalled = this.#isStalled(left, state, seconds);
    if (state.grounded && left < (isStalled ? 2 : AT_END) * this.body.radius && this.#isLevelWith(end, state))
      return this.#end("arrived");
    if (isStalled) return this.#end("missed");
    return this.#input(this.#toward(end, state, seconds), this.#legs.at(-1));
  }

  /** Goes on to the next leg, with its press if it begins with one. */
  #next(state: CharacterState, seconds: number): FrameInput {
    const leg = this.#legs[this.#leg + 1];
    // It is for the pad to begin that one.
    if (leg?.opener === "throw") return this.#input(this.#toward(this.link.path[leg.first] as Vector, state, seconds));
    this.#enter(this.#leg + 1);
    if (leg?.opener !== "press") return this.step(state, seconds);
    const { buttons = [], ease } = leg.input(leg.first);
    return { ...this.#input(takingOff(this.body, leg, state)), buttons, ease: ease ?? undefined };
  }

  /** A pad or a teleporter has fired once the character is more like what comes after that than what is before. */
  #noteThrow({ position, velocity }: CharacterState): void {
    const index = this.#legs.findIndex((leg, at) => at > this.#leg && leg.opener);
    const [thrown, before] = [this.#legs[index], this.#legs[this.#leg]];
    if (thrown?.opener !== "throw") return;
    const gap = (at: Vector, moving: Vector): number =>
      length(minus(at, position)) + VELOCITY_WEIGHT * length(minus(moving, velocity));
    const now = before
      ? gap(before.position(this.#tick), before.velocity(this.#tick))
      : gap(this.link.path[0] as Vector, flat(velocity));
    if (gap(thrown.position(thrown.first), thrown.velocity(thrown.first)) < now) this.#enter(index);
  }

  #enter(leg: number): void {
    [this.#leg, this.#status, this.#nearest, this.#stalled] = [leg, "crossing", Infinity, 0];
    this.#tick = this.#legs[leg]?.first ?? this.link.inputs.length;
  }

  #toward(target: Vector, state: CharacterState, seconds: number): Vector {
    const { runSpeed } = this.body;
    const wanted = arriving(this.body, state, target, seconds);
    return state.grounded ? wanted : capped(minus(times(wanted, runSpeed), flat(state.velocity)), 1);
  }

  #isLevelWith(point: Vector, { position }: CharacterState): boolean {
    const way = minus(point, position);
    return Math.abs(way[1]) <= this.body.stepHeight + this.body.radius + length(flat(way)) / 2;
  }

  #isStalled(left: number, { grounded }: CharacterState, seconds: number): boolean {
    const isNearer = left < this.#nearest - 0.01 * this.body.radius;
    if (isNearer) [this.#nearest, this.#stalled] = [left, 0];
    else this.#stalled += grounded ? seconds : seconds / 4;
    // One that was running away must first stop, and then come back.
    return this.#stalled > PATIENCE + (4 * this.body.runSpeed) / inertiaOf(this.body);
  }

  #end(status: "arrived" | "missed"): FrameInput {
    this.#status = status;
    return this.#input([0, 0, 0]);
  }

  /** With whatever is held on a leg, at any time in a frame of so many ticks. */
  #input([x, y, z]: Vector, leg?: Leg, ticks = 0): FrameInput {
    const [{ climb, hook }, margin] = [leg?.heldInput(this.#tick) ?? {}, leg?.isFlight ? FORESIGHT : 0];
    return {
      status: this.#status,
      steer: [x, z],
      buttons: leg?.held(this.#tick - margin, this.#tick + ticks + margin) ?? [],
      climb: climb == null ? undefined : y,
      hook: hook ?? undefined,
      aloft: leg?.isFlight === true && this.#leg < this.#legs.length,
    };
  }
}

export type { LinkFollower };

/** One crossing of a link by one character, from anywhere that it can walk straight to the link's start. */
export const followLink = (link: Link, body: Body): LinkFollower => new LinkFollower(link, body);

/** The same for a straight walk, as from one corner of a route to the next. */
export const walkTo = (point: Vector, body: Body): LinkFollower =>
  new LinkFollower({ path: [point], inputs: [], flights: [], presses: [], throws: [] }, body);
