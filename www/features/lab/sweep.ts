// Runs a range of seeds in workers of its own. Samples are kept in the seeds' order, whichever worker ran them.
import { computed, signal } from "@preact/signals";
import { EngineClient, poolSize } from "../../engine/client.js";
import { essenceOf } from "../../engine/essence.js";
import type { Source } from "../../engine/protocol.js";
import type { Provenance } from "../../engine/provenance.js";
import type { Batch, Plan } from "../../engine/sweeping.js";
import type { FightSample, Sample } from "../../engine/types.js";

/** Milliseconds that a batch of seeds should take: long beside a message, and short to the eye. */
const BATCH_TIME = 80;
/** Milliseconds between two redrawings of the charts while samples come in. */
const REFRESH = 250;
/** A redrawing takes in every sample, so it also waits until they have grown by this factor. */
const GROWTH = 1.15;

export interface Order<Planned extends Plan = Plan> {
  plan: Planned;
  first: number;
  seeds: number;
}

export class Sweep<Kind extends Sample | FightSample = Sample | FightSample, Planned extends Plan = Plan> {
  /** It follows the workers by a moment, and is whole once they stop. */
  readonly samples = signal<Kind[]>([]);
  /** How many seeds are in `samples`. They are always the first of the range. */
  readonly done = computed(() => this.#seedsIn(this.samples.value));
  /** How many seeds have been run, which is never behind. */
  readonly progress = signal(0);
  readonly isRunning = computed(() => this.#workers.value.length > 0);
  /** Why it was refused, or stopped by itself. */
  readonly fault = signal<string>();
  provenance: Provenance = {};
  readonly #workers = signal<EngineClient[]>([]);
  readonly #taken: Kind[] = [];

  constructor(
    readonly source: Source,
    readonly order: Order<Planned>,
  ) {}

  /** Whether this scenario and this order would give the same samples. */
  isOf({ scenario, files }: Source, order: Order<Planned>): boolean {
    const { plan } = order;
    const pane = "pane" in plan ? plan.pane : undefined;
    return (
      JSON.stringify(order) === JSON.stringify(this.order) &&
      essenceOf(scenario, pane) === essenceOf(this.source.scenario, pane) &&
      [...files].every(([url, file]) => (this.source.files.get(url) ?? file) === file)
    );
  }

  /** Runs the seeds that are left. */
  async run({ isAsked }: { isAsked: boolean }): Promise<void> {
    this.stop();
    const { plan, first, seeds } = this.order;
    const source = { scenario: this.source.scenario, files: this.source.files };
    let [given, inTurn] = [this.progress.peek(), Promise.resolve()];
    const workers = Array.from({ length: Math.min(poolSize(isAsked), seeds - given) }, () => new EngineClient());
    const isOn = (): boolean => this.#workers.peek() === workers;
    const work = async (worker: EngineClient): Promise<void> => {
      worker.onCrash = ({ message }) => this.stop(`A worker stopped with a fault: ${message}`);
      const outcome = await worker.call(async (engine) => engine.planSweep(source, plan));
      if (!outcome) return;
      if (outcome.kind === "refused") return this.stop(outcome.message);
      this.provenance = outcome.provenance;
      for (let size = 1; isOn() && given < seeds;) {
        const [from, count, began] = [first + given, Math.min(size, seeds - given), performance.now()];
        given += count;
        const coming = worker.call((engine) => engine.sample(from, count));
        inTurn = inTurn.then(() => coming).then((batch) => void (batch && isOn() && this.#take(batch)));
        await coming;
        size = Math.min(Math.ceil((count * BATCH_TIME) / (performance.now() - began)), 2 * count);
      }
    };
    this.#workers.value = workers;
    const refreshing = setInterval(() => this.#publish(GROWTH), REFRESH);
    await Promise.all(workers.map(work));
    clearInterval(refreshing);
  }

  /** Keeps what is in. */
  stop(fault?: string): void {
    this.#workers.peek().forEach((worker) => worker.close());
    this.#workers.value = [];
    this.fault.value = fault;
    this.#publish();
  }

  #seedsIn(samples: Kind[]): number {
    const { first } = this.order;
    return (samples.at(-1)?.seed ?? first - 1) + 1 - first;
  }

  #take({ samples, refusal }: Batch): void {
    for (const sample of samples) this.#taken.push(sample as Kind);
    this.progress.value = this.#seedsIn(this.#taken);
    if (refusal !== undefined || this.progress.value === this.order.seeds) this.stop(refusal);
  }

  #publish(growth = 1): void {
    if (this.#taken.length > growth * this.samples.peek().length) this.samples.value = [...this.#taken];
  }
}
