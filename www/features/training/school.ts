// Runs the training in workers of its own, and puts its generations on the stage.
import { computed, signal } from "@preact/signals";
import { EngineClient, poolSize } from "../../engine/client.js";
import { essenceOf } from "../../engine/essence.js";
import { inDecider, isSameLearner, learnersIn, untrained, withPolicy, type Whom } from "../../engine/learners.js";
import { generationsOf, type Trainer } from "../../engine/trainers.js";
import type { Generation, Scenario } from "../../engine/types.js";
import { isLive, playUnlessStill } from "../../shell/playback.js";
import { load, session, type Draft } from "../../shell/session.js";

/** Milliseconds for which one generation's fight is shown while the training goes on. */
const SHOWING = 8000;

/** With some of each learner's settings left out. */
const without = (scenario: Scenario, ...keys: string[]): string =>
  essenceOf(
    learnersIn(scenario).reduce(
      (next, learner) => keys.reduce((last, key) => inDecider(last, learner, ["learned", key], undefined), next),
      scenario,
    ),
  );

/** More generations, or another policy on show, leave a training the same. */
const lessonOf = (scenario: Scenario): string => without(scenario, "policy", "generations");
/** Whatever was learnt for one of these fits another that is the same. */
const fightOf = (scenario: Scenario): string =>
  without(scenario, "policy", "generations", "rewards", "opponents", "bout");

const isSame = (one: Draft | undefined, other: Draft | undefined, of: (scenario: Scenario) => string): boolean =>
  one !== undefined &&
  one.origin === other?.origin &&
  [...one.files].every(([url, file]) => other.files.get(url) === file) &&
  of(one.scenario) === of(other.scenario);

const record = signal<{ draft?: Draft; seed: number; generations: Generation[] }>({ seed: 0, generations: [] });
const workers = signal<EngineClient[]>([]);
/** Whether the stage keeps up with the training, as it does until the reader picks a generation. */
let isFollowing = true;

export const isTraining = computed(() => workers.value.length > 0);
/** Why it was refused, or stopped by itself. */
export const fault = signal<string>();
/** Of the present run of the training, from 0 to 1. */
export const progress = signal(0);

const isCurrent = computed(() => isSame(record.value.draft, session.value.draft, lessonOf));

/** Those of one learner, unless the scenario has since become another. */
export const curveOf = (learner: Whom): Generation[] =>
  isCurrent.value ? record.value.generations.filter((one) => isSameLearner(one, learner)) : [];

async function putOnShow(generations: Generation[]): Promise<void> {
  const { draft } = session.value;
  if (!draft || !isSame(record.value.draft, draft, fightOf) || isLive.value || generations.length === 0) return;
  const scenario = learnersIn(draft.scenario).reduce((next, learner) => {
    const latest = generations.findLast((one) => isSameLearner(one, learner));
    return latest ? withPolicy(next, learner, latest.policy) : next;
  }, draft.scenario);
  if ((await load({ ...draft, scenario }, true))?.kind === "loaded") playUnlessStill();
}

export function pick(generation: Generation): void {
  isFollowing = generation === curveOf(generation).at(-1);
  void putOnShow([generation]);
}

/** Keeps what has been learnt. */
export function stop(why?: string): void {
  if (!isTraining.peek()) return;
  workers.peek().forEach((worker) => worker.close());
  [workers.value, fault.value] = [[], why];
  // Not within the edit that may have stopped it.
  if (isFollowing) queueMicrotask(() => void putOnShow(record.value.generations));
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

/** Goes on from the policies on show, and forgets the generations after them. */
export async function train(draft: Draft, isAfresh: boolean): Promise<void> {
  const scenario = isAfresh ? untrained(draft.scenario) : draft.scenario;
  const isBefore = (one: Generation): boolean =>
    one.policy.generation <
    (learnersIn(scenario).find((it) => isSameLearner(it, one))?.settings.policy?.generation ?? 0);
  const kept = isCurrent.value ? record.value.generations.filter(isBefore) : [];
  const seed = kept.length > 0 ? record.value.seed : (scenario.seed ?? 0);
  const pool = Array.from({ length: poolSize(false) }, () => new EngineClient());
  [record.value, workers.value] = [{ draft, seed, generations: kept }, pool];
  [fault.value, progress.value, isFollowing] = [undefined, 0, true];
  const trainers = pool.map(trainerIn);
  await Promise.all(pool.map((one) => one.call((engine) => engine.enrol({ scenario, files: draft.files }, seed))));
  let shown = -Infinity;
  for await (const generation of generationsOf(trainers)) {
    if (workers.peek() !== pool) return;
    if ("kind" in generation) return stop(generation.message);
    record.value = { ...record.value, generations: [...record.value.generations, generation] };
    progress.value = generation.progress;
    if (!isFollowing || performance.now() - shown < SHOWING) continue;
    shown = performance.now();
    void putOnShow(record.value.generations);
  }
  if (workers.peek() === pool) stop();
}

isCurrent.subscribe((still) => still || stop("The scenario was changed, so the training has stopped."));
isLive.subscribe((isPlaying) => isPlaying && stop());
