import { refusing } from "../refusal.js";
import type { BoxSettings, Command, Control, Recording, Scenario, Spawn, Vector, Whose } from "../types.js";
import { packedControl } from "./controls.js";
import { agentId, wholeId, wholeTicks } from "./numbers.js";
import { Time } from "./time.js";

/**
 * What a game or a person does to a run. Each command acts from the present tick on, and drops any that were given on
 * later ticks. One that does not apply throws a `Refusal`, and changes nothing.
 */
export abstract class Commands extends Time {
  /** Adds an agent, and gives its id. A body or a method that is new to the pane is baked for first. */
  spawn(spawn: Spawn, pane = 0): number {
    return this.#command({ spawn }, pane);
  }

  /** Sends an agent that was spawned to the floor at a point, or else to touch the point. Returns whether it has a route. */
  setGoal(id: number, at: Vector, pane = 0): boolean {
    return refusing(() => this.inner.setGoal(this.pane(pane), wholeId(id, "agent"), at[0], at[1], at[2]));
  }

  /** Takes away an agent that was spawned. */
  remove(id: number, pane = 0): void {
    this.#command({ remove: { id: wholeId(id, "agent") } }, pane);
  }

  /** Gives its id. Those of `level.boxes` are their places in that list. */
  addBox(box: BoxSettings, pane = 0): number {
    return this.#command({ addBox: box }, pane);
  }

  moveBox(id: number, box: BoxSettings, pane = 0): void {
    this.#command({ moveBox: { id: wholeId(id, "box"), box } }, pane);
  }

  removeBox(id: number, pane = 0): void {
    this.#command({ removeBox: { id: wholeId(id, "box") } }, pane);
  }

  /** Switches a link off, or on again: for one agent, as `link` numbers that agent's links, or else for all. */
  setLinkOpen(index: number, open: boolean, { agent, pane = 0 }: Whose = {}): void {
    refusing(() => this.inner.setLinkOpen(this.pane(pane), wholeId(index, "link"), open, agentId(agent)));
  }

  /**
   * Holds `control` for this many ticks, as the pane's first runner or fighter that has a `recording`. Whatever was
   * recorded after the present tick is lost; if the recording ends before it, the simulation goes back to there.
   * Returns whether that person has more to play.
   */
  record(control: Control, ticks = 1, pane = 0): boolean {
    const [packed, count] = [packedControl(control), wholeTicks(ticks)];
    const play = (ticks: number): boolean => refusing(() => this.inner.record(this.pane(pane), ...packed, ticks));
    // Going back first, so that the ticks that are then passed are known.
    if (this.isListenedTo) play(0);
    return this.announcing(() => play(count));
  }

  /**
   * That person's inputs up to the present tick, or agent 0's if nobody plays, with their hash. As the task's
   * `recording`, they replay the run.
   */
  recording(pane = 0): Recording | undefined {
    return (this.inner.recording(this.pane(pane)) as Recording | null) ?? undefined;
  }

  /** The scenario with the commands in it, and whatever a person has played. It gives this very run. */
  scenario(): Scenario {
    return JSON.parse(refusing(() => this.inner.scenario())) as Scenario;
  }

  /** A scenario in which one runner does exactly what an agent has done so far, from a recording. */
  replay(agent = 0, pane = 0): Scenario {
    return JSON.parse(refusing(() => this.inner.replay(this.pane(pane), wholeId(agent, "agent")))) as Scenario;
  }

  #command(command: Command, pane: number): number {
    return refusing(() => this.inner.command(this.pane(pane), JSON.stringify(command)));
  }
}
