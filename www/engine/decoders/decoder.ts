// What every decoder is given, and gives.
import type { Model } from "../types.js";

export interface Encoded {
  url: string;
  bytes: Uint8Array;
  /** The files that a glTF names, by their urls. */
  buffers: ReadonlyMap<string, Uint8Array>;
  /** Which of an archive's maps to take. */
  map?: string;
  /** Whose entities to take from a Quake map. */
  gameType?: string;
}

/** Rejects with a `Refusal` that names the file. */
export type Decode = (file: Encoded) => Promise<Model>;
