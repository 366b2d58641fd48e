// Opens the files that commands write.
import { openSync } from "node:fs";
import { resolve } from "node:path";
import { Refusal, type Files } from "../library.js";
import type { Source } from "./input.js";

/** A scenario and its links are both .json, a level and its navmesh .obj, and nodes and a sweep .csv. */
export function checkIsNoInput(out: string, operand: string, { folder }: Source, files: Files): void {
  const inputs = [resolve(operand), ...[...files.keys()].map((url) => resolve(folder, url))];
  if (inputs.includes(resolve(out)))
    throw new Refusal(`${out} is the scenario or one of its files. Choose another name.`);
}

/** Gives its descriptor. */
export function create(path: string): number {
  try {
    return openSync(path, "w");
  } catch (error) {
    throw new Refusal(`Cannot write ${path}: ${(error as Error).message}.`);
  }
}
