import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { linkTo, loadFiles, parseScenario, previewMesh, scenarioFromLink, Simulation, Training } from "wayleap";
import { reference } from "../../scripts/reference.js";
import { dracoFloor } from "../gltf-files.js";
import { anchorOf, example, examples, PAGES, textOf } from "../manual.js";
import { block, yardGltf, yardMap } from "../marked-levels.js";

const scenarioAt = (place) => parseScenario(example(place, "json"));

function finished(scenario) {
  const simulation = Simulation.create(scenario);
  simulation.runToEnd();
  return simulation.report();
}

test("the reference is what the schemas give", async () => {
  assert.ok(textOf("reference") === (await reference()), "docs/reference.md is stale: run node scripts/reference.js");
});

test("the reference names every field of a scenario", () => {
  const fields = new Set();
  JSON.parse(readFileSync("docs/scenario.schema.json", "utf8"), (key, value) => {
    if (key === "properties") for (const field of Object.keys(value)) fields.add(field);
    return value;
  });
  const page = textOf("reference");
  assert.ok(fields.has("jumpSpeed"));
  assert.deepEqual(
    [...fields].filter((field) => !page.includes(`\`${field}\``)),
    [],
  );
});

test("the tutorial's gap gets the verdict that it shows, and its stronger jump crosses", () => {
  const scenario = scenarioAt("tutorial");
  const [{ reason, fix, levelFix }] = finished(scenario).course.legs;
  for (const { message } of [reason, fix, levelFix])
    assert.ok(example("tutorial", "console").includes(message), message);
  assert.deepEqual(finished({ ...scenario, body: { jumpSpeed: 11 } }).course.legs[0].moves, ["walk", "jump", "walk"]);
});

test("the manual's flyer goes over its wall", () => {
  const [leg] = finished(scenarioAt("navigation")).course.legs;
  assert.deepEqual([leg.status, leg.moves], ["reached", ["fly"]]);
});

test("the manual's audit has its two findings", () => {
  const simulation = Simulation.create(scenarioAt("levels"));
  while (!simulation.audit().done);
  assert.deepEqual(
    simulation.auditReport().findings.map(({ kind, target }) => `${kind} ${target}`),
    ["unreachable star", "skip door"],
  );
});

test("both planners swing over the manual's wide gap", () => {
  const swings = finished(scenarioAt("comparing#links-or-voxels")).panes.map(({ course }) => [
    course.reached,
    course.legs[0].moves.includes("swing"),
  ]);
  assert.deepEqual(swings, [
    [1, true],
    [1, true],
  ]);
});

test("the patrol in the manual gives the paper's lengths", () => {
  assert.deepEqual(
    finished(scenarioAt("enemies#patrols")).panes.map((pane) => pane.patrol.length.toFixed(4)),
    ["3.5873", "5.8456"],
  );
});

test("the JavaScript in the manual runs 7.2 m at 6 m/s", () => {
  const printed = execFileSync(process.execPath, ["--input-type=module", "--eval", example("api", "js")], {
    encoding: "utf8",
  });
  assert.equal(printed.trim().split("\n").at(-1), "1.2");
});

test("the game in the manual hears its agent arrive, after 18 m at 6 m/s and a jump", () => {
  const printed = execFileSync(
    process.execPath,
    ["--input-type=module", "--eval", example("api#commands-at-run-time", "js")],
    {
      encoding: "utf8",
    },
  );
  assert.ok(Number(printed) >= 179 && Number(printed) < 210, printed);
});

test("the deciders in the manual each attack their target", () => {
  const sections = ["fights-and-deciders", "goap", "state-machines"];
  const [scenario, goap, machine] = sections.map((section) => JSON.parse(example(`enemies#${section}`, "json")));
  const [{ fighter: guard }] = scenario.agents;
  for (const decider of [guard.decider, { goap }, { machine }]) {
    guard.decider = decider;
    const { fighter, problems } = finished(scenario);
    assert.deepEqual([fighter.decider, fighter.kills > 0, problems], [Object.keys(decider)[0], true, []]);
  }
});

test("the manual's learner earns more as it is trained", () => {
  const scenario = scenarioAt("enemies#fights-and-deciders");
  scenario.agents[0].fighter.decider = JSON.parse(example("enemies#bots-that-learn", "json"));
  scenario.agents[1].fighter.facing = 180;
  scenario.level.boxes.push({ min: [4, 0, 0], max: [5, 3, 2.5] });
  const training = new Training(scenario);
  const [first, ...later] = Array.from({ length: 5 }, () => training.advance().reward.mean);
  assert.ok(later.at(-1) > first);
});

test("the crowd in the manual jumps its gap for every goal, and nobody falls", () => {
  const { count, arrivals, jumps, falls } = finished(scenarioAt("comparing#crowds")).crowd;
  assert.ok(arrivals >= count && jumps >= arrivals && falls === 0);
});

test("the recording in the manual jumps a gap of 3 m", () => {
  const [, inputs] = /`inputs`, such as `(.*?)`/.exec(textOf("api"));
  const scenario = scenarioAt("tutorial");
  [scenario.level.boxes[0].max[0], scenario.level.boxes[1].min[0]] = [6, 9];
  const { reached, legs } = finished({ ...scenario, course: { ...scenario.course, recording: { inputs } } }).course;
  assert.deepEqual([reached, legs[0].moves], [1, ["walk", "jump", "walk"]]);
});

test("the manual's tiles go the long way round, and its corners the short", () => {
  const [tiles, corners] = finished(scenarioAt("comparing#representations")).panes.map(({ path }) => path.length);
  // Two rows aside and back, and nine along; then by the two nearer corners of the box.
  assert.equal(tiles, 13);
  assert.ok(Math.abs(corners - (2 * Math.hypot(3.5, 1.5) + 2)) < 1e-3);
});

test("a link keeps the manual's view", () => {
  const view = JSON.parse(example("sharing", "json"));
  assert.deepEqual(scenarioFromLink(linkTo({ version: 1, view }, "")).view, view);
});

test("the manual's program loads a GLB", async () => {
  const program = `(async () => { ${example("api#loading-files", "js").replace(/^import .*/gm, "")} return simulation; })()`;
  const readFile = (url) => ({ "arena.glb": dracoFloor(6, 4) })[url];
  const { triangles } = (await runInNewContext(program, { readFile, loadFiles, Simulation })).drawWorld()[
    "level.surface"
  ];
  assert.equal(triangles.length, 2 * 9);
});

test("the manual's roles mark what they name", async () => {
  const previewOf = async (mesh, text) => {
    const scenario = { version: 1, level: { mesh } };
    return previewMesh(scenario, await loadFiles(scenario, () => Buffer.from(text)));
  };
  const more = [block("Lava", [0, -3, 0], [9, -2, 9]), { name: "Spring2", translation: [3, 0, 1] }];
  const { spawns, targets, problems } = await previewOf(
    JSON.parse(example("importing#roles", "json")),
    yardGltf(1, more),
  );
  assert.deepEqual([spawns, targets, problems], [1, 2, []]);
  const otherGame = yardMap().replace("info_player_deathmatch", "player");
  assert.equal(
    (await previewOf(JSON.parse(example("importing#from-trenchbroom", "json")).level.mesh, otherGame)).spawns,
    1,
  );
});

test("the manual has no example besides those that are run", () => {
  const found = PAGES.flatMap((page) =>
    ["json", "js"].flatMap((kind) => examples(page, kind).map(() => `${page}.${kind}`)),
  );
  const json =
    "comparing comparing comparing enemies enemies enemies enemies enemies importing importing levels navigation sharing tutorial".split(
      " ",
    );
  const here = [...json.map((page) => `${page}.json`), "api.js", "api.js", "api.js"];
  // By cli.test.js, audit.test.js, engines.test.js, follower.test.js, learning.test.js and the browser's embed.spec.js.
  const elsewhere = ["../README.json", "api.js", "enemies.js", ...Array(4).fill("engines.js"), "sharing.js"];
  assert.deepEqual(found.sort(), [...here, ...elsewhere].sort());
});

test("every relative link in the manual leads to a file, and to a heading of it", () => {
  const proseOf = (page) => textOf(page).replace(/```.*?```/gs, "");
  const anchorsOf = (page) => [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) => anchorOf(heading));
  const links = PAGES.flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, file, anchor]) => {
      const from = join("docs", `${page}.md`);
      return { from, to: file ? join(dirname(from), file) : from, anchor };
    }),
  );
  const isBroken = ({ to, anchor }) =>
    !existsSync(to) || (anchor !== undefined && !anchorsOf(relative("docs", to).replace(/\.md$/, "")).includes(anchor));
  assert.ok(links.length > PAGES.length);
  assert.deepEqual(links.filter(isBroken), []);
});
