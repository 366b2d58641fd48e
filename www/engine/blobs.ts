// The page's files, as its worker reads them.
import type { DecodeInWorker } from "./decoders/client.js";
import { gather } from "./gathering.js";
import { decoderOf } from "./kinds.js";
import type { Source } from "./protocol.js";
import { Refusal } from "./refusal.js";
import { choiceIn, filesOf } from "./scenario.js";
import type { DecodedMesh, Files } from "./types.js";

let decode: DecodeInWorker;
/** By hash and choice, the last used last, so that an edit does not decode its mesh again. */
const decoded = new Map<string, ReturnType<DecodeInWorker>>();

export function useDecoder(decoder: DecodeInWorker): void {
  decode = decoder;
}

export const bytesOf = async (file: Blob): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());

export function readerOf(files: Source["files"]): (url: string) => Promise<Uint8Array> {
  return (url) => {
    const file = files.get(url);
    return file ? bytesOf(file) : Promise.reject(new Refusal(`The file ${url} was not supplied.`));
  };
}

async function fileAt(url: string, { scenario, files }: Source): Promise<Uint8Array | DecodedMesh> {
  const bytes = await readerOf(files)(url);
  const [decoder, choice] = [decoderOf(url, bytes), choiceIn(scenario, url)];
  if (!decoder) return bytes;
  const { buffers, hash } = await gather(url, readerOf(files), bytes);
  const key = JSON.stringify([hash, choice]);
  const decoding = decoded.get(key) ?? decode(decoder, { url, bytes, buffers, ...choice });
  decoded.delete(key);
  decoded.set(key, decoding);
  const mesh = await decoding;
  if (!("kind" in mesh)) return { ...mesh, hash };
  decoded.delete(key);
  throw new Refusal(mesh.message);
}

export async function readAll(source: Source): Promise<Files> {
  const read = new Map<string, Uint8Array | DecodedMesh>();
  for (const url of filesOf(source.scenario)) if (source.files.has(url)) read.set(url, await fileAt(url, source));
  // One to spare, for the level on show while another is previewed.
  const kept = [...read.values()].filter((file) => "corners" in file).length + 1;
  for (const key of [...decoded.keys()].slice(0, -kept)) decoded.delete(key);
  return read;
}
