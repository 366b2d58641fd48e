// A link's path, cut wherever the follower must wait for something to happen: a take-off, a press, a pad or a landing.
import type { LinkExport, TickInput } from "../engine/types.js";
import { clamp, minus, plus, times, type Vector } from "./vectors.js";

/** Of a link's `inputs` and `path`. */
export const TICKS_PER_SECOND = 60;

export type Link = Pick<LinkExport, "path" | "inputs" | "flights" | "presses" | "stretches" | "timed" | "throws">;

const holds = ({ stretches = [] }: Link): [number, number][] =>
  stretches.filter(({ move }) => move !== "crouch").map(({ startTick, endTick }) => [startTick, endTick]);

/** Its ticks may be fractions, and are held within it. */
export class Leg {
  readonly isFlight: boolean;
  /** By water, a ladder or a ledge. */
  readonly isHeld: boolean;
  /** What begins it: a button, a pad or a teleporter, or nothing but the leg before. */
  readonly opener?: "press" | "throw";

  constructor(
    private readonly link: Link,
    readonly first: number,
    readonly last: number,
  ) {
    this.isHeld = holds(link).some(([from, to]) => from <= first && first < to);
    this.isFlight = !this.isHeld && link.flights.some(([from, to]) => from <= first && first < to);
    if (link.throws.includes(first)) this.opener = "throw";
    else if (link.presses.some(({ tick }) => tick === first)) this.opener = "press";
  }

  /** The first tick of a throw may be a teleport, which is no part of the way. */
  private get start(): number {
    return this.opener && this.first + 1 < this.last ? this.first + 1 : this.first;
  }

  position(tick: number): Vector {
    const within = clamp(tick, this.opener === "throw" ? this.first + 1 : this.first, this.last);
    const [before, after] = [Math.floor, Math.ceil].map((round) => this.link.path[round(within)]) as [Vector, Vector];
    return plus(before, minus(after, before), within % 1);
  }

  velocity(tick: number): Vector {
    // A landing cuts the last tick short.
    const last = this.isFlight && this.start + 1 < this.last ? this.last - 1 : this.last;
    const middle = clamp(tick, this.start + 0.5, last - 0.5);
    return times(minus(this.position(middle + 0.5), this.position(middle - 0.5)), TICKS_PER_SECOND);
  }

  input(tick: number): TickInput {
    return this.link.inputs[Math.floor(clamp(tick, this.first, this.last - 1))] as TickInput;
  }

  /** The same, but for the tick of a press or a throw, which does not go on. */
  heldInput(tick: number): TickInput {
    return this.input(Math.max(tick, this.start));
  }

  /** The buttons that are down at any time between two ticks. A body stays crouched for longer than it asks to. */
  held(from: number, to: number): string[] {
    const inputs = Array.from({ length: Math.ceil(to - from) + 1 }, (_, later) => this.heldInput(from + later));
    const crouches = this.link.stretches?.filter(
      (own) => own.move === "crouch" && own.startTick <= to && from < own.endTick,
    );
    return [...new Set([...inputs.flatMap(({ buttons = [] }) => buttons), ...(crouches?.length ? ["crouch"] : [])])];
  }

  get end(): Vector {
    return this.position(this.last);
  }
}

export function legsOf(link: Link): Leg[] {
  const events = [...link.presses.map(({ tick }) => tick), ...link.throws];
  const cuts = [0, ...link.flights.flat(), ...holds(link).flat(), ...events, link.inputs.length];
  const ticks = [...new Set(cuts)].sort((a, b) => a - b);
  return ticks.slice(1).map((last, index) => new Leg(link, ticks[index] as number, last));
}
