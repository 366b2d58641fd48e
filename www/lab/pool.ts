// Runs a range of seeds in workers of their own. Samples are handed on in the seeds' order, whichever worker ran them.
import { EngineClient } from "../engine/client.js";
import type { Batch, Source } from "../engine/protocol.js";
import type { Sample, SweepPlan } from "../engine/types.js";

/** Each bakes the level for itself, and so costs memory. */
const MOST_WORKERS = 12;
/** Milliseconds that a batch of seeds should take: long beside a message, and short to the eye. */
const BATCH_TIME = 80;

export interface Order {
  source: Source;
  plan: SweepPlan;
  first: number;
  seeds: number;
}

interface Listener {
  onSamples(samples: Sample[]): void;
  /** Called once, unless the pool is closed first. */
  onEnd(fault?: string): void;
}

/** One core is left to playback, where there are more than two. */
function poolSize(seeds: number): number {
  const cores = navigator.hardwareConcurrency || 2;
  return Math.min(cores > 2 ? cores - 1 : cores, MOST_WORKERS, seeds);
}

export class Pool {
  readonly #order: Order;
  readonly #listener: Listener;
  readonly #workers: EngineClient[];
  /** Batches that finished ahead of an earlier one, by the offset of their first seed. */
  readonly #early = new Map<number, Batch & { seeds: number }>();
  #given = 0;
  #delivered = 0;
  #isOpen = true;

  constructor(order: Order, listener: Listener) {
    [this.#order, this.#listener] = [order, listener];
    this.#workers = Array.from({ length: poolSize(order.seeds) }, () => new EngineClient());
    for (const worker of this.#workers) {
      worker.onCrash = ({ message }) => this.#end(`A worker stopped with a fault: ${message}`);
      void this.#work(worker);
    }
  }

  close(): void {
    this.#isOpen = false;
    this.#workers.forEach((worker) => worker.close());
  }

  async #work(worker: EngineClient): Promise<void> {
    const { source, plan, first, seeds: total } = this.#order;
    const outcome = await worker.call(async (engine) => engine.planSweep(source, plan));
    if (outcome?.kind === "refused") return this.#end(outcome.message);
    for (let size = 1; this.#isOpen && this.#given < total;) {
      const [offset, seeds, began] = [this.#given, Math.min(size, total - this.#given), performance.now()];
      this.#given += seeds;
      const batch = await worker.call((engine) => engine.sample(first + offset, seeds));
      if (!batch) return;
      size = Math.min(Math.ceil((seeds * BATCH_TIME) / (performance.now() - began)), 2 * seeds);
      this.#early.set(offset, { ...batch, seeds });
      this.#deliver();
    }
  }

  #deliver(): void {
    for (let batch; this.#isOpen && (batch = this.#early.get(this.#delivered));) {
      this.#early.delete(this.#delivered);
      this.#delivered += batch.seeds;
      this.#listener.onSamples(batch.samples);
      if (batch.refusal !== undefined || this.#delivered === this.#order.seeds) this.#end(batch.refusal);
    }
  }

  #end(fault?: string): void {
    if (!this.#isOpen) return;
    this.close();
    this.#listener.onEnd(fault);
  }
}
