// What the article tells its reader to try has the effect that it promises.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { LapSearch, Simulation } from "wayleap";

const ARTICLE = readFileSync("www/article/article.html", "utf8");

const scenarioOf = (section) =>
  JSON.parse(ARTICLE.match(new RegExp(`id="${section}".*?application/json">(.*?)</script>`, "s"))[1]);

/** The end of a section's scenario, with some of its top-level fields replaced. */
function outcome(section, changes) {
  const simulation = Simulation.create({ ...scenarioOf(section), ...changes });
  simulation.runToEnd();
  return simulation.report();
}

test("a wider guard goes the long way round", () => {
  const walked = (radius) => outcome("walls", { body: { radius } }).patrol.walked;
  assert.ok(walked(0.65) > walked(0.4) + 10);
});

test("a margin sends him by the stepping stone", () => {
  const jumps = (margin) => outcome("margin", { margin }).course.jumps.length;
  assert.deepEqual([jumps(0), jumps(0.8)], [1, 2]);
});

test("a stronger jump gets him out of the trap", () => {
  const isTrap = (jumpSpeed) => outcome("trap", { body: { jumpSpeed } }).reach.oneWay > 0;
  assert.deepEqual([isTrap(8), isTrap(10)], [true, false]);
});

test("the jumper beats the walker, unless his jump is weak", () => {
  const times = (jumpSpeed) => outcome("together", { body: { jumpSpeed } }).panes.map(({ patrol }) => patrol.time);
  const [[walker, jumper], [, weakJumper]] = [times(8), times(5)];
  assert.ok(jumper < walker);
  assert.equal(weakJumper, walker);
});

test("each move opens floor of its own, the higher ledge takes two, and all of them open everything", () => {
  const switches = [
    ...ARTICLE.match(/id="moves".*?<\/section>/s)[0].matchAll(/type="checkbox" name="body\.(\w+)" value="(.+?)"/g),
  ];
  const reach = (...on) => {
    const values = switches.map(([, name, value]) => [name, on.includes(name) ? Number(value) : 0]);
    return outcome("moves", { body: { runSpeed: 4, jumpSpeed: 7, ...Object.fromEntries(values) } }).reach;
  };
  const [names, plain] = [switches.map(([, name]) => name), reach().thereAndBack];
  const gains = Object.fromEntries(names.map((name) => [name, reach(name).thereAndBack - plain]));
  // No place has less than 12 m² of floor, nor more than 26.
  assert.equal(names.length, 5);
  for (const name of names) assert.ok(gains[name] > 12 && gains[name] < 26, `${name} opens ${gains[name]} m²`);
  const together = reach("airJumps", "mantleHeight").thereAndBack - plain;
  assert.ok(together > gains.airJumps + gains.mantleHeight + 12);
  const { oneWay, outOfReach } = reach(...names);
  assert.deepEqual([oneWay, outOfReach], [0, 0]);
});

test("he jumps off the ferry early, rides it out with no jump, and goes round if it is slow or has left", () => {
  const { level } = scenarioOf("ferry");
  const fromRide = (prop, jumpSpeed = 8) => {
    const props = [{ ...level.props[0], ...prop }];
    const [{ status, moves }] = outcome("ferry", { level: { ...level, props }, body: { runSpeed: 4, jumpSpeed } })
      .course.legs;
    assert.equal(status, "reached");
    return moves.includes("ride") ? moves.slice(moves.lastIndexOf("ride")).join() : "round";
  };
  assert.deepEqual(
    [fromRide({}), fromRide({}, 0), fromRide({ speed: 1 }), fromRide({ phase: 2 })],
    ["ride,jump,walk", "ride,walk", "round", "round"],
  );
});

test("the learner loses at first, and then wins from behind its shield", () => {
  const { conditions, weights } = JSON.parse(readFileSync("www/article/generations.json", "utf8"));
  const [first, ...later] = weights.map((weights, generation) => {
    const { agents } = scenarioOf("learning");
    agents[0].fighter.decider.learned.policy = { generation, conditions, weights };
    return outcome("learning", { agents }).agents.map(({ fighter }) => fighter);
  });
  assert.deepEqual([first[0].kills, first[1].blocked, later.length], [0, 0, 9]);
  for (const [learner, guard] of later) assert.ok(learner.kills > guard.kills && guard.blocked > 20);
});

test("the laps are those that the search finds, and the last is hopped in under three quarters of the planned time", () => {
  const [scenario, laps] = [scenarioOf("lap"), JSON.parse(readFileSync("www/article/laps.json", "utf8"))];
  const [search, found] = [new LapSearch(scenario, undefined, { effort: 0.05 }), []];
  for (let isDone = false; !isDone;) {
    isDone = search.advance().done;
    const { history = [], recording } = search.report() ?? {};
    if (history.length > found.length + 1) found.push(recording);
  }
  assert.deepEqual(laps, found);
  assert.ok(ARTICLE.includes(`name="improvement" min="0" max="${laps.length}"`));
  const panes = [{ name: "Planned" }, { name: "Practised", patch: { course: { recording: laps.at(-1) } } }];
  const { success, panes: reports } = outcome("lap", { panes });
  const [planned, practised] = reports.map(({ course }) => course);
  assert.ok(success && practised.time < 0.75 * planned.time && practised.jumps.length > planned.jumps.length);
});
