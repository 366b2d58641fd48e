// What a worker does for a sweep. Each worker of a pool holds the whole sweep, and is given seeds to run.
import { readAll } from "./blobs.js";
import type { Batch, Refused, Source, SweepOutcome } from "./protocol.js";
import { refused } from "./refusal.js";
import { PatrolSweep, summarise } from "./sweep.js";
import type { Sample, Scenario, Summary, SweepPlan } from "./types.js";

let sweep: PatrolSweep | undefined;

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

  sample(first: number, seeds: number): Batch {
    const samples: Sample[] = [];
    for (let seed = first; seed < first + seeds; seed++) {
      try {
        samples.push(...(sweep?.samples(seed) ?? []));
      } catch (error) {
        return { samples, refusal: `Seed ${seed} cannot be run. ${refused(error).message}` };
      }
    }
    return { samples };
  },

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
