// Reviews of navmeshes that Recast made, with faults planted in them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { loadFiles, Refusal, Simulation } from "wayleap";
import { connection, facesOf, LINKS, objOf, PARTS, recast, scenarioOf, slab } from "../recast-navmeshes.js";

const corpus = process.env.WAYLEAP_CORPUS;
const needsCorpus = { skip: !corpus && "needs WAYLEAP_CORPUS" };
const cwd = mkdtempSync(join(tmpdir(), "wayleap-"));
after(() => rmSync(cwd, { recursive: true }));

const wayleap = (...args) => spawnSync(process.execPath, [resolve("dist/cli.js"), ...args], { cwd, encoding: "utf8" });
const save = (name, contents) => writeFileSync(join(cwd, name), contents) ?? name;
const ofKind = ({ findings }, wanted) => findings.filter(({ kind }) => kind === wanted);
const messages = ({ findings }) => findings.map(({ message }) => message);
const near = (value, expected, room) => assert.ok(Math.abs(value - expected) <= room, `${value} is not ${expected}`);
const without = (name) => Object.fromEntries(Object.entries(PARTS).filter(([own]) => own !== name));

const GOOD = [LINKS.east, LINKS.south];
const yard = Simulation.create(scenarioOf(PARTS));
const sound = recast(facesOf(PARTS), { links: GOOD });
const reviewOf = (parts, options, simulation = yard) =>
  simulation.review({ navmesh: recast(facesOf(parts), options).bytes });

/** The one tile of a set, whose header is 40 bytes, and the tile's 8. */
const bareTile = (set) => set.slice(48);

/** As Detour built with DT_POLYREF64 saves it: the tile's header and each `dtLink` grow by a reference's width. */
function widened(set) {
  const tile = Buffer.from(bareTile(set));
  const [polygons, vertices, links] = [24, 28, 32].map((at) => tile.readInt32LE(at));
  const [end, header] = [100 + 12 * vertices + 32 * polygons + 12 * links, Buffer.alloc(16)];
  header.writeInt32LE(tile.length + 4 * links, 8);
  return Buffer.concat([set.slice(0, 40), header, tile.subarray(0, end), Buffer.alloc(4 * links), tile.subarray(end)]);
}

test("a sound navmesh is clean: solo, tiled, bare, with wide references, and as OBJ with each shape of JSON", async () => {
  const [tiled, obj] = [recast(facesOf(PARTS), { links: GOOD, tileSize: 32 }), Buffer.from(objOf(sound.triangles))];
  const plain = GOOD.map((own) => ({ from: Object.values(own.startPosition), to: own.endPosition, twoWay: true }));
  for (const files of [
    ...[sound.bytes, tiled.bytes, bareTile(sound.bytes), widened(sound.bytes)].map((navmesh) => ({ navmesh })),
    ...[GOOD, { offMeshConnections: GOOD }, plain].map((links) => ({ navmesh: obj, links: JSON.stringify(links) })),
    { navmesh: Buffer.from(objOf(tiled.triangles)), links: Buffer.from(`\ufeff${JSON.stringify({ links: plain })}`) },
  ]) {
    const report = await yard.review(files);
    assert.deepEqual([messages(report), report.success], [[], true]);
    assert.deepEqual(report.links.map(({ moves }) => moves.join()), ["jump,jump", "jump,jump"]); // prettier-ignore
  }
});

test("a link is too far by what the equations say, and one through a wall hits it", async () => {
  const report = await reviewOf(PARTS, { links: [...GOOD, LINKS.tooLong, LINKS.throughWall] });
  const [far, blocked] = report.findings;
  assert.deepEqual(report.links.map(({ status }) => status), ["good", "good", "broken", "broken"]); // prettier-ignore
  // 9.2 m, less 6 m/s for 2 * 8 / 20 s.
  near(Number(/is ([\d.]+) m too far/.exec(far.message)[1]), 4.4, 0.1);
  assert.match(blocked.message, /hits a wall/);
  near(blocked.at[0], 5.9, 0.02);
  assert.equal(report.findings.length, 2);
});

test("a link is good by whichever move gets the body across, but for the kind that it names", async () => {
  const parts = { low: slab(0, 0, 12, 8), high: slab(12, 0, 18, 8, 3), apart: slab(40, 0, 46, 8) };
  const scenario = scenarioOf(parts);
  scenario.level.pads = [{ at: [8, 0, 6], radius: 0.5, launch: [6, 14, 0] }];
  scenario.level.links = [{ kind: "teleport", from: [2, 0, 6], to: [43, 0, 4] }];
  const cases = [
    [{ from: [1, 0, 1], to: [9, 0, 2] }, /^walk$/],
    [{ from: [12.5, 3, 2], to: [10.5, 0, 2] }, /^drop$/],
    [{ from: [8, 0, 6], to: [14.5, 3, 6] }, /^pad$/],
    [{ from: [2, 0, 6], to: [43, 0, 4] }, /^teleport$/],
    [{ from: [12.5, 3, 2], to: [10.5, 0, 2], bidirectional: true }, /^The way back is 1.40 m too high/],
    [{ from: [43, 0, 4], to: [2, 0, 6], kind: "teleport" }, /level has none/],
    [{ from: [2, 0, 6], to: [43, 0, 4], kind: "jump" }, /too far|hits/],
    [{ from: [12.5, 3, 2], to: [10.5, 0, 2], kind: "walk" }, /cannot be walked/],
    [{ from: [1, 0, 1], to: [1, 0, 0.05], radius: 0.1 }, /off its own navmesh/],
    [{ from: [17.5, 3, 4], to: [20, 3, 4] }, /no ground/],
  ];
  const links = JSON.stringify(cases.map(([link]) => link));
  const report = await Simulation.create(scenario).review({ navmesh: recast(facesOf(parts)).bytes, links });
  for (const [index, [, expected]] of cases.entries())
    assert.match(report.findings.find(({ link }) => link === index)?.message ?? report.links[index].moves[0], expected);
});

test("a platform that was left out of the bake is missing floor, and one out of reach is not", async () => {
  const [place, ...others] = (await reviewOf(without("south"), { links: [LINKS.east] })).findings;
  assert.deepEqual([place.kind, others], ["missing-floor", []]);
  // 6 m square, less a radius all round.
  near(place.area, 5.2 ** 2, 1.5);
  near(Math.hypot(place.at[0] - 5, place.at[2] - 18), 0, 0.5);
  assert.deepEqual(messages(await reviewOf(without("far"), { links: GOOD })), []);
});

test("a stale navmesh has floor over a removed platform, through a new wall, and through a new crate", async () => {
  const changed = async (parts) => {
    const report = await Simulation.create(scenarioOf(parts)).review({ navmesh: sound.bytes });
    return ofKind(report, "false-floor");
  };
  const [floating] = await changed(without("south"));
  assert.match(floating.message, /no ground/);
  near(floating.area, 4.8 ** 2, 3);
  for (const added of [slab(20.95, 2, 21.05, 10, 3, 0), slab(20, 5, 22, 7, 1, 0)]) {
    const [solid, ...others] = await changed({ ...PARTS, added });
    assert.deepEqual([/wall or a solid/.test(solid.message), others], [true, []]);
    near(Math.hypot(solid.at[0] - 21, solid.at[2] - 6), 0, 0.6);
  }
});

test("a missing jump opens its platform, and a one-way link lacks its way back", async () => {
  const report = await reviewOf(PARTS, { links: [LINKS.south] });
  const [there, back, ...others] = report.findings;
  assert.deepEqual([there.add[0].kind, back.add[0].kind, others], ["jump", "jump", []]);
  assert.ok(there.from[0] < 14 && there.to[0] > 17 && back.from[0] > 17 && back.to[0] < 14);
  // 8 m by 12, less Recast's rim of a radius and up to a cell.
  for (const area of [there.area, report.floor.cutOff]) near(area, 7 * 11, 4);
  const links = JSON.stringify([there, back].map(({ from, to }) => ({ from, to })));
  const mended = await yard.review({ navmesh: recast(facesOf(PARTS), { links: [LINKS.south] }).bytes, links });
  assert.deepEqual(messages(mended), []);
  const oneWay = await reviewOf(PARTS, { links: [LINKS.south, { ...LINKS.east, bidirectional: false }] });
  assert.match(messages(oneWay).join("|"), /^[^|]*leads back[^|]*$/);
});

test("no link is asked for to floor that only a tight jump gets to", async () => {
  // With a radius of margin at each end the body clears 4 m, and from brink to brink more than 4.8.
  const parts = { near: slab(0, 0, 8, 8), far: slab(12.9, 0, 20.9, 8) };
  const { findings, floor } = await reviewOf(parts, {}, Simulation.create(scenarioOf(parts)));
  assert.deepEqual([findings, floor.cutOff], [[], 0]);
  near(floor.hardToReach, 7 * 7, 3);
});

test("a jump across a long bend saves the walk round it", async () => {
  const parts = { one: slab(0, 0, 30, 3), bend: slab(30, 0, 33, 9), other: slab(0, 6, 30, 9) };
  const report = await reviewOf(parts, {}, Simulation.create(scenarioOf(parts)));
  assert.ok(report.findings.length >= 2 && report.findings.length <= 5);
  const [{ from, to, saves }] = report.findings;
  const round = Math.hypot(30.4 - from[0], 2.4 - from[2]) + 4.2 + Math.hypot(30.4 - to[0], 6.6 - to[2]);
  near(saves, round / 6 - 0.8, 0.5);
});

test("a door that Recast closes is a missing walk, though it is all rim", async () => {
  const parts = { floor: slab(0, 0, 16, 8), left: slab(7.9, 0, 8.1, 3.5, 4, 0), right: slab(7.9, 4.5, 8.1, 8, 4, 0) };
  const { findings } = await reviewOf(parts, { cells: 1 }, Simulation.create(scenarioOf(parts)));
  assert.deepEqual([findings[0].kind, findings[0].add[0].kind], ["missing-link", "walk"]);
  near(Math.hypot(findings[0].at[0] - 8, findings[0].at[2] - 4), 0, 0.5);
});

test("a navmesh in other units or axes is told so, and is clean once it is read that way", async () => {
  for (const [place, cause] of [
    [([x, y, z]) => [100 * x, 100 * z, 100 * y], /centimetres and .*Unreal/],
    [([x, y, z]) => [x, -z, y], /probably has Z up/],
    [([x, y, z]) => [-x, y, z], /mirrored in X/],
    [(at) => at.map((value) => value / 100), /far smaller.*hundreds of metres/],
  ]) {
    const links = GOOD.map((own) =>
      connection(...[own.startPosition, own.endPosition].map((end) => place(Object.values(end)))),
    );
    const files = {
      navmesh: Buffer.from(objOf(sound.triangles, place)),
      links: JSON.stringify(links.map((own) => ({ ...own, radius: undefined }))),
    };
    const { fit, success } = await yard.review(files);
    assert.deepEqual([fit.liesOnLevel, success], [false, false]);
    assert.match(fit.message, cause);
    assert.equal((await yard.review(files, fit.better)).success, true);
  }
  const { fit } = await yard.review({ navmesh: Buffer.from(objOf(sound.triangles, ([x, y, z]) => [x, y + 90, z])) });
  assert.deepEqual([/another origin/.test(fit.message), fit.better], [true, undefined]);
});

test("damaged files are refused with their cause", async () => {
  const patched = (at, word) => Buffer.concat([sound.bytes.slice(0, at), Buffer.from(word), sound.bytes.slice(at + 4)]);
  const [navmesh, face] = [sound.bytes, "v 1 0 1\nv 1 0 11\nv 5 0 11\n"];
  for (const [files, cause, options] of [
    [{ navmesh: new Uint8Array() }, /neither Detour's format nor an OBJ/],
    [{ navmesh: navmesh.slice(0, 500) }, /cut short in tile 1 of 1/],
    [{ navmesh: bareTile(navmesh).slice(0, -10) }, /cut short in its off-mesh connection list/],
    [{ navmesh: patched(0, "TEST") }, /tile cache/],
    [{ navmesh: patched(0, "MSET") }, /big-endian/],
    [{ navmesh: patched(52, [8, 0, 0, 0]) }, /version 8/],
    [{ navmesh: patched(72, [255, 255, 255, 127]) }, /cut short in its polygon list/],
    [{ navmesh: patched(148, [0, 0, 192, 127]) }, /not a finite number/],
    [{ navmesh: Buffer.from(`${face}f 1 2 4`) }, /line 4.*vertex 4/],
    [{ navmesh: Buffer.from(face + "f 1 2 3\n".repeat(200_001)) }, /limit of 200,000/],
    [{ navmesh: Buffer.from(face + "f 1 2 3\n".repeat(100_000)) }, /on top of each other/],
    [{ navmesh, links: '[{"from": [0, 0, 0]}]' }, /missing field `to` at line 1/],
    [{ navmesh, links: '[{"from": [0, 0], "to": [1, 0, 0]}]' }, /expected a point/],
    [{ navmesh, links: '[{"from": [0, 0, 1e300], "to": [1, 0, 0]}]' }, /Link 2 is farther/],
    [{ navmesh, links: JSON.stringify(Array(50_000).fill(LINKS.east)) }, /limit is 50,000/],
    [{ navmesh }, /axes: must name/, { axes: "x,x,z" }],
    [{ navmesh }, /scale: must be between/, { scale: NaN }],
  ])
    await assert.rejects(
      yard.review(files, options),
      (error) => error instanceof Refusal && !assert.match(error.message, cause),
    );
});

test("Detour's bytes, garbled at random, are refused or reviewed", async () => {
  let [state, refused] = [1, 0];
  const random = (below) => (state = (state * 48_271) % 2_147_483_647) % below;
  for (let round = 0; round < 150; round++) {
    const navmesh = sound.bytes.slice();
    for (let count = 0; count < 6; count++) navmesh[random(navmesh.length)] = random(256);
    await yard.review({ navmesh }).catch((error) => assert.ok(error instanceof Refusal && ++refused, error.stack));
  }
  assert.ok(refused > 10 && refused < 140, String(refused));
});

test("the command gives 0, 1 or 2", () => {
  const level = save("yard.json", JSON.stringify(scenarioOf(PARTS)));
  const review = (...args) => wayleap("review", level, "--navmesh", ...args);
  assert.equal(review(save("sound.bin", sound.bytes)).status, 0);
  const broken = review("sound.bin", "--links", save("links.json", JSON.stringify([LINKS.tooLong])));
  assert.equal(broken.status, 1);
  assert.match(broken.stdout, /^The body cannot make 1 of 3 links[^]*links\[2\].*too far/);
  assert.equal(JSON.parse(review("sound.bin", "--links", "links.json", "--json").stdout).findings[0].link, 2);
  const turned = review(
    save(
      "turned.obj",
      objOf(sound.triangles, ([x, y, z]) => [-x, y, z]),
    ),
  );
  assert.equal(turned.status, 2);
  assert.equal(review("turned.obj", .../Try (.*)/.exec(turned.stderr)[1].split(" ")).status, 1);
  truncateSync(join(cwd, save("huge.bin", "")), 2 ** 31);
  const refusals = [
    review("huge.bin"),
    review("links.json"),
    review("sound.bin", "--scale", "cm"),
    wayleap("review", level),
  ];
  for (const [index, cause] of [/limit of 256 MB/, /^links.json is neither/, /--scale is/, /Give --navmesh/].entries())
    assert.deepEqual([refusals[index].status, cause.test(refusals[index].stderr)], [2, true]);
});

function assertOwnExportIsClean(scenario) {
  for (const out of ["own.obj", "own.json"]) assert.equal(wayleap("export", scenario, "--out", out).status, 0);
  const { stdout, status } = wayleap("review", scenario, "--navmesh", "own.obj", "--links", "own.json");
  assert.equal(status, 0, stdout);
}

for (const scene of ["every-move", "ferries"])
  test(`Wayleap's own export of ${scene} is clean`, () => assertOwnExportIsClean(scene));

test("links that were exported for Unity or Unreal are read in their own axes and units", () => {
  wayleap("export", "gap", "--out", "gap.obj");
  for (const engine of ["unity", "unreal"]) {
    assert.equal(wayleap("export", "gap", "--for", engine, "--out", `${engine}.json`).status, 0);
    const { links, success } = JSON.parse(
      wayleap("review", "gap", "--navmesh", "gap.obj", "--links", `${engine}.json`, "--json").stdout,
    );
    assert.deepEqual([links.length > 0, success], [true, true]);
  }
});

const onMesh = (url) => ({ version: 1, level: { mesh: { url: join(corpus, url) } }, reach: {} });

test("Wayleap's own export of a real level is clean", needsCorpus, () =>
  assertOwnExportIsClean(save("real.json", JSON.stringify(onMesh("levels/recast_nav_test.obj")))),
);

for (const url of ["levels/recast_dungeon.obj", "arenas/aggressor.bsp"])
  test(`Recast agrees with the body on ${url}, but for a hole that is cut in it`, needsCorpus, async () => {
    const files = await loadFiles(onMesh(url), (path) => readFileSync(path));
    const [simulation, [{ body }]] = [Simulation.create(onMesh(url), files), files.values()];
    const drawing = simulation.drawWorld();
    const faces = ["level.solid", "level.surface"].flatMap((tag) => [...(drawing[tag]?.triangles ?? [])]);
    const { bytes, triangles } = recast(faces, { body });
    const whole = await simulation.review({ navmesh: bytes });
    assert.ok(whole.floor.missing + whole.floor.unsound < 0.03 * whole.floor.inReach, JSON.stringify(whole.floor));

    // The largest triangle that is in the body's reach.
    const shown = whole.drawing["review.floor"].triangles;
    const areaAt = (all, at) =>
      Math.abs(
        (all[at + 3] - all[at]) * (all[at + 8] - all[at + 2]) - (all[at + 6] - all[at]) * (all[at + 5] - all[at + 2]),
      ) / 2;
    const startsOf = (all) => Array.from({ length: all.length / 9 }, (_, index) => 9 * index);
    const largest = Math.max(...startsOf(shown).map((at) => areaAt(shown, at)));
    const kept = startsOf(triangles).filter((at) => Math.abs(areaAt(triangles, at) - largest) > 1e-3);
    const holed = await simulation.review({
      navmesh: Buffer.from(objOf(kept.flatMap((at) => triangles.slice(at, at + 9)))),
    });
    near(holed.floor.missing - whole.floor.missing, largest * (triangles.length / 9 - kept.length), 0.35 * largest);
  });
