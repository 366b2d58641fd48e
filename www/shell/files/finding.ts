// Looks for a scenario's files: among those just given, then on the shelf, then on the web.
import { isGltf } from "../../engine/kinds.js";
import { checkSize } from "../../engine/limits.js";
import { paneScenarios, writtenEverywhere, type Path } from "../../engine/patch.js";
import type { ReadOutcome, Source } from "../../engine/protocol.js";
import type { MeshSettings, Scenario } from "../../engine/types.js";
import { baseName } from "../../engine/urls.js";
import { engine } from "../engine.js";
import { addressOf, download, isAllowed } from "./fetching.js";
import { hashOf, namesakeOf, shelve, shelvedByHash, shelvedByName } from "./shelf.js";
import type { Parts } from "./storage.js";

/** Files that were dropped, picked or unpacked together, by their names or paths. */
export type Offered = ReadonlyMap<string, Blob | Parts>;

export interface Lack {
  url: string;
  /** Where it can be fetched from, once the reader agrees. */
  origin?: string;
  /** Why it could not be fetched or read. */
  failure?: string;
  /** The hash of a stored file of the same name, which may or may not be the one meant. */
  namesake?: string;
}

export interface Search {
  offered: Offered;
  signal: AbortSignal;
  onDownload: (address: URL) => void;
}

export const meshesOf = (scenario: Scenario): MeshSettings[] =>
  paneScenarios(scenario).flatMap(({ level }) => level?.mesh ?? []);

/** With each mesh's hash that of the file which was found for it. */
export const withHashes = (scenario: Scenario, files: Source["files"]): Scenario =>
  meshesOf(scenario).reduce((next, { url }) => {
    const locate = ({ level }: Scenario): Path | undefined =>
      level?.mesh?.url === url ? ["level", "mesh", "hash"] : undefined;
    return writtenEverywhere(next, locate, hashOf(files, url));
  }, scenario);

async function take(offered: Offered, url: string): Promise<Parts | undefined> {
  const namesakes = [...offered].filter(([path]) => baseName(path) === baseName(url));
  const file = offered.get(url.replace(/^\.\//, "").normalize()) ?? offered.get(url) ?? namesakes[0]?.[1];
  if (!(file instanceof Blob)) return file;
  checkSize({ name: baseName(url), size: file.size });
  // Copied, since a File stops being readable once it is saved again.
  return [new Blob([await file.arrayBuffer()])];
}

async function find(url: string, known: Parts | undefined, search: Search): Promise<Parts | Lack> {
  const address = addressOf(url);
  try {
    const parts = (await take(search.offered, url)) ?? known;
    if (parts || !address) return parts ?? { url };
    if (!isAllowed(address)) return { url, origin: address.origin };
    search.onDownload(address);
    return [await download(address, search.signal)];
  } catch (error) {
    return { url, failure: (error as Error).message };
  }
}

async function buffersOf(url: string, file?: Blob): Promise<string[]> {
  return (file && isGltf(url) && (await engine.call((worker) => worker.buffersOf(url, file)))) || [];
}

/** Nothing if it is refused. */
async function urlsIn(scenario: Scenario): Promise<string[] | undefined> {
  const read = await engine.call<ReadOutcome>((worker) => worker.read("json", JSON.stringify(scenario)));
  return read?.kind === "read" ? read.urls : undefined;
}

/** A draft keeps the files that an edit has stopped naming. They must not travel with it. */
export async function filesInUse({ scenario, files }: Source): Promise<Source["files"]> {
  if (files.size === 0) return files;
  const urls = (await urlsIn(scenario)) ?? [...files.keys()];
  const buffers = await Promise.all(urls.map((url) => buffersOf(url, files.get(url))));
  const used = new Set([...urls, ...buffers.flat()]);
  return new Map([...files].filter(([url]) => used.has(url)));
}

/** `urls` then names a glTF's buffers too. */
export async function findFiles(
  source: Source & { urls: string[] },
  search: Search,
): Promise<{ urls: string[]; files: Source["files"]; lacks: Lack[] }> {
  const [files, lacks] = [new Map<string, Blob>(), new Map<string, Lack>()];
  async function add(url: string, known?: Parts): Promise<Parts> {
    const found = await find(url, known, search);
    if (!Array.isArray(found)) lacks.set(url, found);
    else if (found[0]) files.set(url, found[0]);
    return Array.isArray(found) ? found : [];
  }

  for (const url of (await urlsIn(source.scenario)) ?? source.urls) {
    const hash = meshesOf(source.scenario).find((mesh) => mesh.url === url)?.hash;
    const held = source.files.get(url);
    // What is at an address may have changed, so only a hash vouches for a copy of it.
    const shelved = async () => (hash ? shelvedByHash(hash) : addressOf(url) ? undefined : shelvedByName(url));
    const [file, ...ownBuffers] = await add(url, held ? [held] : await shelved());
    const buffers = await buffersOf(url, file);
    for (const [index, buffer] of buffers.entries()) {
      const known = ownBuffers[index] ?? source.files.get(buffer);
      await add(buffer, known && [known]);
    }
    if ([url, ...buffers].every((part) => files.has(part))) await shelve(files, url, buffers);
    const lack = lacks.get(url);
    if (lack && !hash) lack.namesake = await namesakeOf(url);
  }
  return { urls: [...files.keys(), ...lacks.keys()], files, lacks: [...lacks.values()] };
}
