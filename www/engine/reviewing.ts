// What the worker does for a review of an engine's navmesh.
import { transfer } from "comlink";
import { bytesOf } from "./blobs.js";
import { transferables } from "./frames.js";
import type { ReviewInputs, ReviewOutcome } from "./protocol.js";
import { Refusal, refused } from "./refusal.js";
import type { Simulation } from "./simulation.js";

let running: AbortController | undefined;

/** A browser will not read a file that has been saved again since it was chosen. */
const read = (file: File): Promise<Uint8Array> =>
  bytesOf(file).catch(() => Promise.reject(new Refusal(`${file.name} has changed or moved. Open it again.`)));

interface Reviewing {
  /** Cancels the one before it, which then gives nothing. */
  review(
    revision: number,
    pane: number,
    inputs: ReviewInputs,
    onProgress: (share: number) => void,
  ): Promise<ReviewOutcome | undefined>;
  cancelReview(): void;
}

export const reviewing = (simulationAt: (revision: number) => Simulation | undefined): Reviewing => ({
  async review(revision, pane, { navmesh, links, scale, axes }, onProgress) {
    running?.abort();
    const { signal } = (running = new AbortController());
    try {
      const names = { navmesh: navmesh.name, links: links?.name };
      const files = { navmesh: await read(navmesh), links: links && (await read(links)), names };
      const report = await simulationAt(revision)?.review(files, { pane, scale, axes, signal, onProgress });
      return report && transfer({ kind: "reviewed", report }, transferables([report]));
    } catch (error) {
      return error === signal.reason ? undefined : refused(error);
    }
  },

  cancelReview: () => running?.abort(),
});
