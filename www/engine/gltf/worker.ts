// Decodes one glTF for the page, away from its thread.
import { expose, transfer } from "comlink";
import type { Refused } from "../protocol.js";
import type { DecodedMesh } from "../types.js";
import { decodeGltf } from "./decode.js";

async function decode(...input: Parameters<typeof decodeGltf>): Promise<Omit<DecodedMesh, "hash"> | Refused> {
  try {
    const mesh = await decodeGltf(...input);
    return transfer(mesh, [mesh.corners.buffer]);
  } catch (error) {
    return { kind: "refused", message: (error as Error).message };
  }
}

export type Decode = typeof decode;

expose(decode);
