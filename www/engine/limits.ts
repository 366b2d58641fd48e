// The engine's own limits, so that too much is refused before it is read into memory.
import { LIMITS } from "../../build/types/constants.js";
import { Refusal } from "./refusal.js";

export const MAX_FILE_BYTES = LIMITS.fileBytes;
export const MAX_TRIANGLES = LIMITS.triangles;
export const LAST_SEED = 2 ** 32 - 1;

export function checkSize({ name, size }: { name: string; size: number }): void {
  const megabytes = (bytes: number): number => Math.ceil(bytes / 2 ** 20);
  if (size <= MAX_FILE_BYTES) return;
  throw new Refusal(`${name} is ${megabytes(size)} MB; the limit is ${megabytes(MAX_FILE_BYTES)} MB.`);
}

/** Of one pool. Each bakes the level for itself, and so costs memory. */
export const MOST_WORKERS = 12;

export function checkedSeed(seed: number): number {
  if (Number.isInteger(seed) && seed >= 0 && seed <= LAST_SEED) return seed;
  throw new RangeError(`A seed is a whole number between 0 and ${LAST_SEED}.`);
}
