// A file together with the files that it names in turn.
import { fileHash } from "./files.js";
import { buffersOf } from "./gltf/container.js";
import { isGltf } from "./kinds.js";
import { checkSize } from "./limits.js";

/** Gives the bytes of the file at a url, which is relative to the scenario. */
export type ReadFile = (url: string) => Uint8Array | Promise<Uint8Array>;

export interface Gathered {
  bytes: Uint8Array;
  buffers: Map<string, Uint8Array>;
  /** Of the file followed by its buffers. */
  hash: string;
}

/** `known` is the file itself, if that has been read already. */
export async function gather(url: string, read: ReadFile, known?: Uint8Array): Promise<Gathered> {
  const [bytes, buffers] = [known ?? (await read(url)), new Map<string, Uint8Array>()];
  let size = bytes.length;
  for (const name of isGltf(url) ? buffersOf(url, bytes) : []) {
    const buffer = await read(name);
    checkSize({ name: `With its buffers, ${url}`, size: (size += buffer.length) });
    buffers.set(name, buffer);
  }
  const whole = new Uint8Array(size);
  let end = 0;
  for (const part of [bytes, ...buffers.values()]) {
    whole.set(part, end);
    end += part.length;
  }
  return { bytes, buffers, hash: fileHash(whole) };
}
