import assert from "node:assert/strict";
import { test } from "node:test";
import { linkTo, moves, Refusal, scenarioFromLink, Simulation } from "wayleap";

const floor = (from, to) => ({ min: [from, -1, 0], max: [to, 0, 4] });
const HALL = { version: 1, level: { boxes: [floor(0, 20)] } };
/** The usual body clears 4.8 m, and so this gap. */
const GAP = { version: 1, level: { boxes: [floor(0, 8), floor(11, 20)] } };
const WALL = { min: [9, 0, -1], max: [10, 5, 5] };
const [WEST, EAST] = [
  [1, 0, 2],
  [19, 0, 2],
];
const COURSE = { start: WEST, checkpoints: [{ at: EAST }] };

const east = (simulation, id, pane) => simulation.agents(pane).find((agent) => agent.id === id).position[0];
const assertNear = (found, wanted, by = 0.05) => assert.ok(Math.abs(found - wanted) <= by, `${found} is not ${wanted}`);
const playing = (body) => Simulation.create({ ...HALL, body, course: { ...COURSE, recording: { inputs: "" } } });

function sent(scenario, spawn) {
  const simulation = Simulation.create(scenario);
  const id = simulation.spawn({ at: WEST, ...spawn });
  return { simulation, id, hasRoute: simulation.setGoal(id, EAST) };
}

test("an agent is spawned on a level with no task, runs at its body's speed, and is removed", () => {
  const { simulation, id, hasRoute } = sent(HALL);
  const slow = simulation.spawn({ at: [1, 0, 3], body: { runSpeed: 2 } });
  simulation.setGoal(slow, [19, 0, 3]);
  simulation.step(60);
  assert.equal(hasRoute, true);
  assertNear(east(simulation, id), 7);
  assertNear(east(simulation, slow), 3);
  simulation.remove(id);
  assert.deepEqual(
    simulation.agents().map(({ id, counts }) => [id, counts]),
    [[slow, "goals"]],
  );
  assert.equal(Simulation.create({ ...HALL, course: COURSE }).agents()[0].counts, "checkpoints");
});

test("a box blocks the way until it is moved or removed, and the past stays as it was", () => {
  for (const clear of [
    (simulation, box) => simulation.removeBox(box),
    (simulation, box) => simulation.moveBox(box, { min: [9, 0, 3], max: [10, 5, 5] }),
  ]) {
    const { simulation, id } = sent(HALL);
    simulation.step(20);
    const earlier = simulation.stateHash;
    simulation.step(10);
    const box = simulation.addBox(WALL);
    simulation.step(200);
    assert.ok(east(simulation, id) < 9);
    clear(simulation, box);
    simulation.step(200);
    assertNear(east(simulation, id), 19);
    assert.deepEqual(
      simulation.events().map(({ kind }) => kind),
      ["lost", "arrived"],
    );
    simulation.seek(20);
    assert.equal(simulation.stateHash, earlier);
  }
});

test("the scenario with the commands in it has the same hash at the same tick, through a link too", () => {
  const { simulation, id } = sent(GAP);
  simulation.step(25);
  const box = simulation.addBox({ min: [14, 0, 1], max: [15, 1, 2] });
  simulation.step(25);
  simulation.moveBox(box, { min: [15, 0, 1], max: [16, 1, 3] });
  simulation.step(400);
  simulation.setGoal(id, WEST);
  simulation.step(30);
  const again = Simulation.create(scenarioFromLink(linkTo(simulation.scenario(), "")));
  again.step(480);
  assert.deepEqual([again.tick, again.stateHash], [480, simulation.stateHash]);
});

test("a game's time goes on when it is finished, but running to the end stops", () => {
  const { simulation } = sent(HALL);
  simulation.runToEnd();
  const end = simulation.tick;
  assertNear(end, 180, 3);
  simulation.step(50);
  assert.deepEqual([simulation.finished, simulation.tick], [true, end + 50]);
});

test("a listener hears of each arrival once, may give commands, and can stop", () => {
  const simulation = Simulation.create({ ...HALL, panes: [{ name: "Empty" }, { name: "Busy" }] });
  const [id, heard] = [simulation.spawn({ at: WEST }, 1), []];
  simulation.on("lost", () => assert.fail("It has a route."));
  const stop = simulation.on("arrived", ({ agent, at, pane }) => {
    heard.push([agent, Math.round(at[0]), pane]);
    simulation.setGoal(agent, at[0] > 10 ? WEST : EAST, pane);
  });
  simulation.setGoal(id, EAST, 1);
  simulation.lookAhead(500);
  assert.deepEqual(heard, []);
  while (simulation.tick < 400) simulation.step();
  simulation.seek(390);
  stop();
  simulation.runToEnd();
  assert.deepEqual(heard, [
    [id, 19, 1],
    [id, 1, 1],
  ]);
  assert.equal(simulation.events(0, Infinity, 1).length, 3);
  assert.throws(() => simulation.on("arived", () => {}), /no event "arived"/);
});

test("running to the end and playing are heard too", () => {
  const runs = [
    [Simulation.create({ ...HALL, course: COURSE }), (simulation) => simulation.runToEnd()],
    [playing(), (simulation) => simulation.record({ steer: [1, 0] }, 500)],
  ];
  for (const [simulation, run] of runs) {
    const ticks = [];
    simulation.on("arrived", ({ tick }) => ticks.push(tick));
    run(simulation);
    assert.deepEqual(ticks, [Math.round(simulation.report().course.time * 60)]);
  }
});

test("links are switched off for one agent or for all", () => {
  const { simulation, id } = sent(GAP);
  const other = simulation.spawn({ at: WEST });
  const switchAll = (open, whose) =>
    simulation.exportLinks().forEach((_, index) => simulation.setLinkOpen(index, open, whose));
  const routes = () => [id, other].map((agent) => simulation.route(WEST, EAST, { agent }) !== null);
  switchAll(false, { agent: id });
  assert.deepEqual(routes(), [false, true]);
  switchAll(false);
  assert.deepEqual(routes(), [false, false]);
  switchAll(true);
  assert.equal(routes()[1], true);
});

test("every question is answered for the body of the agent that is named", () => {
  const { simulation, id: agent, hasRoute } = sent(GAP, { body: { jumpSpeed: 0, radius: 0.8 } });
  const [above, below] = [5, -5].map((y) => [7, y, 2]);
  assert.equal(hasRoute, false);
  assert.deepEqual([simulation.exportLinks().length > 0, simulation.exportLinks(0, agent)], [true, []]);
  assert.deepEqual([simulation.link(0).kind, simulation.link(0, 0, agent)], ["jump", undefined]);
  assert.deepEqual(
    [undefined, agent].map((id) => "link.jump" in simulation.drawWorld(0, id)),
    [true, false],
  );
  assert.deepEqual(
    [undefined, agent].map((id) => simulation.linkAlong([9.5, 5, 2], [9.5, -5, 2], 0, id) !== undefined),
    [true, false],
  );
  assert.notDeepEqual(simulation.candidates(above, below, 0, agent), simulation.candidates(above, below));
  assert.ok("probe.no-route" in simulation.probe([15, 5, 2], [15, -5, 2], 0, agent).drawing);
  assert.ok(simulation.reach(0, agent).outOfReach > 10);
  assertNear(Math.min(...simulation.exportNavMesh(0, agent).vertices.map(([x]) => x)), 0.8, 0.25);
  assertNear(simulation.nearestFloor([-30, 9, 2])[0], 0.4, 0.15);
  assertNear(simulation.nearestFloor([-30, 9, 2], { agent })[0], 0.8, 0.25);

  const { arrives, end } = simulation.straightWalk(WEST, EAST, { agent });
  assert.equal(arrives, false);
  assertNear(end[0], 7.2, 0.25);
  assert.equal(simulation.straightWalk(WEST, [6, 0, 3]).arrives, true);
  assert.equal(simulation.straightWalk([1, 50, 2], EAST), undefined);
});

test("a bot's run replays from a recording, to the very place", () => {
  const { simulation, id } = sent(GAP);
  simulation.runToEnd();
  const replay = Simulation.create(simulation.replay(id));
  replay.runToEnd();
  assert.deepEqual([replay.agents()[0].position, replay.report().problems], [simulation.agents()[0].position, []]);
});

test("a command that does not apply is refused, and changes nothing", () => {
  const { simulation, id } = sent(HALL);
  const before = [simulation.stateHash, simulation.scenario()];
  const calls = [
    ...[0.5, -1, 2 ** 32, NaN, "0", null, 7].flatMap((bad) => [
      () => simulation.setGoal(bad, WEST),
      () => simulation.remove(bad),
      () => simulation.moveBox(bad, WALL),
      () => simulation.removeBox(bad),
      () => simulation.setLinkOpen(bad, false),
      () => simulation.replay(bad),
      () => simulation.drawWorld(0, bad),
      () => simulation.route(WEST, EAST, { agent: bad }),
    ]),
    () => simulation.setGoal(id, [NaN, 0, 0]),
    () => simulation.spawn({ at: [1, 30, 2] }),
    () => simulation.spawn({ at: WEST, bdy: {} }),
    () => simulation.addBox({ min: [1, 1, 1], max: [0, 0, 0] }),
  ];
  for (const call of calls) assert.throws(call, Refusal, String(call));
  assert.throws(() => simulation.spawn({ at: WEST }, 1), RangeError);
  assert.deepEqual([simulation.stateHash, simulation.scenario()], before);
});

test("a control that is unknown, or does not apply, is refused", () => {
  const simulation = playing();
  for (const control of [{ jmp: true }, { jmp: false }, { goTo: EAST }, { fire: true }, { hook: true }, { climb: 1 }]) {
    const namesIt = (error) => error instanceof Refusal && error.message.includes(Object.keys(control)[0]);
    assert.throws(() => simulation.record(control), namesIt);
  }
  simulation.record({ fire: false, hook: false, goTo: undefined });
  assert.equal(simulation.tick, 1);
});

test("a person climbs at the body's speed of flight", () => {
  const simulation = playing({ flySpeed: 3 });
  simulation.record({ climb: 1 }, 60);
  assertNear(simulation.agents()[0].position[1], 3);
});

test("a move is played by the button and the values that it names", () => {
  const { button, values } = moves().find(({ name }) => name === "air-jump");
  const simulation = playing({ [values[0].name]: 1 });
  for (let jumps = 0; jumps < 2; jumps++) {
    simulation.record({ [button.name]: true });
    simulation.record({}, 23);
  }
  // Two rises of 8² / (2 × 20).
  assertNear(simulation.agents()[0].position[1], 3.2, 0.15);
});

test("a saved bake gives the same run, and one that does not fit is made again", async () => {
  const scenario = { ...GAP, course: COURSE };
  const bake = Simulation.create(scenario).saveBake();
  const outcome = (simulation) => (simulation.runToEnd(), [simulation.usedSavedBake, simulation.stateHash]);
  const [isUsed, hash] = outcome(Simulation.create(scenario));
  assert.deepEqual([bake instanceof Uint8Array, isUsed], [true, false]);
  assert.deepEqual(outcome(Simulation.create(scenario, new Map(), { bake })), [true, hash]);
  assert.deepEqual(outcome(await Simulation.prepare(scenario, new Map(), { bake })), [true, hash]);
  assert.deepEqual(outcome(Simulation.create(scenario, new Map(), { bake: bake.subarray(0, -9) })), [false, hash]);
  assert.equal(Simulation.create({ ...scenario, body: { jumpSpeed: 2 } }, new Map(), { bake }).usedSavedBake, false);
  assert.throws(() => Simulation.create(scenario, new Map(), { bake: bake.buffer }), /is a Uint8Array/);
});
