// The shapes of a draft's solids and flights, as the engine has them. They need no bake, and no valid scenario.
import instantiate, * as module from "../../build/wasm/second.js";
import { fetchModule } from "./download.js";
import { refusing } from "./refusal.js";
import type { LevelSettings, Pad, Vector } from "./types.js";

// The page's first instance may be of a lean engine. Whatever edits a level waits here for the whole one.
await instantiate({ module_or_path: await fetchModule() });

export interface Flight {
  points: Vector[];
  apex: Vector;
  landing: Vector;
}

const packed = (point: Vector): Float64Array => Float64Array.from(point);

function withSolids<T>(list: keyof LevelSettings, entries: object[], read: (solids: module.WasmSolids) => T): T {
  const solids = new module.WasmSolids(list, JSON.stringify(entries));
  const result = read(solids);
  solids.free();
  return result;
}

/** Of the entries of one of a level's lists. `owners` has the index of each triangle's entry. */
export const facesOf = (
  entries: object[],
  list: keyof LevelSettings,
): { triangles: Float32Array; owners: Uint32Array } =>
  withSolids(list, entries, (solids) => ({ triangles: solids.faces(), owners: solids.owners() }));

/** As a layer's lines. */
export const edgesOf = (entry: object, list: keyof LevelSettings): Float32Array =>
  withSolids(list, [entry], (solids) => solids.edges());

/** What is drawn of a level that has loaded, besides its own boxes, ramps and stairs. */
export const withoutSolids = (drawn: Float32Array, level: LevelSettings): Float32Array =>
  refusing(() => module.withoutSolids(drawn, JSON.stringify(level)));

/** With nothing in the way, until it comes down at a height. */
export const flightDownTo = (height: number, { at, launch }: Pad, gravity: number): Flight =>
  module.flightDownTo(height, packed(at), packed(launch), gravity) as Flight;

/** The launch that comes down on a target, over an apex of about that height. */
export const launchTo = (target: Vector, from: Vector, apex: number, gravity: number): Vector =>
  module.launchTo(packed(target), packed(from), apex, gravity) as Vector;
