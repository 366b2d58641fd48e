// What the page's worker does for a learner: a share of its training, or its appraisal.
import { readAll } from "./blobs.js";
import { appraise, Training } from "./learning.js";
import type { Refused, Source } from "./protocol.js";
import { refused } from "./refusal.js";
import { trainerOf } from "./trainers.js";
import type { AppraisalOptions, Drawn, Tactics } from "./types.js";

let begin: () => Promise<Training>;
let training: Promise<Training> | undefined;

export const schooling = {
  /** A worker is asked this once. */
  enrol(source: Source, seed: number): void {
    begin = async () => new Training(source.scenario, await readAll(source), { seed });
  },

  ...trainerOf(() => (training ??= begin()), refused),

  async appraise(
    source: Source,
    options: AppraisalOptions,
    onProgress: (share: number) => void,
  ): Promise<Refused | { kind: "appraised"; tactics: Drawn<Tactics> }> {
    try {
      const tactics = await appraise(source.scenario, await readAll(source), { ...options, onProgress });
      return { kind: "appraised", tactics };
    } catch (error) {
      return refused(error);
    }
  },
};
