import { unpacked } from "../agents.js";
import { drawn } from "../scenario.js";
import type {
  AgentState,
  Decision,
  Drawing,
  Drawn,
  Frontier,
  Mind,
  Progress,
  Report,
  Study,
  TickTimes,
} from "../types.js";
import { wholeId, wholeTicks } from "./numbers.js";
import { Reviews } from "./reviews.js";

/** What can be read and measured of a run, which none of it affects. */
export abstract class Readings extends Reviews {
  get stateHash(): string {
    return this.inner.stateHash();
  }

  /** The run so far. */
  report(): Report {
    return this.inner.report() as Report;
  }

  /** The run as far as it has been looked ahead. */
  outlook(): Report {
    return this.inner.outlook() as Report;
  }

  /** Those that have a task, then those that were spawned, and then a crowd's. */
  agents(pane = 0): AgentState[] {
    return unpacked(this.packedAgents(pane));
  }

  /** @internal */
  packedAgents(pane: number): Float64Array {
    return this.inner.agents(this.pane(pane));
  }

  /** What moves, as it is now: routes, trails, nodes, checkpoints, and where the explained ones break. */
  drawFrame(pane = 0): Drawing {
    return this.inner.drawFrame(this.pane(pane)) as Drawing;
  }

  /** The height of the first thing over agent 0, if anything is. */
  ceiling(pane = 0): number | undefined {
    return this.inner.ceiling(this.pane(pane));
  }

  /** Does one slice of the work of measuring the patrols over their whole run, whatever the present tick. */
  measure(): Progress {
    return this.inner.measure() as Progress;
  }

  /** A pane's measures and heat maps, once `measure` is done, unless it has no patrol. */
  study(pane = 0): Drawn<Study> | undefined {
    return drawn<Study>(this.inner.study(this.pane(pane)));
  }

  /** A fighter's decider and blackboard, as they are now. */
  mind(agent = 0, pane = 0): Mind | undefined {
    return (this.inner.mind(this.pane(pane), wholeId(agent, "agent")) as Mind | null) ?? undefined;
  }

  /** What a pane's fighters decided from one tick to another, both included, as far as the run has been simulated. */
  decisions(from = 0, to = Infinity, pane = 0): Decision[] {
    return this.inner.decisions(this.pane(pane), wholeTicks(from), wholeTicks(to)) as Decision[];
  }

  /** A path's search as it stands: its open set, with the costs. */
  frontier(agent = 0, pane = 0): Frontier | undefined {
    return (this.inner.frontier(this.pane(pane), wholeId(agent, "agent")) as Frontier | null) ?? undefined;
  }

  /**
   * Does a part of a path's or a course's work again, so many times, for the caller to time.
   * A course's query is the planning of every leg that has been simulated.
   */
  repeat(stage: "floor" | "build" | "query", times = 1, agent = 0, pane = 0): void {
    this.inner.repeat(this.pane(pane), wholeId(agent, "agent"), stage, wholeTicks(times));
  }

  /** From now on, each stage of a tick is timed. */
  timeTicks(): void {
    this.inner.timeTicks();
  }

  /** The ticks that a pane has simulated since this was last asked, and the milliseconds that each stage took in all. */
  takeTickTimes(pane = 0): TickTimes {
    return this.inner.takeTickTimes(this.pane(pane)) as TickTimes;
  }
}
