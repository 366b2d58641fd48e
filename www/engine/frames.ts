// Reads a simulation into the plain data that the page draws.
import { parted } from "./agents.js";
import { fileHash } from "./files.js";
import { seekWatching } from "./minds.js";
import type { AuditItem, AuditSlice, Frame, Horizon, Measured, Outlook, PaneFrame, StaticLayers } from "./protocol.js";
import type { Simulation } from "./simulation.js";
import { isMetered, readMeter } from "./tick-meter.js";
import { TICKS_PER_SECOND, type Drawing, type PaneReport, type Progress } from "./types.js";

/** Milliseconds that a request may spend simulating, so that the next one is heard soon. */
const SEEK_BUDGET = 40;
const LOOK_AHEAD_BUDGET = 4;
const PLAYING_BUDGET = 12;
/** A crowd that is behind is given so many times as long as the page took to ask again, but keeps some frames coming. */
const [CATCHING_UP, CATCHING_UP_BUDGET] = [5, 80];
/** It is given at least as long as the page took, up to this. */
const SLOW_PAGE_BUDGET = 250;
const EXPLAIN_BUDGET = 12;
const TICKS_AT_ONCE = 10;

const buffersOf = (drawing: Drawing): Float32Array[] =>
  Object.values(drawing).flatMap(({ points, lines, triangles }) => [points, lines, triangles]);

export const transferables = (parts: Pick<PaneFrame, "drawing" | "crowd" | "world">[]): Transferable[] =>
  parts.flatMap(({ drawing, crowd, world }) =>
    [...buffersOf(drawing), ...buffersOf(world?.drawing ?? {}), ...(crowd ? [crowd] : [])].map(
      ({ buffer }) => buffer as ArrayBuffer,
    ),
  );

export function keyed(drawing: Drawing): StaticLayers {
  const hashes = buffersOf(drawing).map(({ buffer }) => fileHash(new Uint8Array(buffer)));
  return { key: hashes.join(""), drawing };
}

/** A pane that surely looks as it did in the simulation that the page has `shown` is not drawn again. */
export const worldsOf = (simulation: Simulation, shown?: Simulation): (StaticLayers | undefined)[] =>
  Array.from({ length: simulation.paneCount }, (_, pane) =>
    shown && simulation.isDrawnAs(shown, pane) ? undefined : keyed(simulation.drawInside(pane)),
  );

/** Simulates ahead until `tick` is covered, the run ends or the time is spent. */
function extend(simulation: Simulation, tick: number, budget: number): Horizon {
  const deadline = performance.now() + budget;
  let isEnd = false;
  while (!isEnd && simulation.horizon < tick && performance.now() < deadline) {
    isEnd = simulation.lookAhead(TICKS_AT_ONCE) !== undefined;
  }
  return { tick: simulation.horizon, isEnd };
}

let workedAt = 0;

/** For a crowd, whose ticks are too dear to simulate both ahead and again for show. Gives the tick that it got to. */
function stepToward(simulation: Simulation, tick: number): number {
  const known = Math.min(tick, simulation.horizon);
  if (known < simulation.tick || known > simulation.tick + TICKS_PER_SECOND) simulation.seek(known);
  const least = tick > simulation.tick + TICKS_PER_SECOND ? SEEK_BUDGET : PLAYING_BUDGET;
  const waited = performance.now() - workedAt;
  const earned = Math.max(waited, Math.min(CATCHING_UP * waited, CATCHING_UP_BUDGET));
  const deadline = performance.now() + Math.min(Math.max(earned, least), SLOW_PAGE_BUDGET);
  while (simulation.tick < tick && !simulation.finished && performance.now() < deadline) simulation.step();
  workedAt = performance.now();
  return simulation.tick;
}

/** A page that is slow to draw asks seldom, so each answer may then take longer. */
function betweenFrames<T>(work: (budget: number) => T): T {
  const result = work(Math.min(Math.max((performance.now() - workedAt) / 2, LOOK_AHEAD_BUDGET), SEEK_BUDGET));
  workedAt = performance.now();
  return result;
}

export const lookAhead = (simulation: Simulation): Horizon =>
  betweenFrames((budget) => extend(simulation, Infinity, budget));

function sliced(slice: () => Progress, budget: number): Progress {
  const deadline = performance.now() + budget;
  let progress = slice();
  while (!progress.done && performance.now() < deadline) progress = slice();
  return progress;
}

/** The first slice is a long one, since the page is then busy with its first picture. */
let hasAudited = false;

/** Works for a moment on the audit, or on the fix for one of its findings. */
export function audit(simulation: Simulation, finding?: AuditItem): AuditSlice {
  const slice = (): Progress => (finding ? simulation.mend(finding.id, finding.pane) : simulation.audit());
  const budget = hasAudited ? SEEK_BUDGET : SLOW_PAGE_BUDGET;
  hasAudited = true;
  return { ...sliced(slice, budget), report: simulation.auditReport() };
}

/** Works on the patrols' measures for a moment. */
export function measure(simulation: Simulation): Measured {
  return betweenFrames((budget) => {
    const progress = sliced(() => simulation.measure(), budget);
    if (!progress.done) return progress;
    return { ...progress, panes: Array.from({ length: simulation.paneCount }, (_, pane) => simulation.study(pane)) };
  });
}

const firstPath = ({ agents }: PaneReport): number => agents?.findIndex(({ path }) => path) ?? 0;

/** The frame at `tick`, or an earlier one when that is far beyond what has been simulated. */
export function frameToward(simulation: Simulation, tick: number, looksBack = true): Frame {
  const hasCrowd = isMetered(simulation);
  const reached = hasCrowd ? stepToward(simulation, tick) : Math.min(tick, extend(simulation, tick, SEEK_BUDGET).tick);
  const minds = seekWatching(simulation, reached, looksBack && !hasCrowd);
  const [report, times] = [simulation.report(), readMeter(simulation)];
  const panes = (report.panes ?? [report]).map((paneReport, pane) => ({
    ...parted(simulation.packedAgents(pane), paneReport.crowd?.count),
    times: times[pane],
    drawing: simulation.drawFrame(pane),
    report: paneReport,
    ceiling: simulation.ceiling(pane),
    mind: minds[pane],
    frontier: paneReport.path?.phase === "search" ? simulation.frontier(firstPath(paneReport), pane) : undefined,
  }));
  return { tick: report.tick, finished: report.finished, stateHash: report.stateHash, panes };
}

function reportsAtEnd(simulation: Simulation): PaneReport[] {
  const report = simulation.outlook();
  return report.panes ?? [report];
}

const explainedLegs = (panes: PaneReport[]): number =>
  panes
    .flatMap((pane) => pane.agents ?? [pane])
    .flatMap(({ course }) => course?.legs ?? [])
    .filter(({ reason }) => reason).length;

/** Works on the explanations for a moment. The run must have been looked ahead to its end. */
export function explain(simulation: Simulation): Outlook {
  const known = explainedLegs(reportsAtEnd(simulation));
  const progress = sliced(() => simulation.explain(), EXPLAIN_BUDGET);
  const panes = reportsAtEnd(simulation);
  return { ...progress, panes, hasNews: explainedLegs(panes) > known };
}
