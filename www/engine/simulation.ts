import { WasmPreparation, type WasmSimulation } from "../../build/wasm/wayleap.js";
import { fileBody } from "./file-body.js";
import { refusing } from "./refusal.js";
import { withFiles } from "./scenario.js";
import { Readings } from "./simulation/readings.js";
import { inSlices, type SliceOptions } from "./simulation/slices.js";
import type { Body, Files, Scenario } from "./types.js";

export interface CreateOptions {
  /** From `saveBake`. Whatever in it was made for another level, body or release, or is damaged, is made again. */
  bake?: Uint8Array;
}

export interface PrepareOptions extends CreateOptions, SliceOptions {
  /** Its levels and navmeshes are reused where they still apply. The result is the same. A `bake` is used in its place. */
  earlier?: Simulation;
}

/** A scenario being run. The scenario and its files decide every tick, bit for bit, on every platform. */
export class Simulation extends Readings {
  /** @internal What the level's file puts under the scenario's body. */
  readonly fileBody: Body;

  private constructor(inner: WasmSimulation, ofFile: Body) {
    super(inner);
    this.fileBody = ofFile;
  }

  /** Bakes and plans in one go. Throws a `Refusal` if the input cannot be run. */
  static create(scenario: Scenario, files: Files = new Map(), { bake }: CreateOptions = {}): Simulation {
    return new Simulation(
      refusing(() => begin(scenario, files, bake).finish()),
      fileBody(scenario, files),
    );
  }

  /** Does the same in slices, leaving the event loop free between them. */
  static async prepare(
    scenario: Scenario,
    files: Files = new Map(),
    options: PrepareOptions = {},
  ): Promise<Simulation> {
    const { earlier, bake } = options;
    const preparation = begin(scenario, files, bake, earlier?.inner);
    await inSlices(preparation, options);
    return new Simulation(
      refusing(() => preparation.finish()),
      fileBody(scenario, files),
    );
  }

  /** The navmeshes and links as bytes, for the option `bake`. */
  saveBake(): Uint8Array {
    return this.inner.saveBake();
  }

  /** @internal True only if `drawInside` would give what it does for another. */
  isDrawnAs(other: Simulation, pane: number): boolean {
    return this.inner.isDrawnAs(other.inner, pane);
  }

  /** Whether every navmesh and all links came from the option `bake`. */
  get usedSavedBake(): boolean {
    return this.inner.usedSavedBake();
  }
}

function begin(scenario: Scenario, files: Files, bake?: Uint8Array, earlier?: WasmSimulation): WasmPreparation {
  if (bake !== undefined && !ArrayBuffer.isView(bake)) throw new TypeError("A saved bake is a Uint8Array.");
  return withFiles(scenario, files, (valid, needed) => {
    if (bake) return WasmPreparation.withBake(valid, needed, bake);
    return earlier ? WasmPreparation.after(earlier, valid, needed) : new WasmPreparation(valid, needed);
  });
}
