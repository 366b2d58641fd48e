// Spreads a training over workers, on the page and the command line alike. Each worker holds the whole of it.
import type { Training } from "./learning.js";
import type { Refused } from "./protocol.js";
import type { BoutResult, Generation, Scenario } from "./types.js";

/** A refusal crosses as data. */
type Answer<Value> = Refused | { kind: "answer"; value: Value };

/** What a worker is asked. Each of them gives nothing if the worker has ended. */
export interface Trainer {
  bouts(): Promise<Answer<number> | undefined>;
  fight(bout: number): Promise<Answer<BoutResult> | undefined>;
  learn(results: BoutResult[]): Promise<Answer<Generation> | undefined>;
  trained(): Promise<Answer<Scenario> | undefined>;
}

/** A worker's side. `refused` is its own bundle's, which knows the class of its refusals. */
export function trainerOf(training: () => Training | Promise<Training>, refused: (error: unknown) => Refused): Trainer {
  async function answer<Value>(ask: (own: Training) => Value): Promise<Answer<Value>> {
    try {
      return { kind: "answer", value: ask(await training()) };
    } catch (error) {
      return refused(error);
    }
  }
  return {
    bouts: () => answer((own) => own.bouts),
    fight: (bout) => answer((own) => own.fight(bout)),
    learn: (results) => answer((own) => own.learn(results)),
    trained: () => answer((own) => own.scenario()),
  };
}

/** Each generation in turn, until the training is over, is refused or has lost a worker. */
export async function* generationsOf(trainers: Trainer[]): AsyncGenerator<Generation | Refused> {
  let [isOn, refusal] = [true, undefined as Refused | undefined];
  async function valueOf<Value>(coming: Promise<Answer<Value> | undefined>): Promise<Value | undefined> {
    const answer = await coming;
    if (answer?.kind === "answer") return answer.value;
    [isOn, refusal] = [false, refusal ?? answer];
    return undefined;
  }
  const fromAll = async <Value>(ask: (trainer: Trainer) => Promise<Answer<Value> | undefined>) =>
    (await Promise.all(trainers.map((trainer) => valueOf(ask(trainer)))))[0];
  for (let bouts; (bouts = await fromAll((trainer) => trainer.bouts())) && isOn;) {
    const [left, results] = [Array.from({ length: bouts }).keys(), [] as BoutResult[]];
    const work = async (trainer: Trainer): Promise<void> => {
      for (const bout of left) {
        const result = isOn && (await valueOf(trainer.fight(bout)));
        if (result) results[bout] = result;
      }
    };
    await Promise.all(trainers.map(work));
    const generation = isOn && (await fromAll((trainer) => trainer.learn(results)));
    if (!generation || !isOn) break;
    yield generation;
  }
  if (refusal) yield refusal;
}
