import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { LapSearch, linkTo, Refusal, Simulation } from "wayleap";

const folder = mkdtempSync(join(tmpdir(), "wayleap-"));
after(() => rmSync(folder, { recursive: true }));

const cli = resolve("dist/cli.js");
const wayleap = (...args) => spawnSync(process.execPath, [cli, ...args], { cwd: folder, encoding: "utf8" });
const scene = (name) => JSON.parse(readFileSync(`scenes/${name}.json`, "utf8"));

/** 20 m to the touch. A run takes 3.33 s; hops at this air control, 10 m/s in the mean, take no less than 2. */
const STRAIGHT = {
  version: 1,
  level: { mesh: { url: "floor.obj" } },
  body: { airControl: 10 },
  course: { start: [1, 0, 2], checkpoints: [{ at: [21.9, 0.9, 2] }], method: "walk" },
};
const FLOOR = "v 0 0 0\nv 0 0 4\nv 40 0 4\nv 40 0 0\nf 1 2 3 4\n";
const FILES = new Map([["floor.obj", new TextEncoder().encode(FLOOR)]]);
writeFileSync(join(folder, "floor.obj"), FLOOR);

function save(scenario) {
  writeFileSync(join(folder, "course.json"), JSON.stringify(scenario));
  return "course.json";
}

function searched(scenario, files, plan) {
  const search = new LapSearch(scenario, files, plan);
  while (!search.advance().done);
  return search;
}

test("the command writes a scenario that replays from another folder, and finds the library's lap", () => {
  mkdirSync(join(folder, "out"));
  const { status, stdout } = wayleap("lap", save(STRAIGHT), "--effort", "0.02", "--seed", "3", "--out", "out/lap.json");
  const { time, recording } = searched(STRAIGHT, FILES, { effort: 0.02, seed: 3 }).report();
  assert.equal(status, 0);
  assert.ok(time > 1.98 && time < 2.2, `${time} s`);
  assert.match(stdout, new RegExp(`planned run takes 3\\.3\\d s, and the record lap ${time.toFixed(2)} s`));
  const { panes } = JSON.parse(readFileSync(join(folder, "out/lap.json"), "utf8"));
  assert.deepEqual(panes, [{ name: "Planned run" }, { name: "Record lap", patch: { course: { recording } } }]);
  const replay = wayleap("run", "out/lap.json", "--json");
  assert.deepEqual([replay.status, JSON.parse(replay.stdout).panes[1].course.time], [0, time]);
});

test("the command refuses what it cannot do, by its cause, and writes nothing", () => {
  const cases = [
    [["patrol-rules"], /course: is missing/],
    [["obstacle-course", "--pane", "0"], /course\.checkpoints\[3\]: is not reached/],
    [["gap", "--pane", "1"], /There is no pane 1/],
    [["gap", "--effort", "lots"], /--effort is a multiple/],
    [["gap", "--effort", "1000"], /effort: must be/],
    [["gap", "--seed", "1.5"], /--seed must be a whole number/],
    [["gap", "--out", "nowhere/lap.json"], /Cannot write/],
    [[save(STRAIGHT), "--out", "course.json"], /is the scenario/],
  ];
  for (const [args, cause] of cases) {
    const { status, stderr } = wayleap("lap", "--out", "refused.json", ...args);
    assert.match(stderr, cause);
    assert.deepEqual([status, existsSync(join(folder, "refused.json"))], [2, false]);
  }
});

test("a search has nothing to tell until the run is planned, and then draws both laps from start to finish", () => {
  const search = new LapSearch(STRAIGHT, FILES, { effort: 0.01 });
  assert.deepEqual([search.report(), search.draw(), search.scenario()], [undefined, undefined, undefined]);
  const shares = [];
  while (shares.at(-1) !== 1) shares.push(search.advance().share);
  assert.deepEqual(
    shares,
    shares.toSorted((a, b) => a - b),
  );
  assert.deepEqual(Object.keys(search.draw()), ["lap.best", "lap.planned"]);
  for (const { lines } of Object.values(search.draw())) assert.ok(lines[0] === 1 && lines.at(-3) >= 21);
  assert.throws(() => new LapSearch(STRAIGHT, FILES, { effort: NaN }), Refusal);
});

for (const name of ["obstacle-course", "record-lap"]) {
  test(`the lap of ${name} replays, wins, is all in whole numbers, and fits in a link`, () => {
    const scenario = scene(name);
    const simulation = Simulation.create(scenario);
    simulation.seek(Infinity);
    const [{ course, problems }, ...bots] = simulation.report().panes.toReversed();
    const finishers = bots.filter((bot) => bot.course.reached === course.legs.length);
    assert.deepEqual([course.reached, problems], [course.legs.length, []]);
    assert.ok(finishers.length > 0 && finishers.every((bot) => course.time < 0.9 * bot.course.time));
    assert.ok(course.legs.every(({ moves }) => !moves.includes("reset")));
    const { inputs, hash } = scenario.panes.at(-1).patch.course.recording;
    assert.ok(hash && !/[.o]/.test(inputs));
    assert.ok(linkTo(scenario, "").length < 4000);
  });

  test(
    `wayleap lap ${name} makes it again`,
    { skip: !process.env.WAYLEAP_THOROUGH && "it takes a minute or two" },
    () => {
      assert.equal(wayleap("lap", name, "--out", "again.json").status, 0);
      assert.deepEqual(JSON.parse(readFileSync(join(folder, "again.json"), "utf8")), scene(name));
    },
  );
}
