import * as wasm from "../../build/wasm/wayleap.js";
import { refusing } from "./refusal.js";
import type { DecodedMesh, FileSummary } from "./types.js";

/** The first 16 hexadecimal digits of the SHA-256, as `level.mesh.hash` holds them. */
export function fileHash(bytes: Uint8Array): string {
  return wasm.fileHash(bytes);
}

/** @internal All but its corners and its hash, which the module takes apart. */
export const jsonOf = ({ nodes, body, bounds, leftOut, notes, map, gameType }: DecodedMesh): string =>
  JSON.stringify({ nodes, body, bounds, leftOut, notes, map, gameType });

/** Summarises a mesh or a point file, told apart by the extension of its name. */
export function inspect(name: string, file: Uint8Array | DecodedMesh): FileSummary {
  return refusing(
    () =>
      ("corners" in file
        ? wasm.inspectModel(name, file.corners, jsonOf(file))
        : wasm.inspect(name, file)) as FileSummary,
  );
}
