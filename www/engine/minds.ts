// Reads the deciders that the debugger watches, as part of a frame, and their log.
import type { Watched } from "./protocol.js";
import type { Simulation } from "./simulation.js";
import type { Decision } from "./types.js";

/** By pane, the agent that is watched. */
let agents: (number | undefined)[] = [];

export const watchedAgents = (): (number | undefined)[] => agents;

export function watch(wanted: (number | undefined)[]): void {
  agents = wanted;
}

/**
 * Goes to a tick, and reads each pane's watched fighter there. It goes by way of the tick before, so that what counts as
 * changed does not depend on which frames were shown.
 */
export function seekWatching(simulation: Simulation, tick: number, looksBack: boolean): (Watched | undefined)[] {
  const watched = agents.slice(0, simulation.paneCount);
  const read = () => watched.map((agent, pane) => (agent === undefined ? undefined : simulation.mind(agent, pane)));
  const hasBefore = looksBack && tick > 0 && watched.length > 0;
  if (hasBefore) simulation.seek(tick - 1);
  const before = hasBefore ? read() : [];
  simulation.seek(tick);
  return read().map((mind, pane) => mind && { ...mind, agent: watched[pane] ?? 0, before: before[pane]?.blackboard });
}

export const decisionsOf = (simulation: Simulation, from: number, to: number): Decision[][] =>
  Array.from({ length: simulation.paneCount }, (_, pane) => simulation.decisions(from, to, pane));
