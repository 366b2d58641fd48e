import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { linkTo, scenarioFromLink } from "wayleap";
import { example } from "../manual.js";

const cli = resolve("dist/cli.js");
const outer = mkdtempSync(join(tmpdir(), "wayleap-"));
const folder = join(outer, "work");
mkdirSync(folder);
after(() => rmSync(outer, { recursive: true }));

const wayleap = (...args) => spawnSync(process.execPath, [cli, ...args], { cwd: folder, encoding: "utf8" });
const FLOOR = "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n";
writeFileSync(join(folder, "floor.obj"), FLOOR);

const course = (at, url = "floor.obj") => ({
  version: 1,
  level: { mesh: { url } },
  course: { start: [1, 0, 1], checkpoints: [{ at }], method: "walk" },
});

function save(scenario) {
  writeFileSync(join(folder, "scenario.json"), JSON.stringify(scenario));
  return "scenario.json";
}

test("the exit status tells a clean run from a shortfall from a refusal", () => {
  const runs = [course([8, 0, 1]), course([30, 0, 1]), course([8, 0, 1], "gone.obj")].map((one) =>
    wayleap("run", save(one)),
  );
  assert.deepEqual(
    runs.map((run) => run.status),
    [0, 1, 2],
  );
  assert.match(runs[0].stdout, /1 of 1 checkpoints/);
  assert.match(runs[1].stdout, /unreachable/);
  assert.equal(runs[2].stderr, "Cannot read gone.obj: there is no such file.\n");
  for (const args of [[], ["fly"], ["run"], ["run", "a", "--fast"], ["serve", "--port", "x"]])
    assert.equal(wayleap(...args).status, 2);
});

test("a trace has a row for every tick, a run's stride apart", () => {
  const { tick } = JSON.parse(wayleap("run", save(course([8, 0, 1])), "--json", "--trace", "trace.csv").stdout);
  const rows = readFileSync(join(folder, "trace.csv"), "utf8").trim().split("\n");
  assert.deepEqual(rows.slice(0, 2), ["tick,agent,x,y,z,grounded", "0,0,1.000000,0.000000,1.000000,1"]);
  assert.equal(rows.length, tick + 2);
  assert.ok(Math.abs(rows.at(-1).split(",")[2] - (1 + tick / 10)) < 1e-3);
});

test("a link holds the mesh's hash and replays the run", () => {
  const file = save(course([8, 0, 8]));
  const link = wayleap("link", file, "--base", "https://example.org/").stdout.trim();
  assert.equal(scenarioFromLink(link).level.mesh.hash, createHash("sha256").update(FLOOR).digest("hex").slice(0, 16));
  assert.equal(wayleap("run", link, "--json").stdout, wayleap("run", file, "--json").stdout);
  assert.match(wayleap("run", link.slice(0, -5)).stderr, /damaged/);
});

test("a link reads nothing outside the working folder", () => {
  writeFileSync(join(outer, "floor.obj"), FLOOR);
  symlinkSync(join(outer, "floor.obj"), join(folder, "alias.obj"));
  for (const url of ["../floor.obj", join(outer, "floor.obj"), "alias.obj"]) {
    assert.match(wayleap("run", linkTo(course([8, 0, 8], url), "")).stderr, /outside the working folder/);
    assert.equal(wayleap("run", save(course([8, 0, 8], url))).status, 0);
  }
});

test("a name cannot steer the terminal", () => {
  const { stdout } = wayleap("run", save({ ...course([8, 0, 8]), panes: [{ name: "a\u001b[2Jb" }] }));
  assert.match(stdout, /== a \[2Jb ==/);

  const name = "a\u001b[2J\u009b2Jb";
  const fight = save({ ...course([8, 0, 8]), duration: 0.1, fighter: { start: [5, 0, 5] }, panes: [{ name }] });
  const [json, csv] = [wayleap("run", fight, "--json").stdout, wayleap("sweep", fight, "--seeds", "0").stdout];
  assert.equal(JSON.parse(json).name, name);
  assert.match(csv, /,a \[2J 2Jb,/);
  assert.doesNotMatch(json + csv, /(?![\r\n])\p{Cc}/u);
});

test("a trace is never written over the scenario or its level", () => {
  const file = save(course([8, 0, 1]));
  for (const input of [file, "floor.obj"]) assert.equal(wayleap("run", file, "--trace", input).status, 2);
  assert.equal(wayleap("run", file).status, 0);
});

test("inspect sums up a mesh and a point file", () => {
  writeFileSync(join(folder, "nodes.csv"), "x;y\n1;2\n3;4\n");
  const summary = (name) => JSON.parse(wayleap("inspect", name, "--json").stdout);
  assert.deepEqual(summary("floor.obj"), { triangles: 2, area: 100, min: [0, 0, 0], max: [10, 0, 10] });
  assert.deepEqual(summary("nodes.csv"), { points: 2 });
});

test("serve serves the built page", async (t) => {
  const server = spawn(process.execPath, [cli, "serve", "--port", "0"]);
  t.after(() => server.kill());
  const [address] = String(await once(server.stdout, "data")).match(/http:\/\/127\.0\.0\.1:\d+\//);
  assert.equal(await (await fetch(address)).text(), readFileSync("dist/site/index.html", "utf8"));
});

test("compare races every method over a course, and prints a reference table as text", () => {
  const reference = { title: "Elsewhere\u001b[2J", rows: [["a", "b"], ["1"]] };
  const { stdout, status } = wayleap("compare", save({ ...course([7.81, 0, 1]), reference }));
  const lines = stdout.split("\n").map((line) => line.trim().split(/ {2,}/));
  assert.equal(status, 0);
  assert.deepEqual(lines[0], ["time", "checkpoints", "hand-placed links", "missed jumps", "traces cast"]);
  // 6 m to the touch, at 6 m/s.
  assert.deepEqual(lines[1], ["Walking only", "1.02 s", "1 of 1", "0", "0", "0"]);
  assert.deepEqual(
    lines.slice(2, 8).map((row) => row[0]),
    ["Raised step height", "Hand-placed links", "Both", "Generated links", "Generated, every move", "Voxel search"],
  );
  assert.deepEqual(lines[9], ["build time", "graph size", "memory", "query time", "lap time", "missed jumps"]);
  assert.match(lines[10].join("|"), /^Walking only\|[\d.]+ [µm]?s\|\d+\|[\d.]+ k?B\|[\d.]+ [µm]?s\|1.02 s\|0$/);
  const { times, panes } = JSON.parse(wayleap("compare", save(course([7.81, 0, 1])), "--json").stdout);
  assert.deepEqual(
    times.map(({ pane, floor, build, query }) => [floor > 0, build > 0, query > 0, panes[pane].graph.nodes > 0]),
    panes.map(({ voxels }) => [!voxels, true, true, true]),
  );
  assert.deepEqual(lines.slice(18, 21), [["Elsewhere [2J"], ["a", "b"], ["1"]]);
  assert.match(wayleap("compare", save({ version: 1 })).stderr, /^course: is missing/);
});

const PAPER = { version: 1, seed: 42, patrol: { nodes: { random: 30 }, precision: 0.2 } };

test("a sweep that is split by seeds joins up to the whole, and has the paper's lengths", () => {
  const rows = (seeds) =>
    wayleap(
      "sweep",
      save(PAPER),
      "--seeds",
      seeds,
      "--rules",
      "Best, one-step-back,lag-0",
      "--precision",
      "0.2:0.3:0.1",
    )
      .stdout.trim()
      .split("\r\n");
  const [whole, first, second] = ["41-43", "41", "42..43"].map(rows);
  assert.deepEqual([...first, ...second.slice(1)], whole);
  const lengths = second.slice(1, 4).map((row) => Number(row.split(",")[4]).toFixed(4));
  assert.deepEqual([whole.length, lengths], [1 + 3 * 3 * 2, ["2.6484", "5.8456", "3.5873"]]);
});

test("a sweep's faulty flag is refused by name, and its nodes are not written over", () => {
  writeFileSync(join(folder, "nodes.csv"), "0,0\n1,1\n");
  const listed = save({ version: 1, patrol: { nodes: { url: "nodes.csv" } } });
  for (const [flags, words] of [
    [["--seeds", "9-3"], /--seeds is a range from low to high/],
    [["--precision", "0:1"], /--precision takes numbers/],
    [["--out", "nodes.csv"], /one of its files/],
  ]) {
    const { status, stderr } = wayleap("sweep", listed, ...flags);
    assert.deepEqual([status, words.test(stderr)], [2, true], stderr);
  }
});

test("compare holds every patrol rule against the best", () => {
  assert.match(wayleap("compare", save(PAPER)).stdout, /Nearest +3\.5873 +1\.355 .* 2\.6484 \(proven\)/);
});

/** Three bullets of 40 at a still target of 100: all hit, and the last kills. */
const DUEL = {
  version: 1,
  duration: 2,
  level: { boxes: [{ min: [0, -1, 0], max: [12, 0, 4] }] },
  weapons: { gun: { magazine: 3, damage: 40 } },
  fighter: { start: [1, 0, 2], weapon: "gun", decider: { tree: { do: "shoot" } } },
  agents: [{ name: "Mål", fighter: { start: [9, 0, 2], weapon: "none", decider: { tree: { do: "wait" } } } }],
};
const DUELS = {
  ...DUEL,
  panes: [{ name: "Three" }, { name: "Two", patch: { weapons: { gun: { magazine: 2 } } } }],
  reference: { title: "Elsewhere", rows: [["gun", "hits"]] },
};
const written = (name) => readFileSync(join(folder, name), "utf8").trim().split("\r\n");

test("a sweep of fighters has a row for each seed, difficulty, pane and fighter, and prints the means", () => {
  const flags = ["--seeds", "3-4", "--difficulty", "1,0,1", "--lead", "--out", "hits.csv"];
  const { stdout } = wayleap("sweep", save(DUELS), ...flags);
  const rows = written("hits.csv");
  assert.equal(rows.length, 1 + 2 * 2 * 2 * 2);
  assert.match(rows[0], /^seed,difficulty,lead,pane,agent,team,decider,shots,hits,hit_rate,/);
  assert.match(rows[9], /^4,1,true,Three,Agent 0,,tree,3,3,1,/);
  assert.match(rows[10], /^4,1,true,Three,Mål,/);
  assert.match(stdout, /Two +1 +2\.0 of 2 \(100\.0% ± 0\.0\).*Elsewhere.*Kills.*Three +1 +1\.0 ± 0\.0/s);
});

test("a sweep takes the patrol before the fighters unless an aim is given, and refuses a faulty one", () => {
  const both = save({ ...DUEL, patrol: { nodes: { random: 3 } } });
  assert.match(wayleap("sweep", both, "--seeds", "0").stdout, /^seed,rule,/);
  assert.match(wayleap("sweep", both, "--seeds", "0", "--no-lead").stdout, /\n0,1,false,,Agent 1,/);
  for (const [flags, words] of [
    [["--difficulty", "2"], /--difficulty is from 0 to 1/],
    [["--lead", "--no-lead"], /not both/],
    [["--lead", "--rules", "best"], /--rules is for a sweep of a patrol/],
  ])
    assert.match(wayleap("sweep", both, ...flags).stderr, words);
  assert.match(wayleap("sweep", save(PAPER), "--lead").stderr, /no fighter/);
});

test("run, compare and export give fighters' results and decisions", () => {
  assert.match(wayleap("run", save(DUEL), "--log").stdout, /hits +3 of 3 .*Mål +death +dies +killed by Agent 0/s);
  assert.equal(wayleap("compare", save(DUEL)).stdout, wayleap("run", save(DUEL)).stdout);
  const file = save(DUELS);
  assert.match(wayleap("compare", file).stdout, /hits +kills +deaths +cost per tick\n +Three +3 of 3 +1 +0 /);
  const { decisions } = JSON.parse(wayleap("run", file, "--log", "--json").stdout);
  const deaths = decisions.filter(({ kind }) => kind === "death").map(({ pane, agent }) => [pane, agent]);
  assert.deepEqual(deaths, [[0, 1]]);
  for (const table of ["fighters", "decisions"]) wayleap("export", file, "--table", table, "--out", `${table}.csv`);
  assert.match(written("fighters.csv")[3], /^Two,Agent 0,,tree,2,2,1,/);
  assert.equal(written("decisions.csv").length, 1 + decisions.length);
});

test("a built-in scene runs by its name, and prints as a file to start from", () => {
  assert.match(wayleap("scenes").stdout, /^ {2}gap +A gap$/m);
  const copy = save(JSON.parse(wayleap("scenes", "gap").stdout));
  assert.equal(wayleap("run", "gap", "--json").stdout, wayleap("run", copy, "--json").stdout);
  const { status, stderr } = wayleap("run", "gapp");
  assert.equal(status, 2);
  assert.match(stderr, /no such file or built-in scene as "gapp"/);
});

test("the manual's job for CI fails once an edit of the level cuts off its target", () => {
  const scenario = save(JSON.parse(example("../README", "json")));
  const slab = (from, to) => `v ${from} 0 0\nv ${from} 0 4\nv ${to} 0 4\nv ${to} 0 0\nf -4 -3 -2 -1\n`;
  // A jump carries the body 4.8 m.
  const [passed, failed] = [3, 7].map((gap) => {
    writeFileSync(join(folder, "level.obj"), slab(0, 11 - gap) + slab(11, 14));
    return wayleap("audit", scenario, "--fixes");
  });
  assert.deepEqual([passed.status, failed.status], [0, 1]);
  assert.match(failed.stdout, /7\.00 m wide/);
  assert.ok(failed.stdout.includes(example("../README", "console").split("...\n")[1]), failed.stdout);
});

test("a level given in place of a scenario is answered with a scenario that runs it", () => {
  const suggested = wayleap("run", "floor.obj").stderr.trim().split("\n").at(-1);
  assert.match(wayleap("run", save(JSON.parse(suggested))).stdout, /1 of 1 checkpoints/);
});

test("a crowd's run is told in words, and its comparison sets traces against links", () => {
  const file = save({ version: 1, duration: 5, level: { mesh: { url: "floor.obj" } }, crowd: { count: 12 } });
  const { arrivals } = JSON.parse(wayleap("run", file, "--json").stdout).crowd;
  assert.match(
    wayleap("run", file).stdout,
    new RegExp(`Crowd: 12 agents reached ${arrivals} goals\n.*overlapping`, "s"),
  );
  assert.match(wayleap("compare", file).stdout, /mean tick.*jump traces.*\n +Raised step height.*\n +Generated links/);
  const { panes, tickTimes } = JSON.parse(wayleap("compare", file, "--json").stdout);
  assert.deepEqual(
    panes.map(({ crowd }) => crowd.tracesCast > 0),
    [true, false],
  );
  assert.deepEqual(
    tickTimes.map(({ ticks }) => ticks),
    [300, 300],
  );
});

test("an agent of a crowd that cannot go on fails the run, which says where it stood", () => {
  // The navmesh leads up onto the platform, but the traces pass under it.
  const boxes = [
    { min: [0, -1, 0], max: [14, 0, 7] },
    { min: [7, 1, 1.5], max: [12, 1.3, 5.5] },
  ];
  const stations = [
    { at: [2, 0, 3.5], radius: 0 },
    { at: [10, 1.3, 3.5], radius: 0 },
  ];
  const crowd = { count: 1, method: "step-height", stations };
  const { status, stdout } = wayleap("run", save({ version: 1, duration: 65, level: { boxes }, crowd }));
  assert.equal(status, 1);
  assert.match(stdout, /stuck for a minute +1\n.*Problem at crowd: An agent was stuck .* at \(6\.6, 0, 3\.5\)/s);
});

const GAME = {
  version: 1,
  level: { mesh: { url: "floor.obj" } },
  commands: [
    { tick: 0, do: { spawn: { at: [1, 0, 1] } } },
    { tick: 0, do: { spawn: { at: [1, 0, 5] } } },
    { tick: 0, do: { setGoal: { id: 0, at: [9, 0, 1] } } },
    { tick: 5, do: { setGoal: { id: 1, at: [7, 0, 5] } } },
    { tick: 31, do: { remove: { id: 0 } } },
  ],
};
const lastRow = (name) => readFileSync(join(folder, name), "utf8").trim().split("\n").at(-1).split(",");

test("spawned agents are in the table, and are traced under their ids up to the end", () => {
  assert.match(wayleap("run", save(GAME)).stdout, /Spawned: 1 agent\n.*\n\s*1 +arrived +\(7, 0, 5\)/);
  const [plain, traced] = [[], ["--trace", "trace.csv"]].map((more) => wayleap("run", save(GAME), "--json", ...more));
  assert.equal(traced.stdout, plain.stdout);
  assert.deepEqual(lastRow("trace.csv").slice(0, 2), [String(JSON.parse(plain.stdout).tick), "1"]);
});

test("an agent's run is written as a scenario that replays it from another folder, a removed one's too", () => {
  mkdirSync(join(folder, "replays"));
  for (const [agent, x] of [
    ["0", 4],
    ["1", 7],
  ]) {
    const run = wayleap("run", save(GAME), "--replay", "replays/run.json", "--agent", agent);
    assert.equal(run.stdout, wayleap("run", save(GAME)).stdout);
    assert.equal(wayleap("run", "replays/run.json", "--trace", "trace.csv").status, 0);
    assert.ok(Math.abs(lastRow("trace.csv")[2] - x) < 0.05);
  }
  const refusals = [
    [["--agent", "1"], /goes with --replay/],
    [["--replay", "run.json", "--agent", "1.5"], /whole number/],
    [["--replay", "run.json", "--agent", "9"], /no agent 9/],
    [["--replay", "scenario.json"], /is the scenario/],
  ];
  for (const [args, message] of refusals) {
    const { status, stderr } = wayleap("run", save(GAME), ...args);
    assert.deepEqual([status, message.test(stderr)], [2, true], stderr);
  }
});
