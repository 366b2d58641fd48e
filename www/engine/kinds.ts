// What a file is. The level formats are the engine's own table.
import { LEVEL_FORMATS, MARKED_BYTES, POINT_EXTENSIONS } from "../../build/types/formats.js";
import type { Files, Scenario } from "./types.js";
import { baseName } from "./urls.js";

export type Kind = "mesh" | "tiles" | "scenario" | "bundle" | "buffer" | "points";

interface Format {
  kind: Kind;
  extensions: string[];
  name?: string;
  marks?: string[];
  isPlaced?: boolean;
}

export type DecoderName = "gltf" | "quake";

const DECODERS: Record<string, DecoderName | undefined> = {
  glTF: "gltf",
  "Quake map": "quake",
  "Quake III": "quake",
  "Quake III archive": "quake",
};

const FORMATS: Format[] = [
  ...(LEVEL_FORMATS as Format[]),
  { kind: "scenario", extensions: [".json"] },
  { kind: "bundle", extensions: [".zip"] },
  { kind: "buffer", extensions: [".bin"] },
  { kind: "points", extensions: POINT_EXTENSIONS },
];

export const ACCEPTED = [...new Set(FORMATS.flatMap(({ extensions }) => extensions))].join(",");
export const LEVELS_IN_WORDS = LEVEL_FORMATS.map(({ wording }) => wording).join(", ");
export const FILES_IN_WORDS = `levels (${LEVELS_IN_WORDS}), scenarios (.json, or .zip with their files) and point files (${POINT_EXTENSIONS.join(", ")})`;

const formatsOf = (url: string): Format[] =>
  FORMATS.filter(({ extensions }) => extensions.some((extension) => baseName(url).toLowerCase().endsWith(extension)));

/** Where formats share an extension, the first that has one of its marks in the file's `start`, or else the first. */
function formatOf(url: string, start: Uint8Array): Format | undefined {
  const [formats, text] = [formatsOf(url), new TextDecoder().decode(start.subarray(0, MARKED_BYTES))];
  return formats.find(({ marks }) => marks?.some((mark) => text.includes(mark))) ?? formats[0];
}

/** By its name alone, which does not tell a Moving AI .map from Quake's. */
export const kindOf = (url: string): Kind | undefined => formatsOf(url)[0]?.kind;

export async function kindOfFile(url: string, file: Blob): Promise<Kind | undefined> {
  const start = formatsOf(url).length > 1 ? await file.slice(0, MARKED_BYTES).arrayBuffer() : [];
  return formatOf(url, new Uint8Array(start))?.kind;
}

export const isLevel = (url: string): boolean => formatsOf(url).some((format) => "wording" in format);
export const isGltf = (url: string): boolean => formatsOf(url)[0]?.name === "glTF";
export const isArchive = (url: string): boolean => formatsOf(url)[0]?.name === "Quake III archive";

/** Whether its format fixes its unit and its axes. Those that share an extension agree on that. */
export const isPlaced = (url: string): boolean => formatsOf(url)[0]?.isPlaced === true;

/** Whether one can be read under the other's name. */
export const isSameFormat = (one: string, other: string): boolean => formatsOf(one)[0] === formatsOf(other)[0];

/** Nothing for a file that the module reads itself. */
export const decoderOf = (url: string, bytes: Uint8Array): DecoderName | undefined =>
  DECODERS[formatOf(url, bytes)?.name ?? ""];

/** Whether its level is a Moving AI map whose tiles are still 1 m squares. Quake's .map has been decoded. */
export function isTileMap({ level }: Scenario, files: Files): boolean {
  const { url = "", scale = 1 } = level?.mesh ?? {};
  return formatsOf(url).some(({ kind }) => kind === "tiles") && files.get(url) instanceof Uint8Array && scale === 1;
}
