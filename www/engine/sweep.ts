import { summarise as summariseNumbers, WasmFightSweep, WasmSweep } from "../../build/wasm/wayleap.js";
import { checkedSeed } from "./limits.js";
import { refusing } from "./refusal.js";
import { withFiles } from "./scenario.js";
import type { FightPlan, FightSample, Files, Sample, Scenario, Summary, SweepPlan } from "./types.js";

/** A patrol's measures under several rules, over many seeds and a range of precisions or node counts. */
export class PatrolSweep {
  readonly #inner: WasmSweep;
  /** With its rules filled in, and each value once. */
  readonly plan: SweepPlan;

  /** Throws a `Refusal` if the scenario has no patrol, or cannot take a setting of the plan. */
  constructor(scenario: Scenario, files: Files = new Map(), plan: Partial<SweepPlan> = {}) {
    this.#inner = withFiles(scenario, files, (valid, needed) => {
      return refusing(() => new WasmSweep(valid, needed, JSON.stringify(plan)));
    });
    this.plan = this.#inner.plan() as SweepPlan;
  }

  /** One for each precision, node count and rule, with the rule changing fastest. They depend on no other seed. */
  samples(seed: number): Sample[] {
    return refusing(() => this.#inner.samples(checkedSeed(seed)) as Sample[]);
  }

  /** The scenario that a sample came from, with a pane for each rule. */
  scenario({ seed, precision, nodes }: { seed: number; precision?: number; nodes?: number }): Scenario {
    const count = this.plan.nodes.length > 0 ? nodes : undefined;
    return JSON.parse(refusing(() => this.#inner.scenario(checkedSeed(seed), precision, count))) as Scenario;
  }

  /** Releases the memory now. The sweep cannot be used afterwards. */
  free(): void {
    this.#inner.free();
  }
}

/** How a scenario's fighters shoot, over many seeds and a range of difficulties. */
export class FightSweep {
  readonly #inner: WasmFightSweep;

  /** Throws a `Refusal` if the scenario has no fighter. */
  constructor(scenario: Scenario, files: Files = new Map(), plan: Partial<FightPlan> = {}) {
    this.#inner = withFiles(scenario, files, (valid, needed) => {
      return refusing(() => new WasmFightSweep(valid, needed, JSON.stringify(plan)));
    });
  }

  /** One for each difficulty, pane and fighter, with the fighter changing fastest. They depend on no other seed. */
  samples(seed: number): FightSample[] {
    return refusing(() => this.#inner.samples(checkedSeed(seed)) as FightSample[]);
  }

  /** Releases the memory now. The sweep cannot be used afterwards. */
  free(): void {
    this.#inner.free();
  }
}

/** The mean with its 95% confidence interval, and the quartiles. Values that are absent or not finite are left out. */
export function summarise(values: readonly (number | null | undefined)[]): Summary | undefined {
  return (summariseNumbers(Float64Array.from(values, (value) => value ?? NaN)) as Summary | null) ?? undefined;
}
