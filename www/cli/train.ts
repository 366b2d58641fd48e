// Trains a scenario's learners on every core, and saves the scenario after each generation.
import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import { Worker } from "node:worker_threads";
import { wrap } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { generationOf, isSameLearner, lastGenerationOf, learnersIn, NO_KILLS, untrained } from "../engine/learners.js";
import { LAST_SEED, MOST_WORKERS } from "../engine/limits.js";
import { meanText } from "../engine/scores.js";
import { generationsOf, type Trainer } from "../engine/trainers.js";
import { percent } from "../engine/units.js";
import { Refusal, type Generation, type Scenario } from "../library.js";
import { EXIT } from "./exit.js";
import { openScenario, readFiles, wholeNumber } from "./input.js";
import { checkIsNoInput, checkIsWritable, save } from "./output.js";
import { clearProgress, showProgress } from "./progress.js";
import { moved, scenarioText } from "./replay.js";
import { printable, table } from "./text.js";
import type { Enrolment } from "./trainer.js";

interface Options {
  seed?: string;
  out?: string;
  workers?: string;
  afresh?: boolean;
}

/** Of a curve that is printed. */
const MOST_ROWS = 9;
const ENTRY = new URL("cli.js", import.meta.url);

function curveLines(scenario: Scenario, generations: Generation[]): string[] {
  return learnersIn(scenario).flatMap((learner) => {
    const own = generations.filter((one) => isSameLearner(one, learner));
    const stride = Math.ceil((own.length - 1) / (MOST_ROWS - 1));
    const rows = own
      .filter((_, index) => index % stride === 0 || index === own.length - 1)
      .map(({ policy, reward, share }) => [
        `${policy.generation}`,
        meanText(reward),
        share ? percent(share.mean) : "-",
      ]);
    const title = [scenario.panes?.[learner.pane]?.name, learner.name].filter(Boolean).join(": ");
    const warning = own.at(-1)?.share ? [] : [NO_KILLS];
    return own.length > 0
      ? [title, ...table([["generation", "reward of a bout", "of the kills"], ...rows]), ...warning, ""]
      : [];
  });
}

/** A policy that no longer fits would be refused before it could be removed. What is no JSON is left to be refused. */
function withoutPolicies(text: string): string {
  try {
    return JSON.stringify(untrained(JSON.parse(text) as unknown));
  } catch {
    return text;
  }
}

export async function train(operand: string, { out, afresh, ...numbers }: Options): Promise<number> {
  if (out === undefined) throw new Refusal("Give --out FILE, for the scenario with what is learnt in it.");
  const source = openScenario(operand, afresh ? withoutPolicies : undefined);
  const seed = wholeNumber("--seed", numbers.seed, [0, LAST_SEED]) ?? source.scenario.seed ?? 0;
  const count = wholeNumber("--workers", numbers.workers, [1, 64]) ?? Math.min(availableParallelism(), MOST_WORKERS);
  const [scenario, files] = [afresh ? untrained(source.scenario) : source.scenario, await readFiles(source)];
  // It may be written over itself, which is how a training that was stopped goes on.
  checkIsNoInput(out, undefined, source, files);
  checkIsWritable(out);

  const workerData: Enrolment = { scenario, files, seed };
  const workers = Array.from({ length: count }, () => new Worker(ENTRY, { workerData }));
  const trainers = workers.map((worker): Trainer => wrap<Trainer>(nodeEndpoint(worker)));
  const generations: Generation[] = [];
  let [isStopped, isWhole] = [false, false];
  process.once("SIGINT", () => (isStopped = true));
  try {
    showProgress("Training", 0);
    for await (const generation of generationsOf(trainers)) {
      if ("kind" in generation) throw new Refusal(generation.message);
      const trained = await trainers[0]?.trained();
      if (trained?.kind !== "answer") throw new Refusal(trained?.message ?? "A worker has ended.");
      save(out, scenarioText(moved(trained.value, source.folder, dirname(out))));
      generations.push(generation);
      isWhole = learnersIn(trained.value).every((one) => generationOf(one) >= lastGenerationOf(one));
      showProgress("Training", generation.progress, `reward ${meanText(generation.reward)}`);
      if (isStopped) break;
    }
  } finally {
    clearProgress();
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
  const ending = isWhole
    ? `Wrote ${out}. To see what was found: wayleap tactics ${out}`
    : `Stopped, with what was learnt in ${out}. To go on: wayleap train ${out} --seed ${seed} --out ${out}`;
  console.log([...curveLines(scenario, generations), ending].map(printable).join("\n"));
  return isWhole ? EXIT.success : EXIT.shortfall;
}
