// Follows a level or a scenario on disk, with the files that it names.
import { unwatchFile, watchFile } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { buffersOf } from "../engine/gltf/container.js";
import { isGltf } from "../engine/kinds.js";
import { isAddress } from "../engine/urls.js";
import type { Save } from "../engine/watched.js";
import { filesOf, parseScenario } from "../library.js";
import { openLevel, readBytes } from "./input.js";

/** Milliseconds between looks at a file, and that it must stay unchanged for: an editor saves in several writes. */
const [INTERVAL, SETTLE] = [100, 350];

export interface Snapshot {
  save: Save;
  /** All from one moment, by their urls. */
  files: Map<string, Uint8Array>;
}

/** `onPath` hears of each file before it is read, so that one that is missing is waited for. */
function snapshotOf(path: string, onPath: (path: string) => void): Snapshot {
  const [save, files] = [{ name: basename(path), urls: [] } as Save, new Map<string, Uint8Array>()];
  function read(url: string): Uint8Array {
    const file = resolve(dirname(path), url);
    onPath(file);
    return readBytes(file, url);
  }
  function add(urls: string[]): void {
    // The page fetches what is on the web, once its reader agrees.
    for (const url of urls.filter((url) => !isAddress(url) && !files.has(url))) {
      const bytes = read(url);
      files.set(url, bytes);
      if (isGltf(url)) add(buffersOf(url, bytes));
    }
  }
  try {
    if (!openLevel(path)) save.scenario = new TextDecoder().decode(read(save.name));
    add(save.scenario === undefined ? [save.name] : filesOf(parseScenario(save.scenario)));
  } catch (error) {
    // The library is bundled apart, and has a class of its own for refusals.
    if ((error as Error).name !== "Refusal") throw error;
    save.error = (error as Error).message;
  }
  return { save: { ...save, urls: [...files.keys()] }, files };
}

/** Calls back at once, and after each save. Files are polled by name, which outlasts a save by renaming. */
export function watch(path: string, onSave: (snapshot: Snapshot) => void): void {
  const watched = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  function onChange(): void {
    clearTimeout(timer);
    timer = setTimeout(look, SETTLE);
  }
  function look(): void {
    const unused = new Set(watched);
    const snapshot = snapshotOf(path, (file) => {
      if (!watched.has(file)) watchFile(file, { interval: INTERVAL, persistent: false }, onChange);
      watched.add(file);
      unused.delete(file);
    });
    for (const file of unused) if (watched.delete(file)) unwatchFile(file, onChange);
    onSave(snapshot);
  }
  look();
}
