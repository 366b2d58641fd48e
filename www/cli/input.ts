// Reads scenarios and the files that they name. Only local files are read.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { isArchive, isLevel } from "../engine/kinds.js";
import { MAX_FILE_BYTES } from "../engine/limits.js";
import { isAddress } from "../engine/urls.js";
import { fileHash, loadFile, loadFiles, parseScenario, previewMesh, Refusal, scenarioFromLink } from "../library.js";
import type { DecodedMesh, Files, MeshPreview, ReadFile, Scenario } from "../library.js";
import { sceneNamed } from "./scenes.js";
import { printable } from "./text.js";

export interface Source {
  scenario: Scenario;
  /** What the scenario's urls are relative to. */
  folder: string;
  /** A link is a stranger's input, so it may read nothing outside `folder`. */
  isLink: boolean;
}

export function readBytes(path: string, name = path): Uint8Array {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) throw new Error("it is a folder");
    if (stats.size > MAX_FILE_BYTES) throw new Error(`it is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`);
    return readFileSync(path);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Refusal(`Cannot read ${name}: ${code === "ENOENT" ? "there is no such file" : message}.`);
  }
}

const COURSE = { course: { start: [0, 0, 0], checkpoints: [{ at: [5, 0, 0] }] } };

/** A level is refused, with a scenario to write for it. A file's text is `mended` before it is checked. */
export function openScenario(operand: string, mended = (text: string): string => text): Source {
  if (!existsSync(operand) && (isAddress(operand) || /#|^v\d+\.[\w-]{16,}$/.test(operand))) {
    return { scenario: scenarioFromLink(operand), folder: ".", isLink: true };
  }
  if (openLevel(operand)) {
    const example = JSON.stringify({ version: 1, level: { mesh: { url: basename(operand) } }, ...COURSE });
    throw new Refusal(`${operand} is a level. Name it in a scenario beside it, such as:\n${example}`);
  }
  const path = existsSync(operand) || /[./\\]/.test(operand) ? operand : sceneNamed(operand);
  const scenario = parseScenario(mended(new TextDecoder().decode(readBytes(path))));
  return { scenario, folder: dirname(path), isLink: false };
}

/** A level file, as a scenario that has nothing else. Any other operand gives nothing. */
export function openLevel(operand: string, map?: string): Source | undefined {
  if (map !== undefined && !isArchive(operand))
    throw new Refusal("--map goes with a .pk3. A scenario has level.mesh.map.");
  if (isAddress(operand) || !isLevel(operand)) return undefined;
  const scenario: Scenario = { version: 1, level: { mesh: { url: basename(operand), map } } };
  return { scenario, folder: dirname(operand), isLink: false };
}

function locate({ folder, isLink }: Omit<Source, "scenario">, url: string): string {
  if (isAddress(url)) throw new Refusal(`The command line reads local files only: download ${url} and name the copy.`);
  const path = resolve(folder, url);
  const leaves = (from: string, to: string): boolean => {
    const way = relative(from, to);
    return way.split(sep)[0] === ".." || isAbsolute(way);
  };
  if (isLink && (leaves(folder, path) || (existsSync(path) && leaves(realpathSync(folder), realpathSync(path))))) {
    throw new Refusal(`The link names ${url}, which is outside the working folder.`);
  }
  return path;
}

const readerOf =
  (source: Omit<Source, "scenario">): ReadFile =>
  (url) =>
    readBytes(locate(source, url), url);

/** Says on standard error what of the scenario's mesh is not solid, and which of its settings seem wrong. */
export function advise(scenario: Scenario, files: Files): MeshPreview | undefined {
  const preview = previewMesh(scenario, files);
  const { notes = [], advice = [] } = preview ?? {};
  for (const note of notes) console.error(printable(note));
  for (const { message, mesh } of advice) {
    console.error(printable(`${message} Try ${JSON.stringify(mesh).slice(1, -1)} in level.mesh.`));
  }
  return preview;
}

/** The scenario's files, decoded. `onRead` hears of each as it is on disk, and of a glTF's buffers. */
export function loadAll(source: Source, onRead?: (url: string, bytes: Uint8Array) => void): Promise<Files> {
  return loadFiles(source.scenario, async (url) => {
    const bytes = await readerOf(source)(url);
    onRead?.(url, bytes);
    return bytes;
  });
}

/** The same. Any advice on its mesh is printed now, so that it stands beside a refusal too. */
export async function readFiles(source: Source): Promise<Files> {
  const files = await loadAll(source);
  advise(source.scenario, files);
  return files;
}

export const readFile = (path: string, map?: string): Promise<Uint8Array | DecodedMesh> =>
  loadFile(path, readerOf({ folder: ".", isLink: false }), map);

/** The scenario with its mesh's hash, if the mesh is at hand, so that a reader with another file of that name is told. */
export async function withMeshHash(source: Source): Promise<Scenario> {
  const { scenario } = source;
  const mesh = scenario.level?.mesh;
  // A pane that swaps the mesh would inherit a hash that is not its own.
  const isShared = !scenario.panes?.some((pane) => pane.patch?.level !== undefined);
  if (!mesh || mesh.hash || !isShared || isAddress(mesh.url) || !existsSync(locate(source, mesh.url))) return scenario;
  const file = await loadFile(mesh.url, readerOf(source), mesh.map ?? undefined);
  const hash = "corners" in file ? file.hash : fileHash(file);
  return { ...scenario, level: { ...scenario.level, mesh: { ...mesh, hash } } };
}

/** The one that a command is of when none is named. */
export const paneInFocus = ({ view, panes }: Scenario): number =>
  (view?.focus ?? 0) < (panes?.length ?? 0) ? (view?.focus ?? 0) : 0;

export function paneNamed(given: string | undefined, { panes }: Scenario): number | undefined {
  if (given === undefined) return undefined;
  const last = Math.max(panes?.length ?? 0, 1) - 1;
  if (/^\d+$/.test(given) && Number(given) <= last) return Number(given);
  throw new Refusal(`There is no pane ${given}: they are numbered from 0 to ${last}.`);
}

export function wholeNumber(flag: string, given?: string, [least, most] = [0, Infinity]): number | undefined {
  if (given === undefined) return undefined;
  if (/^\d+$/.test(given) && Number(given) >= least && Number(given) <= most) return Number(given);
  const range = most === Infinity ? `${least}` : `${least} to ${most}`;
  throw new Refusal(`${flag} must be a whole number from ${range}, but is "${given}".`);
}
