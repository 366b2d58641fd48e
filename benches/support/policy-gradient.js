// A small policy gradient over the same conditions and actions as the built-in trainer, by way of the environment:
// a softmax for each group, discounted returns, a linear baseline and Adam.
import { diceOf } from "../../scripts/dice.js";
import { sum } from "./timing.js";

const [BATCH, DISCOUNT, BASELINE_RATE] = [8, 0.97, 0.002];
const [BETA_1, BETA_2] = [0.9, 0.999];
const FIRST_SEED = 2 ** 31;

export class PolicyGradient {
  #steps = 0;

  constructor(environment, { seed, rate }) {
    const { conditions, actions } = environment.spaces;
    const table = () => actions.map((group) => group.map(() => new Float64Array(conditions.length + 1)));
    Object.assign(this, { environment, rate, table, weights: table(), mean: table(), variance: table() });
    Object.assign(this, { baseline: new Float64Array(conditions.length + 1), dice: diceOf(1 + 7919 * seed) });
  }

  /** The places of the weights that count: the first, and that of each condition that holds. */
  #active(observation) {
    const conditions = observation.slice(this.environment.spaces.blackboard.length);
    return [0, ...conditions.flatMap((holds, index) => (holds ? index + 1 : []))];
  }

  #draw(rows, active) {
    const scores = rows.map((row) => sum(active.map((place) => row[place])));
    const odds = scores.map((score) => Math.exp(score - Math.max(...scores)));
    const chances = odds.map((own) => own / sum(odds));
    let left = this.dice();
    return {
      chances,
      choice: Math.max(
        chances.findIndex((chance) => (left -= chance) < 0),
        0,
      ),
    };
  }

  play(seed) {
    let [observation, info] = this.environment.reset({ seed });
    const steps = [];
    for (let reward, isOver; !isOver;) {
      const active = this.#active(observation);
      const draws = this.weights.map((rows) => this.#draw(rows, active));
      [observation, reward, , isOver, info] = this.environment.step(draws.map(({ choice }) => choice));
      steps.push({ active, draws, reward });
    }
    return { steps, info };
  }

  #addGradient(steps, gradient) {
    let ahead = 0;
    for (const { active, draws, reward } of steps.toReversed()) {
      ahead = reward + DISCOUNT * ahead;
      const advantage = ahead - sum(active.map((place) => this.baseline[place]));
      for (const place of active) this.baseline[place] += BASELINE_RATE * advantage;
      draws.forEach(({ chances, choice }, group) =>
        chances.forEach((chance, action) => {
          for (const place of active) gradient[group][action][place] += advantage * ((action === choice) - chance);
        }),
      );
    }
  }

  #ascend(gradient) {
    const [first, second] = [BETA_1, BETA_2].map((beta) => 1 - beta ** (this.#steps + 1));
    this.#steps += 1;
    gradient.forEach((rows, group) =>
      rows.forEach((row, action) => {
        const [weights, mean, variance] = [this.weights, this.mean, this.variance].map((it) => it[group][action]);
        row.forEach((slope, place) => {
          mean[place] += (1 - BETA_1) * (slope - mean[place]);
          variance[place] += (1 - BETA_2) * (slope * slope - variance[place]);
          weights[place] += (this.rate * mean[place]) / first / (Math.sqrt(variance[place] / second) + 1e-8);
        });
      }),
    );
  }

  train(bouts) {
    for (let done = 0; done < bouts; done += BATCH) {
      const gradient = this.table();
      for (let bout = 0; bout < BATCH; bout++)
        this.#addGradient(this.play(FIRST_SEED + Math.floor(this.dice() * FIRST_SEED)).steps, gradient);
      this.#ascend(gradient);
    }
  }

  /** As a scenario stores one, which always does what is likeliest. */
  get policy() {
    const { conditions, actions } = this.environment.spaces;
    const named = (rows, group) =>
      Object.fromEntries(
        rows.map((row, action) => [actions[group][action], [...row].map((it) => Math.round(100 * it))]),
      );
    return { generation: 1, conditions, weights: this.weights.map(named) };
  }
}
