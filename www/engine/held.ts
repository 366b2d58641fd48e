// The one simulation that a worker holds for the page. It can be handed to another worker, which makes it again.
import { changeTicks, withChanges } from "./changes.js";
import { hasCrowd } from "./crowds.js";
import { frameToward } from "./frames.js";
import { watch, watchedAgents } from "./minds.js";
import type { AuditItem, Frame } from "./protocol.js";
import { Simulation } from "./simulation.js";
import { startMeter } from "./tick-meter.js";
import { TICKS_PER_SECOND, type Files, type Scenario } from "./types.js";
import { markWitness } from "./witnesses.js";

/** The work that the page asks for only until it is done. Each does a slice, and says whether that was the last. */
const WORKS = {
  audit: (simulation: Simulation) => simulation.audit().done,
  lookAhead: (simulation: Simulation) => simulation.lookAhead(TICKS_PER_SECOND) !== undefined,
  explain: (simulation: Simulation) => simulation.explain().done,
};
type Work = keyof typeof WORKS;

/** Plain data, which outlasts a module that has stopped. */
export interface Holding {
  scenario: Scenario;
  files: Files;
  revision: number;
  witness?: AuditItem;
  tick: number;
  done: Set<Work>;
}

let holding: Holding | undefined;
let made: { simulation: Simulation; changes: number[][] } | undefined;

export interface Handed {
  holding?: Holding;
  watched: (number | undefined)[];
}

export const handOver = (): Handed => ({ holding, watched: watchedAgents() });

/** It is made again only if it is asked for, since the next call is often to load another. */
export function takeOver(handed?: Handed): void {
  holding = handed?.holding;
  watch(handed?.watched ?? []);
}

/** Without making it again. */
export const heldIfMade = (revision = holding?.revision): Simulation | undefined =>
  revision === holding?.revision ? made?.simulation : undefined;

export function hold(simulation: Simulation, own: Holding): void {
  made?.simulation.free();
  [holding, made] = [own, { simulation, changes: changeTicks(own.scenario) }];
  if (hasCrowd(own.scenario)) startMeter(simulation);
}

export function held(): Simulation | undefined {
  if (made || !holding) return made?.simulation;
  const simulation = Simulation.create(holding.scenario, holding.files);
  hold(simulation, holding);
  for (const work of holding.done) while (!WORKS[work](simulation));
  // A crowd catches up frame by frame.
  if (!hasCrowd(holding.scenario)) simulation.seek(holding.tick);
  return simulation;
}

export const heldAt = (revision: number): Simulation | undefined =>
  holding?.revision === revision ? held() : undefined;

export function noteDone(work: Work, isDone = false): void {
  if (isDone) holding?.done.add(work);
}

export function frameOf(simulation: Simulation, tick: number, known: number[], looksBack?: boolean): Frame {
  const frame = withChanges(frameToward(simulation, tick, looksBack), simulation, made?.changes ?? [], known);
  if (holding?.witness) markWitness(frame, holding.witness);
  if (holding) holding.tick = frame.tick;
  return frame;
}
