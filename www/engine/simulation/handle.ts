// `Simulation` is built up a job at a time: this handle, then time, commands, navigation, audits, reviews and readings.
import type { WasmSimulation } from "../../../build/wasm/wayleap.js";

/** Holds a simulation that lives in the module. */
export abstract class Handle {
  /** @internal */
  protected readonly inner: WasmSimulation;
  /** At least 1: a scenario with no `panes` is a single pane. */
  readonly paneCount: number;

  /** @internal */
  protected constructor(inner: WasmSimulation) {
    this.inner = inner;
    this.paneCount = inner.paneCount();
  }

  /** Releases the memory now, without waiting for the garbage collector. The simulation cannot be used afterwards. */
  free(): void {
    this.inner.free();
  }

  /** @internal */
  protected pane(pane: number): number {
    if (Number.isInteger(pane) && pane >= 0 && pane < this.paneCount) return pane;
    throw new RangeError(`There is no pane ${pane}: the scenario has ${this.paneCount}.`);
  }
}
