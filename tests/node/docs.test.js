import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parseScenario, Simulation } from "wayleap";
import { example } from "../manual.js";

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

test("the deciders in the manual each attack their target", () => {
  const blocks = [...readFileSync("docs/behaviour.md", "utf8").matchAll(/```json\n(.*?)```/gs)];
  const [scenario, goap, machine, ...untested] = blocks.map(([, json]) => JSON.parse(json));
  assert.deepEqual(untested, []);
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
