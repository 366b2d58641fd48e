import { WasmAppraisal, WasmEnvironment, WasmTraining } from "../../build/wasm/wayleap.js";
import { checkedSeed } from "./limits.js";
import { Refusal, refusing } from "./refusal.js";
import { drawn, withFiles } from "./scenario.js";
import { inSlices, type SliceOptions } from "./simulation/slices.js";
import type { AppraisalOptions, BoutResult, Drawn, EnvironmentOptions, Files, Generation } from "./types.js";
import type { Scenario, Spaces, Tactics, Transition } from "./types.js";

/** The module would take 1.5 for 1, and NaN for 0. */
function checkedPlace(name: string, place: number): number {
  if (Number.isInteger(place) && place >= 0 && place < 2 ** 32) return place;
  throw new Refusal(`must be a whole number from 0, but is ${place}.`, name);
}

/** Trains a scenario's learners. Copies that share a generation's bouts, and each learn from all, stay the same. */
export class Training {
  readonly #inner: WasmTraining;

  /** A learner that has a policy goes on from it. Throws a `Refusal` if none has generations left. */
  constructor(scenario: Scenario, files: Files = new Map(), { seed = 0 }: { seed?: number } = {}) {
    checkedSeed(seed);
    this.#inner = withFiles(scenario, files, (valid, needed) => refusing(() => new WasmTraining(valid, needed, seed)));
  }

  /** How many the present generation has: 0 once the training is over. */
  get bouts(): number {
    return this.#inner.bouts();
  }

  fight(bout: number): BoutResult {
    return refusing(() => this.#inner.fight(checkedPlace("bout", bout)) as BoutResult);
  }

  /** Takes the results of all the bouts, in order, and breeds the next generation. Gives the one that fought them. */
  learn(results: BoutResult[]): Generation {
    return refusing(() => this.#inner.learn(JSON.stringify(results)) as Generation);
  }

  /** Fights and learns from a whole generation here. It gives nothing once the training is over. */
  advance(): Generation | undefined {
    const results = Array.from({ length: this.bouts }, (_, bout) => this.fight(bout));
    return results.length > 0 ? this.learn(results) : undefined;
  }

  /** With what has been learnt so far. A training of it, with the same seed, goes on as this one would. */
  scenario(): Scenario {
    return JSON.parse(refusing(() => this.#inner.scenario())) as Scenario;
  }

  /** Releases the memory now. The training cannot be used afterwards. */
  free(): void {
    this.#inner.free();
  }
}

/** What a learner found: its strength on seeds that it never trained on, its habits, and a tree that copies it. */
export async function appraise(
  scenario: Scenario,
  files: Files = new Map(),
  { onProgress, signal, ...options }: Partial<AppraisalOptions> & SliceOptions = {},
): Promise<Drawn<Tactics>> {
  const job = withFiles(scenario, files, (valid, needed) => {
    return refusing(() => new WasmAppraisal(valid, needed, JSON.stringify(options)));
  });
  await inSlices(job, { onProgress, signal });
  return drawn<Tactics>(job.finish())!;
}

/** A learner's bouts for a trainer of your own, after Gymnasium's conventions. */
export class Environment {
  readonly #inner: WasmEnvironment;
  readonly spaces: Spaces;

  /** The learner's `rewards`, `opponents`, `actions`, `conditions` and `bout` are the environment's. */
  constructor(scenario: Scenario, files: Files = new Map(), options: Partial<EnvironmentOptions> = {}) {
    this.#inner = withFiles(scenario, files, (valid, needed) => {
      return refusing(() => new WasmEnvironment(valid, needed, JSON.stringify(options)));
    });
    this.spaces = this.#inner.spaces() as Spaces;
  }

  /** Begins a bout. A seed also decides the bouts after it that are given none. */
  reset({ seed }: { seed?: number } = {}): [observation: number[], info: BoutResult] {
    const observation = refusing(() => this.#inner.reset(seed === undefined ? seed : checkedSeed(seed)));
    return [[...observation], { reward: 0, kills: 0, deaths: 0 }];
  }

  /** `action` has a place in each group of `spaces.actions`. */
  step(
    action: ArrayLike<number>,
  ): [observation: number[], reward: number, terminated: boolean, truncated: boolean, info: BoutResult] {
    const places = Uint32Array.from(action, (place, group) => checkedPlace(`action[${group}]`, place));
    const { observation, reward, terminated, truncated, info } = refusing(() => this.#inner.step(places) as Transition);
    return [observation, reward, terminated, truncated, info];
  }

  /** Releases the memory now. The environment cannot be used afterwards. */
  close(): void {
    this.#inner.free();
  }
}
