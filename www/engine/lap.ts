import { WasmLapSearch } from "../../build/wasm/wayleap.js";
import { refusing } from "./refusal.js";
import { withFiles } from "./scenario.js";
import type { Drawing, Files, LapPlan, LapReport, Progress, Scenario } from "./types.js";

/** Improves a course's planned run against the mover. It may be left at any slice, with the best lap so far. */
export class LapSearch {
  readonly #inner: WasmLapSearch;

  /** Throws a `Refusal` if the pane has no course, or the scenario no room for the lap's pane. */
  constructor(scenario: Scenario, files: Files = new Map(), plan: Partial<LapPlan> = {}) {
    // JSON would write it as null, which stands for the default.
    const text = JSON.stringify(plan, (_, value: unknown) =>
      typeof value === "number" && !Number.isFinite(value) ? String(value) : value,
    );
    this.#inner = withFiles(scenario, files, (valid, needed) => refusing(() => new WasmLapSearch(valid, needed, text)));
  }

  /** Does one slice of work. Throws a `Refusal` if the planned run does not reach every checkpoint. */
  advance(): Progress {
    return refusing(() => this.#inner.advance() as Progress);
  }

  /** This and the next two give `undefined` until the planned run has been made. */
  report(): LapReport | undefined {
    return (this.#inner.report() as LapReport | null) ?? undefined;
  }

  /** The way that the planned run takes, under `lap.planned`, and the best lap's, under `lap.best`. */
  draw(): Drawing | undefined {
    return this.#inner.draw() as Drawing | undefined;
  }

  /** The scenario with the best lap so far as a pane, in the place of any earlier one. */
  scenario(): Scenario | undefined {
    const text = refusing(() => this.#inner.scenario());
    return text === undefined ? undefined : (JSON.parse(text) as Scenario);
  }

  /** Releases the memory now. The search cannot be used afterwards. */
  free(): void {
    this.#inner.free();
  }
}
