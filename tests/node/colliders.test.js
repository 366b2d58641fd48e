// What in a glTF is solid. Each answer is a volume, from the shape's formula.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Vector3 } from "three";
import { inspect, loadFile, Simulation } from "wayleap";
import { sceneOf } from "../gltf-files.js";

const { PI } = Math;
const [CUBE, PAIR, SQUARE] = [0, 1, 2];
const decode = (...scene) => loadFile("level.gltf", () => Buffer.from(sceneOf(...scene)));

const omi = (body) => ({ extensions: { OMI_physics_body: body } });
const khronos = (body) => ({ extensions: { KHR_physics_rigid_bodies: body } });
const HIDDEN = { extensions: { KHR_node_visibility: { visible: false } } };
const shape = (type, measures) => ({ type, [type]: measures });
const shapes = (...shapes) => ({ OMI_physics_shape: { shapes }, KHR_implicit_shapes: { shapes } });
const BOX = shapes(shape("box", { size: [2, 2, 2] }));
const COLLIDERS = { omi: omi({ collider: { shape: 0 } }), khronos: khronos({ collider: { geometry: { shape: 0 } } }) };

/** It is right only if the faces are closed and look outward. */
function assertVolume({ corners, nodes }, expected, message) {
  const isAir = (face) => nodes.some(({ matter, faces }) => matter === "air" && faces[0] <= face && face < faces[1]);
  let volume = 0;
  for (let at = 0; at < corners.length; at += 9) {
    if (isAir(at / 9)) continue;
    const [a, b, c] = [0, 3, 6].map((corner) => new Vector3().fromArray(corners, at + corner).addScalar(7));
    volume += a.dot(b.cross(c)) / 6;
  }
  assert.ok(volume <= expected + 1e-6 && volume >= 0.98 * expected, `${message}: ${volume}, not ${expected}`);
}

/** Beside a cube that is always solid: the volume of the rest, and the one reason for which any is left out. */
async function assertSolid(nodes, volume, reason, extensions = BOX) {
  const mesh = await decode([...nodes, { mesh: CUBE, translation: [-5, 0, 0] }], extensions);
  assertVolume(mesh, 1 + volume, JSON.stringify(nodes));
  assert.match(mesh.leftOut.map(({ reason }) => reason).join(), reason ?? /^$/, JSON.stringify(nodes));
}

test("a collider has its shape's volume and height, wherever its node puts it", async () => {
  const ball = (radius) => (4 / 3) * PI * radius ** 3;
  const radii = (radiusBottom, radiusTop, height) => ({ radiusBottom, radiusTop, height });
  // Two spherical caps and the frustum between them, whose side leans by 30 degrees.
  const cap = (radius, height) => (PI * height ** 2 * (3 * radius - height)) / 3;
  const tapered = cap(2, 3) + cap(1, 0.5) + (PI * 1.5 * (3 + 1.5 + 0.75)) / 3;
  for (const [form, type, measures, volume, height] of [
    ["omi", "box", { size: [2, 3, 4] }, 24, 3],
    ["khronos", "box", undefined, 1, 1],
    ["omi", "sphere", { radius: 2 }, ball(2), 4],
    ["khronos", "sphere", {}, ball(0.5), 1],
    ["omi", "cylinder", {}, PI / 2, 2],
    ["omi", "cylinder", { radius: 2, height: 3 }, 12 * PI, 3],
    ["khronos", "cylinder", {}, PI / 32, 0.5],
    ["khronos", "cylinder", radii(2, 0, 3), 4 * PI, 3],
    ["omi", "capsule", {}, ball(0.5) + PI / 4, 2],
    ["omi", "capsule", { radius: 1, height: 5 }, ball(1) + 3 * PI, 5],
    ["omi", "capsule", radii(1, 1, 5), ball(1) + 5 * PI, 7],
    ["khronos", "capsule", radii(2, 1, 2), tapered, 5],
    ["khronos", "capsule", radii(1, 3, 1), ball(3), 6],
    ["omi", "trimesh", { mesh: PAIR }, 2, 1],
    ["omi", "convex", { mesh: PAIR }, 3, 1],
  ]) {
    const parent = { children: [1], translation: [3, 4, 5], rotation: [0, 0.6, 0, 0.8] };
    const mesh = await decode([parent, { ...COLLIDERS[form], scale: [-2, 1, 1] }], shapes(shape(type, measures)));
    assertVolume(mesh, 2 * volume, `${form} ${type}`);
    const { min, max } = inspect("level.gltf", mesh);
    assert.ok(Math.abs(max[1] - min[1] - height) < 1e-6, `${form} ${type} is ${max[1] - min[1]} tall`);
  }
});

test("a collider may be a mesh, or a node with its descendants, or the hull of either", async () => {
  const parts = [
    { mesh: CUBE, children: [2] },
    { mesh: CUBE, translation: [3, 0, 0] },
  ];
  for (const [geometry, volume] of [
    [{ mesh: PAIR }, 2],
    [{ mesh: PAIR, convexHull: true }, 3],
    [{ node: 1 }, 2],
    [{ node: 1, convexHull: true }, 4],
  ]) {
    const mesh = await decode([{ ...khronos({ collider: { geometry } }), scale: [1, 2, 1] }, ...parts], {}, [0]);
    assertVolume(mesh, 2 * volume, JSON.stringify(geometry));
  }
  const own = { ...khronos({ collider: { geometry: { node: 0 } } }), mesh: CUBE, scale: [2, 1, 1], children: [1] };
  await assertSolid([own, { mesh: CUBE, translation: [3, 0, 0] }], 4, /takes its place/);
  assert.equal(inspect("level.gltf", await decode([{ name: "UCX_Floor", mesh: SQUARE }])).area, 1);
});

test("a collider takes the place of its node's mesh and its body's, seen or not", async () => {
  for (const collider of Object.values(COLLIDERS)) {
    await assertSolid([{ ...collider, mesh: CUBE }], 8, /takes its place/);
    await assertSolid([{ ...HIDDEN, children: [1] }, collider], 8);
    await assertSolid([{ ...collider, scale: [0, 0, 0] }], 0);
  }
  const body = { ...omi({ motion: { type: "static" } }), children: [1, 2] };
  await assertSolid([body, { mesh: CUBE }, COLLIDERS.omi], 8, /takes its place/);
  await assertSolid([body, { mesh: CUBE }, {}], 1);
  await assertSolid([{ ...COLLIDERS.omi, mesh: CUBE }], 1, /not read/, shapes(shape("torus")));
});

test("a trigger is not solid, nor is what it shows, but a collider in it is", async () => {
  for (const form of [omi, khronos]) {
    const trigger = form({ trigger: form === omi ? { shape: 0 } : { geometry: { shape: 0 } } });
    await assertSolid([{ ...trigger, mesh: CUBE }], 0, /^a trigger$/);
    await assertSolid(
      [{ ...form({ trigger: { nodes: [1] } }), children: [1, 2] }, trigger, { mesh: CUBE }],
      0,
      /trigger/,
    );
    await assertSolid([{ ...trigger, children: [1] }, COLLIDERS.omi], 8, /trigger/);
  }
});

test("so it is in the form that Godot 4 first wrote", async () => {
  const colliders = [undefined, true].map((isTrigger) => ({ type: "box", size: [2, 2, 2], isTrigger }));
  const inBody = (type, collider) => [
    { ...omi({ type }), children: [1] },
    { extensions: { OMI_collider: { collider } } },
  ];
  await assertSolid(inBody("static", 0), 8, undefined, { OMI_collider: { colliders } });
  await assertSolid(inBody("static", 1), 0, /trigger/, { OMI_collider: { colliders } });
  await assertSolid(inBody("trigger", 0), 0, /trigger/, { OMI_collider: { colliders } });
});

test("Godot's suffixes count in any case, after - or _ or $, and before a copy's number", async () => {
  for (const [names, volume, reason] of [
    [["A-noimp", "A_NoImp", "A$noimp B", "A-noimp.001", "A-noimp 2", "UCX_A-noimp"], 0, /noimp/],
    [["A-occonly", "A_OCCONLY_3"], 0, /occluder/],
    [["A-navmesh"], 0, /navigation/],
    [["A-col", "A-colonly", "A-occ", "Anoimp", "A-noimport", "A-noimp B"], 2],
    [["A-convcol", "A-convcolonly.002", "A-rigid"], 3],
  ]) {
    for (const name of names) await assertSolid([{ name, mesh: PAIR }], volume, reason);
  }
  await assertSolid([{ name: "A-noimp", children: [1, 2] }, { mesh: CUBE }, COLLIDERS.omi], 0, /noimp/);
  await assertSolid([{ name: "A-navmesh", mesh: PAIR, children: [1] }, { mesh: CUBE }], 1, /navigation/);
  await assertSolid([{ name: "A-colonly" }], 0, /no mesh/);
  assertVolume(await decode([{ name: "A-navmesh", mesh: CUBE }]), 1, "a navmesh alone");
  const bare = await decode([{ name: "A-noimp", mesh: CUBE }]);
  assert.throws(() => inspect("level.gltf", bare), /has nothing solid/);
});

test("a collision mesh takes the place of the mesh that it is named for", async () => {
  for (const [drawn, name, volume] of [
    ["Wall", "UCX_Wall", 3],
    ["Wall", "UBX_Wall_01", 3],
    ["Wall_01", "USP_Wall_01", 3],
    ["Wall.001", "UCP_Wall_00.001", 3],
    ["Wall", "Wall-colonly", 2],
    ["Wall.001", "Wall-convcolonly.001", 3],
  ]) {
    const wall = { name: drawn, mesh: CUBE };
    await assertSolid([wall, { name, mesh: PAIR, ...HIDDEN }], volume, /takes its place/);
    await assertSolid(
      [{ ...wall, scale: [5, 1, 1], translation: [9, 0, 0] }, wall, { name, mesh: PAIR }],
      volume + 5,
      /place/,
    );
    await assertSolid(
      [
        { ...wall, name: "Walls" },
        { name, mesh: PAIR },
      ],
      volume + 1,
    );
  }
});

test("a hidden node hides its descendants", async () => {
  const shown = { mesh: CUBE, extensions: { KHR_node_visibility: { visible: true } } };
  await assertSolid([shown], 1);
  await assertSolid([{ ...HIDDEN, children: [1] }, shown], 0, /not visible/);
});

test("a damaged collider is refused with its cause", async () => {
  await assert.rejects(decode([COLLIDERS.omi]), /names shape 0, which it does not have/);
  await assert.rejects(decode([COLLIDERS.omi], shapes(shape("box", { size: [1, -1] }))), /box collider has a measure/);
  await assert.rejects(decode(Array(3000).fill(COLLIDERS.omi), shapes(shape("sphere"))), /the limit is 2,000,000/);
});

test("a route goes round a collider, and finds the inside of one solid", async () => {
  const floor = { mesh: CUBE, translation: [0, -1, -6], scale: [20, 1, 12] };
  const pillar = shapes(shape("cylinder", { radiusBottom: 3, radiusTop: 3, height: 10 }));
  const files = new Map([["a.gltf", await decode([floor, { ...COLLIDERS.khronos, translation: [10, 0, 0] }], pillar)]]);
  const course = { start: [1, 0, 0], checkpoints: [{ at: [19, 0, 0] }, { at: [10, 0, 0] }] };
  const simulation = Simulation.create({ version: 1, level: { mesh: { url: "a.gltf" } }, course }, files);
  simulation.runToEnd();
  const [round, inside] = simulation.report().course.legs;
  // Two tangents and an arc make 19.3 m, less the 0.9 m from which the checkpoint is touched.
  assert.ok(round.length > 18.3 && round.length < 19, String(round.length));
  assert.equal(inside.reason.kind, "inside-solid");
});

test("inspect says what was left out, and why", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "wayleap-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const nodes = ["A", "B", "C", "D", "E", "F", "G", "H"].map((name) => `${name}-noimp`);
  writeFileSync(join(folder, "a.gltf"), sceneOf(["Floor", ...nodes].map((name) => ({ name, mesh: CUBE }))));
  const args = ["dist/cli.js", "inspect", join(folder, "a.gltf"), "--json"];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  assert.equal(stderr, "Left out (marked -noimp): A-noimp, B-noimp, C-noimp, D-noimp, E-noimp, F-noimp and 2 more.\n");
  assert.deepEqual(JSON.parse(stdout).leftOut, [{ reason: "marked -noimp", nodes }]);
});
