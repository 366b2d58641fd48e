// What the glTF decoder says of a file's nodes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadFile, previewMesh } from "wayleap";
import { sceneOf } from "../gltf-files.js";
import { block, withClip } from "../marked-levels.js";

const decode = (gltf) => loadFile("level.gltf", () => Buffer.from(gltf));
const FLOOR = block("Floor", [-9, -1, -9], [9, 0, 9]);
const omi = (body) => ({ extensions: { OMI_physics_body: body } });
const SHAPES = { OMI_physics_shape: { shapes: [{ type: "box", box: { size: [2, 2, 2] } }] } };

/** The least and the greatest x of what is drawn under a tag. */
async function spanOf(tag, roles, ...scene) {
  const files = new Map([["level.gltf", await decode(sceneOf(...scene))]]);
  const { drawing } = previewMesh({ version: 1, level: { mesh: { url: "level.gltf", roles } } }, files);
  const xs = (drawing[tag]?.triangles ?? []).filter((_, at) => at % 3 === 0);
  return [Math.min(...xs), Math.max(...xs)];
}

test("a node has its place in the world, its parent, its faces, and its extras over its mesh's", async () => {
  const json = JSON.parse(
    sceneOf([
      { name: "Coin", mesh: 0, translation: [1, 0, 0], extras: { radius: 2 } },
      { name: "Room", children: [0], translation: [0, 5, 0], scale: [3, 3, 3], extras: "a remark" },
    ]),
  );
  json.meshes[0].extras = { role: "target", radius: 1 };
  assert.deepEqual((await decode(JSON.stringify(json))).nodes, [
    { name: "Room", at: [0, 5, 0], faces: [0, 0], matter: "solid", parent: undefined, extras: {} },
    { name: "Coin", at: [3, 5, 0], faces: [0, 12], matter: "solid", parent: 0, extras: { role: "target", radius: 2 } },
  ]);
});

test("a role makes a volume of a trigger's shape, and of a hidden mesh", async () => {
  const area = { name: "Lava", translation: [4, 0, 0], ...omi({ trigger: { shape: 0 } }) };
  assert.deepEqual(await spanOf("hazard", { Lava: "hazard" }, [FLOOR, area], SHAPES), [3, 5]);
  const unseen = block("Pool-noimp", [2, 0, 0], [7, 1, 1]);
  assert.deepEqual(await spanOf("water", { "Pool*": "water" }, [FLOOR, unseen]), [2, 7]);
});

test("a collider takes the role of the mesh that it stands in for", async () => {
  const [drawn, collider] = [block("Spikes", [0, 0, 0], [9, 1, 1]), omi({ collider: { shape: 0 } })];
  for (const nodes of [
    [block("UCX_Spikes_01", [-1, 0, 0], [1, 1, 1]), drawn],
    [{ children: [1, 2], ...omi({ motion: { type: "static" } }) }, collider, drawn],
    [{ children: [1], ...omi({ motion: { type: "static" }, collider: { shape: 0 } }) }, drawn],
  ])
    assert.deepEqual(await spanOf("hazard", { Spikes: "hazard" }, [...nodes, FLOOR], SHAPES), [-1, 1]);
});

test("each instance of a mesh is a node", async () => {
  const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 2 } } };
  const { nodes } = await decode(sceneOf([{ name: "Coin", mesh: 0, extensions }]));
  const sixCubes = [0, 12, 24, 36, 48, 60].map((first) => ["Coin", first, first + 12]);
  assert.deepEqual(
    nodes.map(({ name, faces }) => [name, ...faces]),
    sixCubes,
  );
});

const x = (value) => [value, 0, 0];
const animated = (times, values, { interpolation, ...node } = {}) =>
  decode(withClip(sceneOf([{ mesh: 0, ...node }]), times, values, interpolation));
const extrasOf = async (...clip) => (await animated(...clip)).nodes[0].extras;

test("a clip is a way there and back, a loop, or a way to and fro", async () => {
  const plain = { wait: 0, phase: 0, loop: false, ease: false };
  const ferry = await extrasOf([0, 1, 3, 4, 6], [0, 0, 8, 8, 0].map(x));
  assert.deepEqual(ferry, { ...plain, path: [x(8)], pace: 4, wait: 1 });
  const corners = [x(3), [3, 0, 4]];
  const round = await extrasOf([0, 3, 7, 12], [x(0), ...corners, x(0)]);
  assert.deepEqual(round, { ...plain, path: corners, pace: 1, loop: true });
  assert.deepEqual(await extrasOf([0, 1, 2], [0, 3, 6].map(x)), { ...plain, path: [x(6)], pace: 3 });
  const spline = await extrasOf([0, 2], [0, 0, 0, 0, 6, 0].map(x), { interpolation: "CUBICSPLINE" });
  assert.deepEqual(spline, { ...plain, path: [x(6)], pace: 3, ease: true });
  assert.deepEqual(await extrasOf([0, 1], [2, 2].map(x)), {});
});

test("a long way is cut to 64 points that lie on it", async () => {
  const times = Array.from({ length: 1000 }, (_, time) => time);
  const { path } = await extrasOf(
    times,
    times.map((time) => [Math.cos(time / 20) - 1, 0, Math.sin(time / 20)]).with(999, x(-2)),
  );
  assert.equal(path.length, 64);
  for (const [east, , south] of path) assert.ok(Math.abs(Math.hypot(east + 1, south) - 1) < 1e-4);
});

test("the faces stand where the path starts, and extras go over a clip", async () => {
  const least = ({ corners }) => Math.min(...corners.filter((_, at) => at % 3 === 0));
  assert.equal(least(await animated([0, 1], [2, 9].map(x), { translation: x(4) })), 2);
  const arriving = await animated([0, 1], [50, 4].map(x), { translation: x(4) });
  assert.deepEqual([least(arriving), arriving.nodes[0].extras.path], [4, [x(46)]]);
  const own = await animated([0, 1], [2, 9].map(x), { extras: { path: [x(1)] } });
  assert.deepEqual([least(own), own.nodes[0].extras], [0, { path: [x(1)] }]);
});
