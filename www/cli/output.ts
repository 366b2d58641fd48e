// Opens the files that commands write.
import { accessSync, constants, existsSync, mkdirSync, openSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { Refusal, type Files } from "../library.js";
import type { Source } from "./input.js";

/** The same for every name of one file: through a link, or in another case on a disk that ignores it. */
function identityOf(path: string): string {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    // Some network drives number no files.
    return ino ? `${dev}:${ino}` : resolve(path);
  } catch {
    return resolve(path);
  }
}

export const isSameFile = (one: string, other: string): boolean => identityOf(one) === identityOf(other);

/** A scenario and its links are both .json, a level and its navmesh .obj, and nodes and a sweep .csv. */
export function checkIsNoInput(out: string, operand: string | undefined, { folder }: Source, files: Files): void {
  const inputs = [...(operand === undefined ? [] : [operand]), ...[...files.keys()].map((url) => resolve(folder, url))];
  if (inputs.some((input) => isSameFile(input, out)))
    throw new Refusal(`${out} is the scenario or one of its files. Choose another name.`);
}

function writing<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw new Refusal(`Cannot write ${path}: ${(error as Error).message}.`);
  }
}

/** Gives its descriptor. */
export const create = (path: string): number => writing(path, () => openSync(path, "w"));

/** Before long work. It leaves the file as it is. */
export const checkIsWritable = (path: string): void =>
  writing(path, () => accessSync(existsSync(path) ? path : dirname(path), constants.W_OK));

export const save = (path: string, contents: string | Uint8Array): void =>
  writing(path, () => writeFileSync(path, contents));

export const makeFolder = (path: string): void => void writing(path, () => mkdirSync(path, { recursive: true }));
