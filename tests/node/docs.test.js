import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { linkTo, loadFiles, parseScenario, scenarioFromLink, Simulation } from "wayleap";
import { dracoFloor } from "../gltf-files.js";
import { example, examples, PAGES, textOf } from "../manual.js";

function finished(page) {
  const simulation = Simulation.create(parseScenario(example(page, "json")));
  simulation.runToEnd();
  return simulation.report();
}

test("the scenario in the manual jumps its gap", () => {
  assert.deepEqual(finished("scenarios").course.legs[0].moves, ["walk", "jump", "walk"]);
});

test("both planners swing over the manual's wide gap", () => {
  const swings = finished("air").panes.map(({ course }) => [course.reached, course.legs[0].moves.includes("swing")]);
  assert.deepEqual(swings, [
    [1, true],
    [1, true],
  ]);
});

test("the patrol in the manual gives the paper's lengths", () => {
  assert.deepEqual(
    finished("patrols").panes.map((pane) => pane.patrol.length.toFixed(4)),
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
  const printed = execFileSync(process.execPath, ["--input-type=module", "--eval", example("games", "js")], {
    encoding: "utf8",
  });
  assert.ok(Number(printed) >= 179 && Number(printed) < 210, printed);
});

test("the deciders in the manual each attack their target", () => {
  const [scenario, goap, machine] = examples("behaviour", "json").map((json) => JSON.parse(json));

  const [{ fighter: guard }] = scenario.agents;
  for (const decider of [guard.decider, { goap }, { machine }]) {
    guard.decider = decider;
    const simulation = Simulation.create(scenario);
    simulation.runToEnd();
    const { fighter, problems } = simulation.report();
    assert.deepEqual([fighter.decider, fighter.kills > 0, problems], [Object.keys(decider)[0], true, []]);
  }
});

test("the crowd in the manual jumps its gap for every goal, and nobody falls", () => {
  const { count, arrivals, jumps, falls } = finished("crowds").crowd;
  assert.ok(arrivals >= count && jumps >= arrivals && falls === 0);
});

test("the recording in the manual jumps its gap", () => {
  const { reached, legs } = finished("race").course;
  assert.deepEqual([reached, legs[0].moves], [1, ["walk", "jump", "walk"]]);
});

test("the manual's tiles go the long way round, and its corners the short", () => {
  const [tiles, corners] = finished("representations").panes.map(({ path }) => path.length);
  // Two rows aside and back, and nine along; then by the two nearer corners of the box.
  assert.equal(tiles, 13);
  assert.ok(Math.abs(corners - (2 * Math.hypot(3.5, 1.5) + 2)) < 1e-3);
});

test("a link keeps the manual's view", () => {
  const view = JSON.parse(example("sharing", "json"));
  assert.deepEqual(scenarioFromLink(linkTo({ version: 1, view }, "")).view, view);
});

test("the manual's program loads a GLB", async () => {
  const program = `(async () => { ${example("import", "js").replace(/^import .*/gm, "")} return simulation; })()`;
  const readFile = (url) => ({ "arena.glb": dracoFloor(6, 4) })[url];
  const { triangles } = (await runInNewContext(program, { readFile, loadFiles, Simulation })).drawWorld()[
    "level.surface"
  ];
  assert.equal(triangles.length, 2 * 9);
});

test("the manual has no example besides those that are run", () => {
  const found = PAGES.flatMap((page) =>
    ["json", "js"].flatMap((kind) => examples(page, kind).map(() => `${page}.${kind}`)),
  );
  const here = "air behaviour behaviour behaviour crowds patrols race representations scenarios sharing".split(" ");
  // By cli.test.js, export.test.js and the browser's embed.spec.js.
  const elsewhere = ["../README.json", "export.js", "embedding.js"];
  assert.deepEqual(
    found.sort(),
    [...here.map((page) => `${page}.json`), "api.js", "games.js", "import.js", ...elsewhere].sort(),
  );
});

test("every relative link in the manual leads to a file, and to a heading of it", () => {
  const proseOf = (page) => textOf(page).replace(/```.*?```/gs, "");
  const anchorsOf = (page) =>
    [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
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
