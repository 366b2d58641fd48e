// What a file is, by its name.
import type { Scenario } from "./types.js";
import { baseName } from "./urls.js";

const EXTENSIONS = {
  scenario: [".json"],
  bundle: [".zip"],
  obj: [".obj"],
  tiles: [".map"],
  gltf: [".gltf", ".glb"],
  buffer: [".bin"],
  points: [".csv", ".tsv", ".tsp", ".txt"],
};

export type Kind = keyof typeof EXTENSIONS;

export const ACCEPTED = Object.values(EXTENSIONS).flat().join(",");

export const kindOf = (url: string): Kind | undefined =>
  (Object.keys(EXTENSIONS) as Kind[]).find((kind) =>
    EXTENSIONS[kind].some((extension) => baseName(url).toLowerCase().endsWith(extension)),
  );

/** Whether its level is a Moving AI map whose tiles are still 1 m squares. */
export const isTileMap = ({ level }: Scenario): boolean =>
  kindOf(level?.mesh?.url ?? "") === "tiles" && (level?.mesh?.scale ?? 1) === 1;
