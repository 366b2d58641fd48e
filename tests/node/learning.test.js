// Training, appraising and the environment, by the command line and the library.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { appraise, Environment, FightSweep, linkTo, loadFiles, PatrolSweep, Simulation, Training } from "wayleap";
import { example } from "../manual.js";
import { yardMap } from "../marked-levels.js";

const [cli, cwd] = [resolve("dist/cli.js"), mkdtempSync(join(tmpdir(), "wayleap-"))];
after(() => rmSync(cwd, { recursive: true }));

const wayleap = (...args) => spawnSync(process.execPath, [cli, ...args], { cwd, encoding: "utf8" });
const save = (name, contents) => writeFileSync(join(cwd, name), JSON.stringify(contents)) ?? name;
const read = (name) => JSON.parse(readFileSync(join(cwd, name), "utf8"));
const learnedIn = ({ fighter }) => fighter.decider.learned;

const duel = (learned, level = { boxes: [{ min: [0, -1, 0], max: [20, 0, 8] }] }) => ({
  version: 1,
  duration: 10,
  level,
  fighter: { start: [2, 0, 4], decider: { learned } },
  agents: [{ name: "Guard", fighter: { start: [15, 0, 4], facing: 180, aim: { difficulty: 0.5 } } }],
});

function trained(scenario, seed) {
  const training = new Training(scenario, new Map(), { seed });
  while (training.advance());
  return training.scenario();
}

test("any number of workers learns what the library does, and another seed learns something else", () => {
  const scenario = duel({ generations: 3, bout: 5 });
  for (const workers of ["1", "3"]) {
    const { status, stdout } = wayleap(
      "train",
      save("a.json", scenario),
      "--seed",
      "4",
      "--workers",
      workers,
      "--out",
      "b.json",
    );
    assert.deepEqual([status, read("b.json")], [0, trained(scenario, 4)]);
    assert.match(stdout, /generation +reward of a bout +of the kills\n +0 +-\d/);
  }
  assert.notDeepEqual(read("b.json"), trained(scenario, 5));
  assert.equal(JSON.parse(wayleap("run", "b.json", "--json").stdout).fighter.decider, "learned");
  assert.match(wayleap("train", "b.json", "--out", "c.json").stderr, /has had its 3 generations/);
  wayleap("train", "b.json", "--afresh", "--seed", "5", "--out", "c.json");
  assert.deepEqual(read("c.json"), trained(scenario, 5));
});

test(
  "an interrupted training keeps its work, and goes on as it would have",
  { skip: process.platform === "win32" },
  async () => {
    const child = spawn(
      process.execPath,
      [cli, "train", save("d.json", duel({ generations: 9999, bout: 5 })), "--out", "e.json"],
      { cwd },
    );
    while (!existsSync(join(cwd, "e.json")) && child.exitCode === null) await setTimeout(10);
    child.kill("SIGINT");
    assert.deepEqual(await once(child, "exit"), [1, null]);
    const partial = read("e.json");
    const generations = (learnedIn(partial).generations = learnedIn(partial).policy.generation + 2);
    wayleap("train", save("e.json", partial), "--out", "e.json");
    assert.deepEqual(read("e.json"), trained(duel({ generations, bout: 5 }), 0));
  },
);

test("a policy that no longer fits is refused, unless it is trained afresh", () => {
  const scenario = trained(duel({ generations: 1, bout: 1 }), 0);
  scenario.fighter.weapon = "none";
  const args = ["train", save("f.json", scenario), "--out", "f.json"];
  assert.match(wayleap(...args).stderr, /^fighter\.decider\.learned\.policy\.weights\[0\]\.reload: is not among/);
  assert.deepEqual([wayleap(...args, "--afresh").status, wayleap("run", "f.json").status], [0, 0]);
});

test("a pane's new policy has none of the scenario's earlier selves", () => {
  const base = trained(duel({ generations: 10, bout: 1, opponents: ["earlier"] }), 0);
  const patch = { fighter: { decider: { learned: { policy: null, generations: 1 } } } };
  const { panes } = trained({ ...base, panes: [{ name: "New", patch }] }, 0);
  assert.deepEqual([learnedIn(base).policy.earlier.length, learnedIn(panes[0].patch).policy.earlier], [1, []]);
});

test("a trained scenario still finds its files from another folder", () => {
  writeFileSync(join(cwd, "floor.obj"), "v 0 0 0\nv 0 0 8\nv 20 0 8\nv 20 0 0\nf 1 2 3 4\n");
  writeFileSync(join(cwd, "nodes.csv"), "x,y,z\n15,0,4\n15,0,6\n");
  const scenario = duel({ generations: 1, bout: 1 }, { mesh: { url: "floor.obj" } });
  scenario.agents[0].fighter.patrol = { nodes: { url: "nodes.csv" } };
  mkdirSync(join(cwd, "far"));
  assert.equal(wayleap("train", save("g.json", scenario), "--out", "far/g.json").status, 0);
  assert.equal(wayleap("run", "far/g.json").status, 0);
  assert.match(wayleap("train", "g.json", "--out", "nodes.csv").stderr, /one of its files/);
});

test("bad requests are refused with their cause, and write nothing", () => {
  const good = save("h.json", duel({ generations: 1, bout: 1 }));
  for (const [args, cause] of [
    [["train", good], /Give --out/],
    [["train", good, "--out", "no.json", "--seed", "1.5"], /--seed must be a whole number/],
    [["train", good, "--out", "no.json", "--workers", "0"], /--workers must be a whole number from 1/],
    [["train", good, "--out", "nowhere/no.json"], /Cannot write/],
    [["train", "arena", "--out", "no.json"], /has no learner/],
    [
      ["train", save("i.json", duel({ reward: {} })), "--out", "no.json"],
      /^fighter\.decider\.learned\.reward: unknown field/,
    ],
    [["tactics", good, "--agent", "1"], /no learner there\. There is agent 0 of pane 0/],
    [["tactics", good, "--seeds", "0"], /seeds/],
  ]) {
    const { status, stderr } = wayleap(...args);
    assert.deepEqual([status, existsSync(join(cwd, "no.json"))], [2, false], stderr);
    assert.match(stderr, cause);
  }
});

test("tactics writes a tree that runs beside the learner", () => {
  const scenario = save("j.json", trained(duel({ generations: 5, bout: 10 }), 1));
  const { stdout } = wayleap("tactics", scenario, "--seeds", "3", "--out", "k.json");
  assert.match(stdout, /on 3 seeds.*Learned.*Its tree.*Random.*Untrained +0 .*shoot.*The tree keeps \d+%/s);
  const { panes } = JSON.parse(wayleap("run", "k.json", "--json").stdout);
  assert.deepEqual(
    panes.map(({ name, fighter }) => [name, fighter.decider, fighter.kills > 0]),
    [
      ["Learned", "learned", true],
      ["Its tree", "tree", true],
    ],
  );
});

test("an appraisal can be cancelled", async () => {
  await assert.rejects(appraise(duel({}), new Map(), { signal: AbortSignal.abort() }), { name: "AbortError" });
});

test("the scene's policy adds under a kilobyte to its link", () => {
  const scene = JSON.parse(readFileSync("scenes/learner.json", "utf8"));
  const whole = linkTo(scene, "").length;
  delete learnedIn(scene.agents[0]).policy;
  assert.ok(whole - linkTo(scene, "").length < 1000);
});

test("the environment repeats from a seed, and refuses what is no action", () => {
  const environment = new Environment(duel({ bout: 4 }));
  const episodes = () =>
    [{ seed: 3 }, {}].map((options) => {
      const steps = [environment.reset(options)];
      while (!steps.at(-1)[3]) steps.push(environment.step([2, 0, 0]));
      return steps;
    });
  const [first, second] = episodes();
  assert.deepEqual([first.length, episodes()], [1 + 40, [first, second]]);
  assert.notDeepEqual(first, second);
  environment.reset();
  for (const action of [
    [0.5, 0, 0],
    [-1, 0, 0],
    [NaN, 0, 0],
    [99, 0, 0],
  ])
    assert.throws(() => environment.step(action), { name: "Refusal", path: "action[0]" });
});

test("the manual's trainer shoots its way to a reward", () => {
  const program = `const scenario = ${JSON.stringify(duel({ bout: 10 }))}; ${example("enemies#bring-your-own-trainer", "js")}`;
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "--eval", program], {
    encoding: "utf8",
  });
  assert.ok(Number(stdout) > 1, stdout + stderr);
});

test("sweeps have the body that a level's file gives, as a plain run does", async () => {
  const level = { mesh: { url: "yard.map" } };
  const files = await loadFiles({ version: 1, level }, () => Buffer.from(yardMap()));
  const finished = (scenario) => {
    const simulation = Simulation.create(scenario, files);
    simulation.runToEnd();
    return simulation.report();
  };
  const tree = { sequence: [{ do: "chase" }, { do: "bash" }] };
  const agents = [tree, { do: "wait" }].map((tree, index) => ({
    fighter: { start: [1 + 10 * index, 0, -2], decider: { tree } },
  }));
  // At Quake's 10 m/s it is there in a second, and at the default 6 m/s it is not.
  const fight = { version: 1, duration: 1.2, level, agents };
  assert.deepEqual([finished(fight).fighter.blows, new FightSweep(fight, files).samples(0)[0].blows], [1, 1]);
  const patrol = { version: 1, level, patrol: { nodes: { random: 5 }, metric: "time" } };
  assert.equal(new PatrolSweep(patrol, files).samples(0)[0].length, finished(patrol).patrol.length);
});
