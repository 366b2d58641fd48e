// The built-in scenes, which the package holds as files beside dist/.
import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { fileURLToPath } from "node:url";
import { parseScenario, Refusal } from "../library.js";
import { table } from "./text.js";

const FOLDER = fileURLToPath(new URL("../scenes", import.meta.url));

const names = (): string[] => readdirSync(FOLDER).map((file) => parse(file).name);

/** The path of a scene's file. */
export function sceneNamed(name: string): string {
  if (names().includes(name)) return join(FOLDER, `${name}.json`);
  throw new Refusal(`There is no such file or built-in scene as "${name}". "wayleap scenes" lists the scenes.`);
}

export const sceneText = (name: string): string => readFileSync(sceneNamed(name), "utf8");

export const sceneTable = (): string =>
  table(names().map((name) => [name, parseScenario(sceneText(name)).title ?? ""])).join("\n");
