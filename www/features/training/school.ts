// Runs the training in workers of its own, and puts its generations on the stage.
import { computed, signal } from "@preact/signals";
import { EngineClient, poolSize } from "../../engine/client.js";
import {
  boutsOf,
  generationOf,
  isSameLearner,
  learnersIn,
  untrained,
  withPolicy,
  type Whom,
} from "../../engine/learners.js";
import { generationsOf, type Trainer } from "../../engine/trainers.js";
import type { Generation, Scenario } from "../../engine/types.js";
import { update } from "../../reactive/update.js";
import { isLive, playUnlessStill } from "../../shell/playback.js";
import { isOpen } from "../../shell/registry.js";
import { load, session, type Draft } from "../../shell/session.js";

/** Milliseconds for which one generation's fight is shown while the training goes on. */
const SHOWING = 8000;

/** Another policy on show leaves a training the same. */
const isSameLesson = (one: Draft, other: Draft): boolean =>
  [...one.files].every(([url, file]) => other.files.get(url) === file) &&
  boutsOf(untrained(one.scenario)) === boutsOf(untrained(other.scenario));

interface Attempt {
  /** What was last trained. */
  draft?: Draft;
  seed: number;
  generations: Generation[];
  /** Why it was refused, or stopped by itself. */
  fault?: string;
  /** Whether the stage keeps up with the training, as it does until the reader picks an earlier generation. */
  isFollowing?: boolean;
}

const EMPTY: Attempt = { seed: 0, generations: [] };
const last = signal(EMPTY);
/** It outlasts an edit, but is not another scenario's. */
const record = computed(() => (last.value.draft?.origin === session.value.draft?.origin ? last.value : EMPTY));
const workers = signal<EngineClient[]>([]);

export const isTraining = computed(() => workers.value.length > 0);
export const fault = computed(() => record.value.fault);
/** Of the present run of the training, from 0 to 1. */
export const progress = signal(0);

/** Whether the scenario is still the one that was trained. */
export const isCurrent = computed(() => {
  const [{ draft }, now] = [record.value, session.value.draft];
  return draft !== undefined && now !== undefined && isSameLesson(draft, now);
});

export const curveOf = (learner: Whom): Generation[] =>
  record.value.generations.filter((one) => isSameLearner(one, learner));

const withLatest = (scenario: Scenario, generations: Generation[]): Scenario =>
  learnersIn(scenario).reduce((next, learner) => {
    const latest = generations.findLast((one) => isSameLearner(one, learner));
    return latest ? withPolicy(next, learner, latest.policy) : next;
  }, scenario);

/** With all that has been learnt, which the stage may be behind, unless the reader has gone back. */
export const learntIn = (scenario: Scenario): Scenario =>
  record.value.isFollowing ? withLatest(scenario, record.value.generations) : scenario;

async function putOnShow(change: (scenario: Scenario) => Scenario): Promise<void> {
  const { draft } = session.value;
  const scenario = draft && change(draft.scenario);
  if (!draft || !scenario || scenario === draft.scenario || isLive.value) return;
  if ((await load({ ...draft, scenario }, true))?.kind === "loaded") playUnlessStill();
}

export function pick(generation: Generation): void {
  update(last, { isFollowing: generation === curveOf(generation).at(-1) });
  void putOnShow((scenario) => withLatest(scenario, [generation]));
}

/** Keeps what has been learnt. */
export function stop(why?: string): void {
  if (!isTraining.peek()) return;
  workers.peek().forEach((worker) => worker.close());
  workers.value = [];
  // Not within the edit that may have stopped it.
  queueMicrotask(() => {
    update(last, { fault: why });
    void putOnShow(learntIn);
  });
}

function trainerIn(worker: EngineClient): Trainer {
  worker.onCrash = ({ message }) => stop(`A worker stopped with a fault: ${message}`);
  // A call to one that has been closed would start it again.
  const call: EngineClient["call"] = async (use) => (workers.peek().includes(worker) ? worker.call(use) : undefined);
  return {
    bouts: () => call(async (engine) => engine.bouts()),
    fight: (bout) => call(async (engine) => engine.fight(bout)),
    learn: (results) => call(async (engine) => engine.learn(results)),
    trained: () => call(async (engine) => engine.trained()),
  };
}

/** Goes on from what has been learnt, or from the generation that was picked, and forgets any after that. */
export async function train(draft: Draft, isAfresh: boolean): Promise<void> {
  const scenario = isAfresh ? untrained(draft.scenario) : learntIn(draft.scenario);
  const isBefore = (one: Generation): boolean =>
    learnersIn(scenario).some((it) => isSameLearner(it, one) && one.policy.generation < generationOf(it));
  const kept = record.value.generations.filter(isBefore);
  const seed = kept.length > 0 ? record.value.seed : (scenario.seed ?? 0);
  const pool = Array.from({ length: poolSize(false) }, () => new EngineClient());
  void putOnShow(() => scenario);
  last.value = { draft: { ...draft, scenario }, seed, generations: kept, isFollowing: true };
  [workers.value, progress.value] = [pool, 0];
  const trainers = pool.map(trainerIn);
  await Promise.all(pool.map((one) => one.call((engine) => engine.enrol({ scenario, files: draft.files }, seed))));
  let shown = performance.now();
  for await (const generation of generationsOf(trainers)) {
    if (workers.peek() !== pool) return;
    if ("kind" in generation) return stop(generation.message);
    update(last, { generations: [...last.value.generations, generation] });
    progress.value = generation.progress;
    if (!isOpen("Training") || performance.now() - shown < SHOWING) continue;
    shown = performance.now();
    void putOnShow(learntIn);
  }
  if (workers.peek() === pool) stop();
}

isCurrent.subscribe((still) => still || stop("The scenario was changed, so the training has stopped."));
isLive.subscribe((isPlaying) => isPlaying && stop());
