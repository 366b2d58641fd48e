import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { importNavMesh, NavMeshQuery } from "recast-navigation";
import { exportAs, loadFiles, Simulation } from "wayleap";
import { apart, inDetour, inNavcat, journeys, jsonAs } from "../engines.js";
import { fromSource } from "../source.js";

const corpus = process.env.WAYLEAP_CORPUS;
const scenes = {};
const sceneNamed = (name) =>
  (scenes[name] ??= Simulation.create(JSON.parse(readFileSync(`scenes/${name}.json`, "utf8"))));
const slab = (x, top, toX, [z, toZ] = [0, 4]) => ({ min: [x, top - 1, z], max: [toX, top, toZ] });
const levelOf = (level, body) => Simulation.create({ version: 1, level, body });

const LOADERS = { Detour: inDetour, navcat: inNavcat };

/** Seconds: far more than any journey here takes. */
const PATIENCE = 90;

function assertTravels(simulation, { links, route, walks }, place) {
  const all = journeys(simulation.exportNavMesh(), links, 20);
  assert.ok(
    all.some((ends) => route(...ends)?.length > 0),
    `${place}: some take links`,
  );
  assert.deepEqual(
    all.filter((ends) => !route(...ends)),
    [],
    `${place}: planned`,
  );
  assert.deepEqual(
    all.filter((ends) => !walks(...ends, PATIENCE)),
    [],
    `${place}: walked`,
  );
}

function assertJoined({ links, joins }) {
  const ends = links.map(({ index, fromPolygon, toPolygon }) => [index, fromPolygon, toPolygon]);
  assert.deepEqual(
    joins(),
    ends.filter((link) => !link.includes(undefined)),
  );
}

for (const [name, load] of Object.entries(LOADERS)) {
  test(`${name} joins each link to its own polygons, plans over the links, and its crowd walks them`, async () => {
    for (const scene of ["gap", "pad", "chasm", "ledge", "every-move"]) {
      const simulation = sceneNamed(scene);
      const engine = await load(simulation);
      assertJoined(engine);
      assertTravels(simulation, engine, scene);
    }
  });

  test(`in ${name}, a drop leads down and not up`, async () => {
    const { route, walks } = await load(levelOf({ boxes: [slab(0, 3, 4), slab(0, 0, 12)] }));
    const [above, below] = [
      [2, 3, 2],
      [10, 0, 2],
    ];
    assert.deepEqual([route(above, below).length, route(below, above)], [1, undefined]);
    assert.deepEqual([walks(above, below, 5), walks(below, above, 5)], [true, false]);
  });
}

const LEVELS = ["arenas/oa_dm1.bsp", "levels/recast_nav_test.obj"];
for (const path of LEVELS) {
  test(`both plan and walk over ${path}`, { skip: !corpus && "needs WAYLEAP_CORPUS" }, async () => {
    const scenario = { version: 1, level: { mesh: { url: basename(path) } } };
    const files = await loadFiles(scenario, (url) => readFileSync(join(corpus, dirname(path), url)));
    const simulation = Simulation.create(scenario, files);
    for (const load of Object.values(LOADERS)) {
      const engine = await load(simulation);
      assertJoined(engine);
      assertTravels(simulation, engine, path);
    }
  });
}

const DOOR = { min: [9.8, 0, 0], max: [10.2, 3, 4], path: [[0, 3, 0]], when: { switch: "red key" } };
const LOCKED = { boxes: [slab(0, 0, 20)], props: [DOOR], switches: [{ name: "red key", at: [2, 1, 1] }] };

test("a link through a door is not taken until the manual's code opens it", async () => {
  const [from, to] = [6, 16].map((x) => [x, 0, 2]);
  const renamed = JSON.parse(JSON.stringify(LOCKED).replaceAll("red key", "blue key"));
  for (const load of Object.values(LOADERS)) assert.equal((await load(levelOf(renamed))).route(from, to), undefined);
  const [through] = (await inDetour(levelOf(LOCKED))).route(from, to);
  assert.deepEqual(through.gate.switches, ["red key"]);
});

test("Detour goes round costly floor, and a filter refuses low floor and jumps by their flags", async () => {
  const areas = [{ min: [8, -1, -1], max: [12, 1, 6], cost: 9 }];
  const muddy = await inDetour(levelOf({ boxes: [slab(0, 0, 20, [0, 10])], areas }, { jumpSpeed: 1 }));
  const { path } = muddy.query.computePath({ x: 2, y: 0, z: 2 }, { x: 18, y: 0, z: 2 });
  assert.ok(Math.max(...path.map(({ z }) => z)) > 5.9);

  const boxes = [slab(0, 0, 12), slab(14, 0, 20), { min: [4, 1.2, -1], max: [8, 9, 5] }];
  const { query, route, areas: kinds } = await inDetour(levelOf({ boxes }, { crouchHeight: 1 }));
  const reached = (excludeFlags) => {
    query.defaultFilter.excludeFlags = excludeFlags;
    return [11, 18].map((x) => Boolean(route([1, 0, 2], [x, 0, 2])));
  };
  assert.deepEqual([0, 8, 2].map(reached).flat(), [true, true, true, false, false, false]);
  assert.equal(kinds.find(({ name }) => name === "crouch").cost, 2, "it crouches at half its speed");
});

test("Detour has a ramp's height, and finds floor at both ends of a level of 900 m", async () => {
  const ramps = [{ min: [0, 0, 0], max: [10, 4, 4], rises: "+x" }];
  const { query } = await inDetour(levelOf({ ramps, boxes: [slab(896, 0, 900)] }));
  for (const [x, y] of [
    [2, 0.8],
    [7, 2.8],
    [898, 0],
  ]) {
    const { nearestRef, nearestPoint } = query.findNearestPoly({ x, y: y + 0.5, z: 2 });
    assert.ok(nearestRef && apart(Object.values(nearestPoint), [x, y, 2]) < 0.2, `${x}`);
  }
});

test("a navmesh at Detour's limits is walked from end to end, and one past them is refused", async () => {
  const { detourFile } = await fromSource("writers/engines/detour.ts");
  const { body, links } = await jsonAs(sceneNamed("gap"), "links-json");
  const squares = (count, row = 180) => ({
    vertices: Array.from({ length: 184 * (row + 1) }, (_, at) => [at % (row + 1), 0, Math.floor(at / (row + 1))]),
    polygons: Array.from({ length: count }, (_, at) => at + Math.floor(at / row)).map((first) =>
      [0, row + 1, row + 2, 1].map((offset) => first + offset),
    ),
  });
  const jumps = (count) =>
    Array.from({ length: count }, (_, index) => ({ ...links[0], index, fromPolygon: index, toPolygon: index + 1 }));
  const write = (mesh, count) => detourFile({ mesh, links: jumps(count), body });

  const mostLinks = (65535 - 184 * 181) >> 1;
  const { navMesh } = importNavMesh(write(squares(32767), mostLinks));
  const [from, to] = [0.5, 182.5].map((z) => ({ x: 6.5, y: 0, z }));
  assert.deepEqual(new NavMeshQuery(navMesh, { maxNodes: 65535 }).computePath(from, to).path.at(-1), to);
  const last = navMesh.getTile(0).offMeshCons(mostLinks - 1);
  assert.deepEqual([last.userId(), last.poly()], [mostLinks - 1, 32766 + mostLinks]);

  assert.throws(() => write(squares(32768), 0), /needs 32768 polygons, and the format holds 32767/);
  assert.throws(() => write(squares(32767), mostLinks + 1), /65536 vertices/);
  const costs = Array.from({ length: 65 }, (_, at) => at + 1);
  assert.throws(() => write({ ...squares(65), costs }, 0), /65 areas/);
});

test("the library refuses a format that it does not have, and a scenario with no level", async () => {
  await assert.rejects(exportAs(sceneNamed("gap"), "toString"), /no format "toString". There are detour, /);
  const plane = Simulation.create({ version: 1, patrol: { nodes: { random: 3 } } });
  await assert.rejects(exportAs(plane, "detour"), { name: "Refusal" });
});
