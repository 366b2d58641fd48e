// Has a worker find out what the policy on show can do.
import { signal } from "@preact/signals";
import { proxy } from "comlink";
import { EngineClient } from "../../engine/client.js";
import { boutsOf, type Learner } from "../../engine/learners.js";
import type { Drawn, Tactics } from "../../engine/types.js";
import { update } from "../../reactive/update.js";
import type { Draft } from "../../shell/session.js";

/** Fewer than the command line's, since a reader is waiting. */
const SEEDS = 40;

interface Appraisal {
  subject?: string;
  files?: Draft["files"];
  /** While it is under way. */
  share?: number;
  tactics?: Drawn<Tactics>;
  fault?: string;
}

const latest = signal<Appraisal>({});
let worker: EngineClient | undefined;

const subjectOf = ({ scenario }: Draft, { pane, agent }: Learner): string => [pane, agent, boutsOf(scenario)].join();

/** Empty unless it is of this very learner. */
export function appraisalOf(draft: Draft, learner: Learner): Appraisal {
  const { subject, files } = latest.value;
  const hasSameFiles = [...draft.files].every(([url, file]) => files?.get(url) === file);
  return hasSameFiles && subject === subjectOf(draft, learner) ? latest.value : {};
}

export function giveUp(): void {
  worker?.close();
  worker = undefined;
  if (latest.peek().share !== undefined) latest.value = {};
}

export async function appraise(draft: Draft, learner: Learner): Promise<void> {
  giveUp();
  const [own, { scenario, files }, { pane, agent }] = [(worker = new EngineClient()), draft, learner];
  const tell = (news: Appraisal): void => void (worker === own && update(latest, { share: undefined, ...news }));
  latest.value = { subject: subjectOf(draft, learner), files, share: 0 };
  own.onCrash = ({ message }) => tell({ fault: `The worker stopped with a fault: ${message}` });
  const onProgress = proxy((share: number) => tell({ share }));
  const outcome = await own.call(async (it) =>
    it.appraise({ scenario, files }, { pane, agent, seeds: SEEDS }, onProgress),
  );
  if (outcome) tell(outcome.kind === "refused" ? { fault: outcome.message } : { tactics: outcome.tactics });
  if (worker === own) giveUp();
}
