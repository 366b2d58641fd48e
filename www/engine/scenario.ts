import { WasmFiles, WasmScenario } from "../../build/wasm/wayleap.js";
import { jsonOf } from "./files.js";
import { paneScenarios } from "./patch.js";
import { refusing } from "./refusal.js";
import type { Drawing, Drawn, Files, MeshPreview, Scenario } from "./types.js";

function borrow<T>(open: () => WasmScenario, use: (scenario: WasmScenario) => T): T {
  const scenario = refusing(open);
  const result = use(scenario);
  scenario.free();
  return result;
}

function withScenario<T>(scenario: Scenario, use: (scenario: WasmScenario) => T): T {
  return borrow(() => WasmScenario.fromJson(JSON.stringify(scenario)), use);
}

/** @internal */
export function withFiles<T>(
  scenario: Scenario,
  files: Files,
  use: (scenario: WasmScenario, files: WasmFiles) => T,
): T {
  return withScenario(scenario, (valid) => {
    const needed = new WasmFiles();
    for (const url of valid.files()) {
      const file = files.get(url);
      if (file && "corners" in file) needed.insertModel(url, file.corners, file.hash, jsonOf(file));
      else if (file) needed.insert(url, file);
    }
    const result = use(valid, needed);
    needed.free();
    return result;
  });
}

const toDocument = (scenario: WasmScenario): Scenario => JSON.parse(scenario.toJson()) as Scenario;

/** Reads and validates a scenario's JSON. */
export function parseScenario(json: string): Scenario {
  return borrow(() => WasmScenario.fromJson(json), toDocument);
}

/** Reads a share link, or its fragment alone. */
export function scenarioFromLink(link: string): Scenario {
  return borrow(() => WasmScenario.fromLink(link), toDocument);
}

/** A share link: `base`, with the whole scenario as its fragment. */
export function linkTo(scenario: Scenario, base: string): string {
  return withScenario(scenario, (valid) => valid.toLink(base));
}

/** The `url` of each file that a simulation of the scenario needs. */
export function filesOf(scenario: Scenario): string[] {
  return withScenario(scenario, (valid) => valid.files());
}

/** @internal Which level it makes of the file at a url. */
export function choiceIn(scenario: Scenario, url: string): { map?: string; gameType?: string } {
  // A copy, since a program may have changed its scenario in place since the last call.
  const meshes = paneScenarios({ ...scenario }).map(({ level }) => level?.mesh);
  const mesh = meshes.find((mesh) => mesh?.url === url);
  return { map: mesh?.map ?? undefined, gameType: mesh?.gameType ?? undefined };
}

/** The same scenario with a pane for each method, shown as ghosts. A recording runs on as a pane of its own. */
export function raceOf(scenario: Scenario): Scenario {
  return withScenario(scenario, (valid) => borrow(() => valid.race(), toDocument));
}

/** @internal The first pane's level alone, which needs no bake. */
export function drawLevel(scenario: Scenario, files: Files): Drawing {
  return withFiles(scenario, files, (valid, needed) => refusing(() => valid.drawLevel(needed) as Drawing));
}

/** The first pane's mesh as its settings place it, with guesses at settings that would suit it better. */
export function previewMesh(scenario: Scenario, files: Files): Drawn<MeshPreview> | undefined {
  return withFiles(scenario, files, (valid, needed) => drawn<MeshPreview>(refusing(() => valid.previewMesh(needed))));
}

/** @internal */
export function drawn<T>(pair: unknown[] | undefined): Drawn<T> | undefined {
  return pair && { ...(pair[0] as T), drawing: pair[1] as Drawing };
}
