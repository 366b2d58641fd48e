import { NodeIO } from "@gltf-transform/core";
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { Triangle, Vector3 } from "three";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { Simulation } from "wayleap";
import { MIXED } from "../mixed-links.js";
import { yardMap } from "../marked-levels.js";

const cli = resolve("dist/cli.js");
const folder = mkdtempSync(join(tmpdir(), "wayleap-"));
after(() => rmSync(folder, { recursive: true }));

/** Two floors 2 m apart. The pillar makes polygons with corners along their sides. */
const GAP = {
  version: 1,
  body: { runSpeed: 5 },
  level: {
    boxes: [
      { min: [-9, -1, -4], max: [-1, 0, 4] },
      { min: [1, -1, -4], max: [5, 0, 4] },
      { min: [-6, 0, 0], max: [-5, 1.5, 1], yaw: 20 },
    ],
  },
  course: { start: [-3, 0, 0], checkpoints: [{ at: [3, 0, 0] }, { at: [3, 0, 3] }] },
};

function wayleapExport(scenario, ...args) {
  writeFileSync(join(folder, "scenario.json"), JSON.stringify(scenario));
  return spawnSync(process.execPath, [cli, "export", "scenario.json", ...args], { cwd: folder, encoding: "utf8" });
}

function exported(scenario, out, ...args) {
  const { status, stderr } = wayleapExport(scenario, "--out", out, ...args);
  assert.equal(status, 0, stderr);
  return readFileSync(join(folder, out));
}

const cornersInObj = (bytes) => [
  ...new OBJLoader().parse(String(bytes)).children[0].geometry.attributes.position.array,
];

/** Each triangle's area in plan, which is negative if it faces down. */
function planAreas(corners) {
  return Array.from({ length: corners.length / 9 }, (_, index) => {
    const triangle = new Triangle(...[0, 3, 6].map((at) => new Vector3().fromArray(corners, 9 * index + at)));
    return triangle.getArea() * triangle.getNormal(new Vector3()).y;
  });
}

test("the OBJ and the GLB read back with the navmesh's area, facing up", async () => {
  const { area } = Simulation.create(GAP).report().navmesh;
  const [primitive] = (await new NodeIO().readBinary(exported(GAP, "mesh.glb")))
    .getRoot()
    .listMeshes()[0]
    .listPrimitives();
  const position = primitive.getAttribute("POSITION");
  const inGlb = planAreas([...primitive.getIndices().getArray()].flatMap((index) => position.getElement(index, [])));
  const inObj = planAreas(cornersInObj(exported(GAP, "mesh.obj")));
  for (const areas of [inGlb, inObj]) assert.ok(Math.abs(areas.reduce((sum, next) => sum + next) - area) < 0.02);
  assert.ok(Math.min(...inGlb) > 1e-5, "the GLB has no slivers");
  // The reader makes a fan of each face, with empty triangles along straight sides.
  assert.ok(Math.min(...inObj) > -1e-5);
});

test("the JSON has the body, and the jump across the gap", () => {
  const { links, version, body } = JSON.parse(exported(GAP, "links.json"));
  assert.deepEqual([version, body.runSpeed, body.gravity], [1, 5, 20]);
  const across = links.find(({ from, to }) => from[0] < 0 && to[0] > 0);
  assert.deepEqual([across.kind, Math.round(across.launch[1])], ["jump", 8]);
});

test("in a CSV, a name that looks like a formula stays text, and a negative number stays a number", () => {
  const names = ["=1+1", "+1", "-x", "@x", ' =2,"b"', "Zoë"];
  const patrol = { nodes: { random: 3 } };
  const lines = String(exported({ version: 1, patrol, panes: names.map((name) => ({ name })) }, "a.csv")).split("\r\n");
  assert.deepEqual(
    lines.slice(0, -1).map((line) => line.split(/,agent/i)[0]),
    ["\uFEFFpane", "'=1+1", "'+1", "'-x", "'@x", `"' =2,""b"""`, "Zoë"],
  );
  assert.match(String(exported(GAP, "links.csv", "--table", "links")), /^link,kind,from_x,.*^\d+,jump,-1\.\d+,/ms);
});

test("splits add the legs up, for the pane that was asked for", () => {
  const scenario = { ...GAP, panes: [{ name: "Walks", patch: { course: { method: "walk" } } }, { name: "Jumps" }] };
  const simulation = Simulation.create(scenario);
  simulation.runToEnd();
  const rows = String(exported(scenario, "splits.csv", "--table", "splits", "--pane", "1"))
    .trim()
    .split("\r\n");
  const [pane, , checkpoint, status, time] = rows.at(-1).split(",");
  assert.deepEqual([rows.length, pane, checkpoint, status], [3, "Jumps", "2", "reached"]);
  assert.ok(Math.abs(time - simulation.report().panes[1].course.time) < 0.002);
});

test("the SVG is vectors, leaves out hidden layers, and escapes the title", () => {
  const svg = String(exported({ ...GAP, title: "<script>&", view: { hidden: ["Navmesh"] } }, "plan.svg"));
  assert.match(svg, /<path fill="none" stroke="#00875f"/, "a jump's green line");
  assert.doesNotMatch(svg, /#56b4e9|<image|<script|NaN/);
  assert.match(svg, />&#60;script&#62;&#38;<\/text>/);
});

test("what cannot be exported is refused, and the scenario is never written over", () => {
  const plane = { version: 1, patrol: { nodes: { random: 3 } } };
  for (const [args, message] of [
    [["--out", "a.png"], /ends in one of/],
    [["--out", "a.obj"], /no level/],
    [["--for", "godot"], /Give --out/],
    [["--out", "a.json", "--for", "source"], /one of detour, navcat, godot, unity, unreal/],
    [["--out", "a.json", "--for", "godot"], /writes a .tscn/],
    [["--out", "a.svg", "--tight"], /a file that has links/],
    [["--out", "a.csv", "--table", "legs"], /no rows/],
    [["--out", "a.svg", "--pane", "1"], /no pane 1/],
    [["--out", "./scenario.json"], /another name/],
  ]) {
    const { status, stderr } = wayleapExport(plane, ...args);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test("a swing's ticks are in the table, and other readers find each link's arc from its start to its end", async () => {
  const boxes = [-20, 6].map((x) => ({ min: [x, -1, -4], max: [x + 14, 0, 4] }));
  const scenario = { version: 1, body: { hookRange: 12 }, level: { boxes, anchors: [{ at: [0, 7, 0] }] } };
  const { links } = JSON.parse(exported(scenario, "links.json"));
  const [headings, first] = String(exported(scenario, "links.csv", "--table", "links"))
    .split("\r\n")
    .map((row) => row.split(","));
  const [{ attachTick, releaseTick }] = links[0].swings;
  const cells = ["kind", "anchors", "attach_ticks", "release_ticks"].map((name) => first[headings.indexOf(name)]);
  assert.deepEqual(cells, ["swing", "0", `${attachTick}`, `${releaseTick}`]);

  const fromObj = new OBJLoader().parse(String(exported(scenario, "arcs.obj", "--arcs"))).children;
  const fromGlb = (await new NodeIO().readBinary(exported(scenario, "arcs.glb", "--arcs"))).getRoot().listNodes();
  for (const arcs of [
    fromObj.map(({ name, geometry }) => [name, geometry.attributes.position.array]),
    fromGlb.map((node) => [node.getName(), node.getMesh().listPrimitives()[0].getAttribute("POSITION").getArray()]),
  ]) {
    assert.equal(arcs.length, links.length);
    for (const [index, [name, points]] of arcs.entries()) {
      const { kind, from, to } = links[index];
      const apart = (at, end) => new Vector3().fromArray(points, at).distanceTo(new Vector3(...end));
      assert.equal(name, `link-${index}-${kind}`);
      assert.ok(apart(0, from) < 0.5 && apart(points.length - 3, to) < 0.5);
    }
  }
});

const ALL = ["--tight", "--unreachable"];
const EVERY_MOVE = JSON.parse(readFileSync("scenes/every-move.json", "utf8"));

test("floor that is low or costly has a material of its own, in the OBJ and in the GLB", async () => {
  const boxes = [
    { min: [0, -1, 0], max: [20, 0, 4] },
    { min: [4, 1.2, -1], max: [8, 1.3, 5] },
  ];
  const areas = [{ min: [12, -1, -1], max: [16, 1, 5], cost: 2.5 }];
  const scenario = { version: 1, body: { crouchHeight: 1 }, level: { boxes, areas } };
  const span = (xs) => [Math.min(...xs), Math.max(...xs)].map(Math.round);
  const [{ geometry, material }] = new OBJLoader().parse(String(exported(scenario, "mesh.obj"))).children;
  const inObj = geometry.groups.map(({ start, count, materialIndex }) => [
    material[materialIndex].name,
    span(Array.from({ length: count }, (_, at) => geometry.attributes.position.getX(start + at))),
  ]);
  const root = (await new NodeIO().readBinary(exported(scenario, "mesh.glb"))).getRoot();
  const inGlb = root
    .listMeshes()[0]
    .listPrimitives()
    .map((primitive) => [
      primitive.getMaterial().getName(),
      span(
        [...primitive.getIndices().getArray()].map((at) => primitive.getAttribute("POSITION").getElement(at, [])[0]),
      ),
    ]);
  for (const floors of [inObj, inGlb])
    assert.deepEqual(Object.fromEntries(floors), { walk: [0, 20], crouch: [4, 8], "walk-cost-2.5": [12, 16] });
  const extras = Object.fromEntries(root.listMaterials().map((one) => [one.getName(), one.getExtras()]));
  assert.deepEqual(
    [extras.crouch, extras["walk-cost-2.5"]],
    [
      { crouched: true, cost: 1 },
      { crouched: false, cost: 2.5 },
    ],
  );
});

test("volumes, stretches and the arcs of every move are exported, and a volume's name stays text", () => {
  const scenario = structuredClone(EVERY_MOVE);
  scenario.level.hazards[0].name = '</svg>"\n=1';
  const { links, volumes, body } = JSON.parse(exported(scenario, "links.json", ...ALL));
  for (const list of ["ladders", "water", "hazards", "areas", "triggers"])
    assert.deepEqual(volumes[list], scenario.level[list]);
  assert.equal(body.crouchSpeed, body.runSpeed / 2);

  const [headings, ...rows] = String(exported(scenario, "links.csv", "--table", "links"))
    .split("\r\n")
    .map((row) => row.split(","));
  const up = links.findIndex(
    ({ stretches, from, to }) => stretches?.length === 1 && stretches[0].move === "climb" && to[1] - from[1] > 4.9,
  );
  const [move, start, end] = ["stretches", "start_ticks", "end_ticks"].map((name) => rows[up][headings.indexOf(name)]);
  assert.equal(move, "climb");
  assert.ok(end - start >= (60 * 4) / body.climbSpeed, "it climbs most of the tower's 5 m");

  const arcs = new OBJLoader().parse(String(exported(scenario, "arcs.obj", "--arcs", ...ALL))).children;
  assert.deepEqual(
    arcs.map(({ name }) => name),
    links.map(({ kind }, index) => `link-${index}-${kind}`),
  );
  for (const [index, { name, geometry }] of arcs.entries()) {
    const { position } = geometry.attributes;
    const end = new Vector3().fromBufferAttribute(position, position.count - 1);
    assert.ok(end.distanceTo(new Vector3(...links[index].to)) < 1, name);
  }
  assert.doesNotMatch(String(exported(scenario, "plan.svg")), /NaN|undefined|<\/svg>./);
});

test("timed links, props and patches are exported, and an engine can tell from them when the ferry is in", async () => {
  const boxes = [
    { min: [0, -1, 0], max: [4, 0, 4] },
    { min: [20, -1, 0], max: [24, 0, 4] },
  ];
  const ferry = { name: "Ferry", min: [4, -0.5, 0], max: [8, 0, 4], path: [[12, 0, 0]], speed: 4, wait: 2 };
  const scenario = { version: 1, level: { boxes, props: [ferry] } };
  const { links, props, patches } = JSON.parse(exported(scenario, "links.json"));
  assert.deepEqual([props, patches.map(({ prop }) => prop)], [[ferry], [0]]);
  // It is at the far quay from 5 to 7 s of every 10.
  const index = links.findIndex(({ kind, timed, from }) => kind !== "jump" && timed.toProp === 0 && from[0] > 19);
  const { period, windows } = links[index].timed;
  assert.deepEqual([period, windows.length], [10, 1]);
  assert.ok(Math.abs(windows[0][0] - 5) < 0.6 && Math.abs(windows[0][1] - 7) < 0.6, String(windows));

  const [headings, ...rows] = String(exported(scenario, "links.csv", "--table", "links"))
    .split("\r\n")
    .map((row) => row.split(","));
  const cells = ["to_prop", "opens_s", "closes_s", "period_s"].map((name) => rows[index][headings.indexOf(name)]);
  assert.deepEqual(cells, [0, ...windows[0], 10].map(String));

  const nodesOf = async (...given) =>
    (await new NodeIO().readBinary(exported(scenario, ...given))).getRoot().listNodes();
  const arcs = await nodesOf("arcs.glb", "--arcs");
  assert.deepEqual(
    arcs.map((node) => node.getExtras().timed),
    links.map(({ timed }) => timed),
  );
  const [, patch] = await nodesOf("mesh.glb");
  assert.deepEqual([patch.getName(), patch.getExtras()], ["patch-0-prop-0", { prop: 0 }]);

  const { name, geometry } = new OBJLoader().parse(String(exported(scenario, "mesh.obj"))).children[1];
  geometry.computeBoundingBox();
  const { min, max } = geometry.boundingBox;
  assert.deepEqual(
    [name, Math.floor(min.x), Math.ceil(max.x), geometry.attributes.normal.getY(0)],
    ["patch-0-prop-0", 4, 8, 1],
  );
  assert.match(String(exported(scenario, "plan.svg")), /<path fill="#7a5fd3" d=/);
});

test("tight links and those out of reach are left out unless asked for, and the rest keep their numbers", () => {
  const all = Simulation.create(MIXED).exportLinks();
  const numbers = (test) => all.filter(test).map(({ index }) => index);
  const [isAloft, isWide] = [({ from }) => from[1] > 10, ({ from, to }) => Math.max(from[0], to[0]) > 16];
  const [aloft, wide] = [numbers(isAloft), numbers(isWide)];
  assert.ok(aloft.length > 0 && wide.length > 0);
  const written = (...flags) => JSON.parse(exported(MIXED, "links.json", ...flags)).links.map(({ index }) => index);
  const usual = numbers((link) => !isAloft(link) && !isWide(link));
  assert.deepEqual(written(), usual);
  assert.deepEqual(
    written("--tight"),
    numbers((link) => !isAloft(link)),
  );
  assert.deepEqual(
    written("--unreachable"),
    numbers((link) => !isWide(link)),
  );

  const { stderr } = wayleapExport(MIXED, "--out", "a.tscn");
  assert.match(
    stderr,
    new RegExp(`${usual.length} of ${all.length} links.* ${aloft.length} out of reach.* ${wide.length} tight`),
  );
  const numbersIn = (text) => [...String(text).matchAll(/link-(\d+)-/g)].map(([, index]) => Number(index));
  assert.deepEqual(numbersIn(readFileSync(join(folder, "a.tscn"))), usual);
  assert.deepEqual(numbersIn(exported(MIXED, "arcs.obj", "--arcs")), usual);
  const rows = String(exported(MIXED, "links.csv", "--table", "links"))
    .trim()
    .split("\r\n");
  assert.equal(rows.length, 1 + all.length);
  const lines = String(exported(MIXED, "links.json")).split("\n");
  assert.equal(lines.filter((line) => /^ {4}\{"index":.*\},?$/.test(line)).length, usual.length);
});

test("--for chooses an engine's file, and names its importer", () => {
  assert.equal(String(exported(GAP, "a.bin", "--for", "detour").subarray(0, 4)), "TESM");
  assert.deepEqual(exported(GAP, "a.navmesh"), readFileSync(join(folder, "a.bin")));
  assert.ok(JSON.parse(exported(GAP, "a.json", "--for", "navcat")).navcat.tile.polys.length > 0);
  for (const engine of ["unity", "unreal"]) {
    const [, script] = /Import it with (.*)/.exec(wayleapExport(GAP, "--out", "a.json", "--for", engine).stderr);
    assert.match(readFileSync(script, "utf8"), new RegExp(`--for ${engine}`));
  }
});

test("a bare level is exported with its file's body, which a scenario that names it gets too", () => {
  writeFileSync(join(folder, "yard.map"), yardMap(24, 640));
  const { status, stderr } = spawnSync(process.execPath, [cli, "export", "yard.map", "--out", "yard.json"], {
    cwd: folder,
  });
  assert.equal(status, 0, String(stderr));
  const bare = JSON.parse(readFileSync(join(folder, "yard.json"))).body;
  const named = JSON.parse(
    exported({ version: 1, level: { mesh: { url: "yard.map" } }, body: { runSpeed: 7 } }, "a.json"),
  );
  assert.deepEqual([bare.gravity, bare.runSpeed, named.body.gravity, named.body.runSpeed], [20, 10, 20, 7]);
  assert.equal(named.body.stepHeight, 18 / 32);
});

test("an audit's export is a bot's: it has the jump, and no drop beyond maxDrop", () => {
  const boxes = [0, 8].map((x) => ({ min: [x, 2, 0], max: [x + 6, 3, 4] }));
  const level = { boxes: [...boxes, { min: [-9, -1, -9], max: [23, 0, 13] }] };
  const landings = (body) => {
    const { links } = JSON.parse(exported({ version: 1, level, body, audit: { spawns: [[2, 3, 2]] } }, "a.json"));
    return [...new Set(links.map(({ to }) => Math.round(to[1])))].sort();
  };
  assert.deepEqual([landings({ maxDrop: 2 }), landings({})], [[3], [0, 3]]);
});
