// A learner against the arena's first bot, with its weapon and aim: five training seeds on two levels, at the default
// settings. A policy gradient is given as many bouts. It takes half an hour.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { appraise, Environment, FightSweep, loadFiles, Training } from "../dist/library.js";
import { PolicyGradient } from "./support/policy-gradient.js";
import { sum, time } from "./support/timing.js";

const [TRAINING_SEEDS, TEST_SEEDS] = [[1, 2, 3, 4, 5], 200];
/** Of 0.03, 0.1 and 0.3, it had the most kills less deaths after 1,000 bouts. */
const RATE = 0.03;
const scene = JSON.parse(readFileSync(new URL("../scenes/learner.json", import.meta.url)));

/** The test runs are as long as a bout. */
function withLearner(scenario, learned) {
  const [{ name, fighter }, ...rest] = scenario.agents;
  return { ...scenario, duration: 60, agents: [{ name, fighter: { ...fighter, decider: { learned } } }, ...rest] };
}

/** The same two fighters, at the map's first two spawns. */
async function onMap(name) {
  const folder = join(process.env.WAYLEAP_CORPUS, "arenas");
  const { spawns } = JSON.parse(readFileSync(join(folder, `${name}.json`)));
  const agents = scene.agents.map((it, index) => ({ ...it, fighter: { ...it.fighter, start: spawns[index] } }));
  const scenario = { version: 1, level: { mesh: { url: `${name}.bsp` } }, agents };
  return [scenario, await loadFiles(scenario, (url) => readFileSync(join(folder, url)))];
}

const rowOf = (kills, lost) => ({ kills, killed: lost, "% of the kills": (100 * kills) / (kills + lost) });

/** By plain runs of the scenario. */
function tested(scenario, files) {
  const sweep = new FightSweep(scenario, files);
  const runs = Array.from({ length: TEST_SEEDS }, (_, seed) => sweep.samples(seed));
  return rowOf(sum(runs.map(([own]) => own.kills)), sum(runs.map(([own]) => own.deaths)));
}

function evolved(scenario, files, seed) {
  let [training, bouts] = [undefined, 0];
  const ms = time(() => {
    for (training = new Training(scenario, files, { seed }); training.bouts > 0; training.advance())
      bouts += training.bouts;
  });
  return { trained: training.scenario(), bouts, ms };
}

/** It trains with the same quick routes, and chooses five times a second. */
function ascended(scenario, files, seed, bouts) {
  const trainer = new PolicyGradient(new Environment({ ...scenario, search: "a-star" }, files, { ticks: 12 }), {
    seed,
    rate: RATE,
  });
  const ms = time(() => trainer.train(bouts));
  trainer.environment = new Environment(scenario, files, { ticks: 12 });
  const runs = Array.from({ length: TEST_SEEDS }, (_, seed) => trainer.play(seed).info);
  const drawn = rowOf(sum(runs.map(({ kills }) => kills)), sum(runs.map(({ deaths }) => deaths)));
  return { drawn, trained: withLearner(scenario, { policy: trainer.policy }), ms };
}

export default async function () {
  const levels = {
    arena: [scene, new Map()],
    ...(process.env.WAYLEAP_CORPUS && { aggressor: await onMap("aggressor") }),
  };
  const rows = {};
  function add(name, row) {
    rows[name] = row;
    console.error(name, JSON.stringify(row));
  }
  for (const [level, [written, files]] of Object.entries(levels)) {
    const scenario = withLearner(written, {});
    if (level === "arena") {
      const actions = new Environment(scenario).spaces.actions.filter((group) => !group.includes("shield"));
      const { trained, ms } = evolved(withLearner(written, { actions }), files, TRAINING_SEEDS[0]);
      add(`${level}, evolution with no action "shield"`, { ...tested(trained, files), "CPU s": ms / 1000 });
    }
    for (const seed of TRAINING_SEEDS) {
      const { trained, bouts, ms } = evolved(scenario, files, seed);
      add(`${level}, evolution, seed ${seed}`, { ...tested(trained, files), "CPU s": ms / 1000 });
      if (seed === TRAINING_SEEDS[0]) {
        const { contenders, kept } = await appraise(trained, files, { seeds: TEST_SEEDS });
        for (const { kind, kills, deaths } of contenders.slice(1))
          add(`${level}, ${kind}`, { ...rowOf(kills, deaths), ...(kind === "tree" && { kept }) });
      }
      if (level !== "arena" || seed > 3) continue;
      const gradient = ascended(scenario, files, seed, bouts);
      add(`${level}, gradient, seed ${seed}`, { ...tested(gradient.trained, files), "CPU s": gradient.ms / 1000 });
      add(`${level}, gradient drawing its actions, seed ${seed}`, gradient.drawn);
    }
  }
  return rows;
}
