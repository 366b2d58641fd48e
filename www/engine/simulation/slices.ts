// Long work that leaves the event loop free.
import { refusing } from "../refusal.js";
import type { Progress } from "../types.js";

/** Milliseconds of work between two chances to report progress and hear a cancel. */
const SLICE = 25;

export interface SliceOptions {
  /** Called with the share of the work that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
  signal?: AbortSignal;
}

/** @internal Advances a job to its end. One that is refused or cancelled is freed. */
export async function inSlices(
  job: { free(): void; advance(): unknown },
  { onProgress, signal }: SliceOptions,
): Promise<void> {
  try {
    for (let done = false, resumed = performance.now(); !done;) {
      signal?.throwIfAborted();
      const progress = refusing(() => job.advance() as Progress);
      done = progress.done;
      if (performance.now() - resumed < SLICE) continue;
      onProgress?.(progress.share);
      await new Promise((resume) => setTimeout(resume));
      resumed = performance.now();
    }
    signal?.throwIfAborted();
  } catch (error) {
    // After a panic the job is still borrowed, and freeing it would throw over the real cause.
    if (signal?.aborted === true || (error as Error).name === "Refusal") job.free();
    throw error;
  }
}
