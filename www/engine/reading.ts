// Reads the files that a scenario names, and decodes those that the module does not read itself.
import type { Decode } from "./decoders/decoder.js";
import { gather, type ReadFile } from "./gathering.js";
import { decoderOf, type DecoderName } from "./kinds.js";
import { choiceIn, filesOf } from "./scenario.js";
import type { DecodedMesh, Files, Scenario } from "./types.js";

const DECODERS: Record<DecoderName, () => Promise<{ decode: Decode }>> = {
  gltf: () => import(/* webpackChunkName: "gltf" */ "./gltf/decode.js"),
  quake: () => import(/* webpackChunkName: "quake" */ "./decoders/quake.js"),
};

/**
 * One file, as `inspect` and `Files` take it. For a .gltf, `read` is also asked for its buffers.
 * `map` names the one to take from a .pk3 that has several, and `gameType` whose entities a Quake map has.
 */
export async function loadFile(
  url: string,
  read: ReadFile,
  map?: string,
  gameType?: string,
): Promise<Uint8Array | DecodedMesh> {
  const bytes = await read(url);
  const decoder = decoderOf(url, bytes);
  if (!decoder) return bytes;
  const { buffers, hash } = await gather(url, read, bytes);
  const { decode } = await DECODERS[decoder]();
  return { ...(await decode({ url, bytes, buffers, map, gameType })), hash };
}

/** Every file that a simulation of the scenario needs. Rejects with a `Refusal` if one cannot be decoded. */
export async function loadFiles(scenario: Scenario, read: ReadFile): Promise<Files> {
  const files = new Map<string, Uint8Array | DecodedMesh>();
  for (const url of filesOf(scenario)) {
    const { map, gameType } = choiceIn(scenario, url);
    files.set(url, await loadFile(url, read, map, gameType));
  }
  return files;
}
