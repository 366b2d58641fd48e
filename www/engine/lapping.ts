// What a worker does for the search for a record lap. It holds one search, and nothing else.
import { readAll } from "./blobs.js";
import { LapSearch } from "./lap.js";
import type { Refused, Source } from "./protocol.js";
import { refused } from "./refusal.js";
import type { Drawing, LapPlan, LapReport, Progress, Scenario } from "./types.js";

/** Milliseconds of work for each answer: long beside a message, and short to the eye. */
const SPELL = 200;

export interface BestLap {
  report: LapReport;
  drawing?: Drawing;
  /** The one that was searched, with the lap as a pane. */
  scenario?: Scenario;
}

export interface LapNews extends Progress {
  kind: "lapping";
  /** Only if a pass has ended since the last news. */
  best?: BestLap;
}

let search: LapSearch | undefined;
let toldSteps: number | undefined;

function work(search: LapSearch): LapNews {
  const end = performance.now() + SPELL;
  let progress = search.advance();
  while (!progress.done && performance.now() < end) progress = search.advance();
  const report = search.report();
  const isNew = report && report.steps !== toldSteps;
  toldSteps = report?.steps;
  const best = isNew ? { report, drawing: search.draw(), scenario: search.scenario() } : undefined;
  return { kind: "lapping", ...progress, best };
}

export const lapping = {
  /** The first call begins the search, and each takes it further. */
  async improveLap(source: Source, plan: Partial<LapPlan>): Promise<LapNews | Refused> {
    try {
      return work((search ??= new LapSearch(source.scenario, await readAll(source), plan)));
    } catch (error) {
      return refused(error);
    }
  },
};
