// The package's entry point, for Node.js and for bundlers.
import bytes from "../build/wasm/wayleap_bg.wasm?bytes";
import { lendWasm, startEngine } from "./engine/module.js";

await startEngine(bytes);
lendWasm();

export { fileHash, inspect } from "./engine/files.js";
export type { ReadFile } from "./engine/gathering.js";
export { LapSearch } from "./engine/lap.js";
export { appraise, Environment, Training } from "./engine/learning.js";
export { moves } from "./engine/moves.js";
export { loadFile, loadFiles } from "./engine/reading.js";
export { Refusal } from "./engine/refusal.js";
export { filesOf, linkTo, parseScenario, previewMesh, raceOf, scenarioFromLink } from "./engine/scenario.js";
export { Simulation } from "./engine/simulation.js";
export type { Listener } from "./engine/simulation/time.js";
export { FightSweep, PatrolSweep, summarise } from "./engine/sweep.js";
export { TICKS_PER_SECOND } from "./engine/types.js";
export type * from "./engine/types.js";
export { exportAs, type ExportOptions } from "./writers/exporting.js";
export type { ExportedFile, ExportFormat } from "./writers/formats.js";
