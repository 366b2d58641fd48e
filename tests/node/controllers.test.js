// Exported links and routes, run by the follower in Rapier's and Jolt's character controllers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parseScenario } from "wayleap";
import { runStep } from "../../examples/controllers/route.js";
import { strays } from "../controllers/ground.js";
import { corpus, exported } from "../controllers/levels.js";
import { ENGINES, FRAME_RATES, routesIn, trialsIn } from "../controllers/trials.js";

const ROUTES = process.env.WAYLEAP_THOROUGH ? 100 : 25;
const FLOWN = ["jump", "drop", "pad"];

const scene = (name) => parseScenario(readFileSync(`scenes/${name}.json`, "utf8"));

/** By controller and frame rate: how many of each sort were tried, and a line for each miss. */
function tryAll(name, level, tallies = new Map()) {
  const routes = routesIn(level, ROUTES);
  for (const engine of Object.keys(ENGINES)) {
    const trials = trialsIn(engine, level);
    for (const rate of FRAME_RATES) {
      const key = `${engine} at ${rate}`;
      const fresh = () => ({ tried: 0, misses: [] });
      const tally = tallies.get(key) ?? { flown: fresh(), steered: fresh(), others: fresh(), routes: fresh() };
      const note = (sort, miss) => (sort.tried++, miss && sort.misses.push(`${name}: ${miss}`));
      for (const link of level.links) {
        const [miss, isFlown] = [!trials.lands(link, rate) && `${link.kind} ${link.index}`, FLOWN.includes(link.kind)];
        note(isFlown ? tally.flown : tally.others, miss);
        if (isFlown && link.steered) note(tally.steered, miss);
      }
      for (const route of routes) {
        const step = trials.failure(route, rate);
        note(tally.routes, step && (step.link ? `link ${step.link.index}` : `the walk to ${step.point}`));
      }
      tallies.set(key, tally);
    }
    trials.free();
  }
  return tallies;
}

async function assertAllArrive(scenario, sort) {
  for (const [key, tally] of tryAll(scenario.title, await exported(scenario))) {
    assert.ok(tally[sort].tried > 0 && tally.routes.tried > 0, key);
    assert.deepEqual([key, Object.values(tally).flatMap(({ misses }) => misses)], [key, []]);
  }
}

const STONES = [
  [0, 0, 0],
  [8.5, 0.8, 1],
  [17, -1.5, -1],
  [9, -2.5, 8],
].map(([x, y, z]) => ({ min: [x, y - 1, z], max: [x + 6, y, z + 5] }));

for (const [name, body] of Object.entries({
  "with no air control": {},
  "that needs a run-up, and time to stop": { acceleration: 20, braking: 15, airControl: 4 },
  "of a tenth of the size": { radius: 0.1, height: 0.45, stepHeight: 0.1 },
})) {
  test(`a body ${name} makes every jump and drop`, () =>
    assertAllArrive({ version: 1, title: name, level: { boxes: STONES }, body }, "flown"));
}

test("a pad's flight is steered to floor that its launch alone would miss", () => {
  const boxes = [STONES[0], { min: [8, 3, -6], max: [12, 4, -3] }, { min: [8, 3, 8], max: [12, 4, 11] }];
  const level = { boxes, pads: [{ at: [3, 0, 2.5], launch: [5, 16, 0] }] };
  return assertAllArrive({ version: 1, title: "pad", level, body: { airControl: 12 } }, "steered");
});

test("pads and a teleporter that must be chosen are taken", () => assertAllArrive(scene("pad"), "others"));

test("a character that is running away from a link turns round for it", async () => {
  const level = await exported({ version: 1, level: { boxes: STONES }, body: { acceleration: 20, braking: 15 } });
  const [{ character, free }, link] = [trialsIn("Jolt", level), level.links.find(({ from }) => from[0] < 6)];
  character.place([3, 0, 2.5]);
  character.velocity = [-6, 0, 0];
  assert.ok(runStep(character, { link }, 1 / 60) && Math.abs(character.position[0] - link.to[0]) < 0.5);
  free();
});

test("a ferry is boarded and left, and a door is passed", async () => {
  for (const [key, { flown, others, routes }] of tryAll("ferries", await exported(scene("ferries")))) {
    assert.ok(flown.tried > 0 && others.tried > 0, key);
    assert.deepEqual([key, flown.misses, routes.misses], [key, [], []]);
    // Jolt stops on the rim of one prop that is sunk into the floor.
    assert.ok(others.misses.length <= 1, `${key}: ${others.misses}`);
  }
});

test("the example runs its route in both controllers", () => {
  const printed = execFileSync(process.execPath, ["examples/controllers/run.js"], { encoding: "utf8" });
  assert.match(printed, /Rapier: arrived by \d+ links[^]*Jolt: arrived by \d+ links/);
});

const skip = !process.env.WAYLEAP_CORPUS && "needs WAYLEAP_CORPUS";

test("on real levels, 99.5% of links land and 99% of Detour's routes are run", { skip }, async (t) => {
  const tallies = new Map();
  for (const [name, load] of corpus()) {
    const level = await load();
    const [{ exported, lost }, { upright, anyWay }] = [level.floor, strays(level)];
    const [clean, percent] = [
      level.links.filter(({ touches }) => !touches).length,
      (share) => (100 * share).toFixed(2),
    ];
    t.diagnostic(
      `${name}: ${clean} of ${level.links.length} links are clean; ${lost.toFixed(1)} m² lost beside ${exported.toFixed()}; ` +
        `${percent(upright)}% and ${percent(anyWay)}% of ${level.mesh.polygons.length} polygons stray`,
    );
    assert.ok(exported >= 99 * lost && exported > 0, `${name} has lost floor`);
    // A navmesh goes over cracks that a body straddles.
    assert.ok(upright < 0.02 && anyWay < 0.002, `${name}'s navmesh strays`);
    tryAll(name, level, tallies);
  }
  for (const [key, tally] of tallies)
    for (const [sort, { tried, misses }] of Object.entries(tally))
      t.diagnostic(`${key}, ${sort}: ${tried - misses.length} of ${tried}. ${misses.join("; ")}`);
  for (const [key, { flown, steered, others, routes }] of tallies) {
    assert.ok(steered.tried > 100 && routes.tried >= 0.9 * ROUTES * corpus().length, key);
    assert.ok(steered.misses.length <= 0.03 * steered.tried && others.misses.length <= 0.06 * others.tried, key);
    assert.ok(flown.misses.length <= 0.005 * flown.tried, `${key}: links`);
    assert.ok(routes.misses.length <= 0.01 * routes.tried, `${key}: routes`);
  }
});
