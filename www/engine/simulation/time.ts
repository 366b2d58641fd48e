import type { Event, EventKind, Progress } from "../types.js";
import { Handle } from "./handle.js";
import { wholeTicks } from "./numbers.js";

export type Listener = (event: Event & { pane: number }) => void;

/** Moves in time, and tells of what happens on the way. */
export abstract class Time extends Handle {
  readonly #listening = new Set<{ kind: EventKind; listener: Listener }>();

  get tick(): number {
    return this.inner.tick();
  }

  /** Whether every task has ended and no agent has anywhere to go, or the scenario's `duration` is up. */
  get finished(): boolean {
    return this.inner.finished();
  }

  /** The last tick that has been simulated. */
  get horizon(): number {
    return this.inner.horizon();
  }

  /** Advances by this many ticks, as `seek` does. */
  step(ticks = 1): void {
    this.seek(this.tick + ticks);
  }

  /**
   * Goes to a tick, backward or forward, or to the end if that comes first. A level that has no task, or that has been
   * given a command, is a game's: its time goes on when it is finished, unless the tick is `Infinity`.
   */
  seek(tick: number): void {
    this.announcing(() => this.inner.seek(wholeTicks(tick)));
  }

  /** Goes to the end, and explains every unreachable checkpoint. */
  runToEnd(): void {
    this.seek(Infinity);
    while (!this.explain().done);
  }

  /** Simulates this many more ticks of the future without leaving the present one. Returns the last tick, once known. */
  lookAhead(ticks: number): number | undefined {
    return this.inner.lookAhead(wholeTicks(ticks));
  }

  /**
   * Does one slice of the work of explaining the checkpoints that are unreachable, as far as the run has been simulated.
   * Reports give each explanation once it is complete.
   */
  explain(): Progress {
    return this.inner.explain() as Progress;
  }

  /** Arrivals and lost routes from one tick to another, both included, as far as the run has been simulated. */
  events(from = 0, to = Infinity, pane = 0): Event[] {
    return this.inner.events(this.pane(pane), wholeTicks(from), wholeTicks(to)) as Event[];
  }

  /**
   * After each move forward, calls `listener` with each such event of the ticks that were passed. It may give commands,
   * which act from the tick that has been reached. Returns a function that stops it.
   */
  on(kind: EventKind, listener: Listener): () => void {
    if (kind !== "arrived" && kind !== "lost")
      throw new RangeError(`There is no event "${String(kind)}": use arrived, lost.`);
    const entry = { kind, listener };
    this.#listening.add(entry);
    return () => void this.#listening.delete(entry);
  }

  /** @internal */
  protected get isListenedTo(): boolean {
    return this.#listening.size > 0;
  }

  /** @internal */
  protected announcing<T>(move: () => T): T {
    if (!this.isListenedTo) return move();
    const [before, result] = [this.tick, move()];
    const inPane = (_: unknown, pane: number) =>
      this.events(before + 1, this.tick, pane).map((event) => ({ ...event, pane }));
    const events = Array.from({ length: this.paneCount }, inPane).flat();
    // A copy, so that a listener that is added meanwhile hears only of later ticks.
    const entries = [...this.#listening];
    for (const event of events.sort((a, b) => a.tick - b.tick))
      for (const entry of entries) if (entry.kind === event.kind && this.#listening.has(entry)) entry.listener(event);
    return result;
  }
}
