// What a worker does for a sweep. Each worker of a pool holds the whole sweep, and is given seeds to run.
import { readAll } from "./blobs.js";
import type { Batch, Refused, Source, SweepOutcome } from "./protocol.js";
import { refused } from "./refusal.js";
import { FightSweep, PatrolSweep, summarise } from "./sweep.js";
import type { FightPlan, FightSample, Sample, Scenario, Summary, SweepPlan } from "./types.js";

export type BatchOf<Kind> = Omit<Batch, "samples"> & { samples: Kind[] };

let sweep: PatrolSweep | undefined;
let fights: FightSweep[] = [];

function batchOf<Kind>(first: number, seeds: number, samplesOf: (seed: number) => Kind[]): BatchOf<Kind> {
  const samples: Kind[] = [];
  for (let seed = first; seed < first + seeds; seed++) {
    try {
      samples.push(...samplesOf(seed));
    } catch (error) {
      return { samples, refusal: `Seed ${seed} cannot be run. ${refused(error).message}` };
    }
  }
  return { samples };
}

export const sweeping = {
  async planSweep(source: Source, plan: Partial<SweepPlan>): Promise<SweepOutcome> {
    try {
      const planned = new PatrolSweep(source.scenario, await readAll(source), plan);
      sweep?.free();
      sweep = planned;
      return { kind: "planned", plan: planned.plan };
    } catch (error) {
      return refused(error);
    }
  },

  sample: (first: number, seeds: number): Batch => batchOf(first, seeds, (seed) => sweep?.samples(seed) ?? []),

  /** Each seed is then run under every one of the plans. */
  async planFights(source: Source, plans: Partial<FightPlan>[]): Promise<Refused | { kind: "planned" }> {
    try {
      const files = await readAll(source);
      const planned = plans.map((plan) => new FightSweep(source.scenario, files, plan));
      fights.forEach((fight) => fight.free());
      fights = planned;
      return { kind: "planned" };
    } catch (error) {
      return refused(error);
    }
  },

  sampleFights: (first: number, seeds: number): BatchOf<FightSample> =>
    batchOf(first, seeds, (seed) => fights.flatMap((fight) => fight.samples(seed))),

  /** It runs nothing, and so needs no files. */
  scenarioOf(scenario: Scenario, plan: SweepPlan, sample: Sample): Refused | { kind: "varied"; scenario: Scenario } {
    try {
      const planned = new PatrolSweep(scenario, new Map(), plan);
      const varied = planned.scenario(sample);
      planned.free();
      return { kind: "varied", scenario: varied };
    } catch (error) {
      return refused(error);
    }
  },

  summarise: (columns: number[][]): (Summary | undefined)[] => columns.map(summarise),
};
