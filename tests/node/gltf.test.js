import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMeshQuantization,
} from "@gltf-transform/extensions";
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { inspect, linkTo, loadFile, loadFiles, Refusal } from "wayleap";
import { dracoFloor, floor, io, separated } from "../gltf-files.js";

const decode = (bytes) => loadFile("level.glb", () => bytes);
const decodeParts = ({ json, bin }) =>
  loadFile("level.gltf", (url) => (url === "level.gltf" ? Buffer.from(JSON.stringify(json)) : bin));
const refusal = (pattern) => (error) => (assert.match(error.message, pattern), error instanceof Refusal);

function assertFloor(mesh, triangles, area, min, max) {
  const rounded = (_, value) => (typeof value === "number" ? Number(value.toFixed(3)) : value);
  assert.deepEqual(JSON.parse(JSON.stringify(inspect("level.glb", mesh), rounded)), { triangles, area, min, max });
  for (let at = 0; at < mesh.corners.length; at += 9) {
    const [ax, , az, bx, , bz, cx, , cz] = mesh.corners.subarray(at, at + 9);
    assert.ok((bz - az) * (cx - ax) > (bx - ax) * (cz - az), `triangle ${at / 9} faces down`);
  }
}

function instanced({ document, node, accessor }, attributes) {
  const instances = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
  for (const [name, values] of Object.entries(attributes)) {
    instances.setAttribute(name, accessor("VEC3", new Float32Array(values)));
  }
  node.setExtension("EXT_mesh_gpu_instancing", instances);
  return io.writeBinary(document);
}

test("a node takes its parent's transform, and a mirrored floor still faces up", async () => {
  const { document, node, scene } = floor(4, 2);
  const quarterTurn = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
  node.setScale([-2, 1, 1]);
  scene.addChild(document.createNode().setTranslation([10, 3, 0]).setRotation(quarterTurn).addChild(node));
  document.createNode("in no scene").setMesh(node.getMesh());
  assertFloor(await decode(await io.writeBinary(document)), 2, 16, [10, 3, 0], [12, 3, 8]);
});

test("strips and fans keep their winding, and lines are left out", async () => {
  for (const [mode, indices] of Object.entries({ 5: [0, 1, 3, 2], 6: [0, 1, 2, 3] })) {
    const { document, primitive, node } = floor(4, 2, indices);
    node.getMesh().addPrimitive(primitive.setMode(Number(mode)).clone().setMode(1));
    assertFloor(await decode(await io.writeBinary(document)), 2, 8, [0, 0, 0], [4, 0, 2]);
  }
});

test("instances are placed within their node, mirrored or not, and too many are refused", async () => {
  const pair = floor(4, 2);
  pair.node.setScale([1, 2, 1]);
  const attributes = { TRANSLATION: [0, 0, 0, 0, 5, 0], SCALE: [1, 1, 1, 1, 1, -1] };
  assertFloor(await decode(await instanced(pair, attributes)), 4, 16, [0, 0, -2], [4, 10, 2]);
  const crowd = await instanced(floor(4, 2, new Array(30_000).fill(0)), { TRANSLATION: new Array(300_000).fill(0) });
  await assert.rejects(decode(crowd), refusal(/has 1,000,000,000 triangles; the limit is 2,000,000/));
});

test("Draco, and meshopt with quantised positions, give the same floor", async () => {
  assertFloor(await decode(await dracoFloor(4, 4)), 2, 16, [0, 0, 0], [4, 0, 4]);
  const { document, primitive, node } = floor(1, 1);
  const positions = primitive.getAttribute("POSITION");
  positions.setArray(Int16Array.from(positions.getArray(), (value) => value * 32767)).setNormalized(true);
  node.setScale([4, 4, 4]);
  [KHRMeshQuantization, EXTMeshoptCompression].forEach((kind) => document.createExtension(kind).setRequired(true));
  assertFloor(await decode(await io.writeBinary(document)), 2, 16, [0, 0, 0], [4, 0, 4]);
});

test("a buffer is read from beside its .gltf and is covered by the hash; a texture is never asked for", async () => {
  const { json, bin } = await separated(floor(4, 2).document, "../data/the%20floor.bin");
  const extensions = ["KHR_texture_basisu", "KHR_materials_unlit"];
  Object.assign(json, { images: [{ uri: "lost.ktx2" }], extensionsUsed: extensions, extensionsRequired: extensions });
  const disk = { "levels/yard.gltf": Buffer.from(JSON.stringify(json)), "data/the floor.bin": bin };
  const scenario = { version: 1, level: { mesh: { url: "levels/yard.gltf" } } };
  const mesh = (await loadFiles(scenario, (url) => disk[url] ?? assert.fail(url))).get("levels/yard.gltf");
  assertFloor(mesh, 2, 8, [0, 0, 0], [4, 0, 2]);
  const hash = createHash("sha256").update(Buffer.concat(Object.values(disk)));
  assert.equal(mesh.hash, hash.digest("hex").slice(0, 16));
});

test("a skinned mesh is placed by its joints, and not by its node, with Draco too", async () => {
  const { document, node, scene, primitive, accessor } = floor(4, 2);
  const joints = [0, 10].map((x) => document.createNode().setTranslation([x, 3, 0]));
  // Both were bound 1 m up, and the far edge hangs half on each.
  const bound = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1];
  const skin = document.createSkin().setInverseBindMatrices(accessor("MAT4", new Float32Array([...bound, ...bound])));
  joints.forEach((joint) => (skin.addJoint(joint), scene.addChild(joint)));
  const weights = [0, 0, 0.5, 0.5].flatMap((far) => [1 - far, far, 0, 0]);
  primitive.setAttribute("WEIGHTS_0", accessor("VEC4", new Float32Array(weights)));
  primitive.setAttribute("JOINTS_0", accessor("VEC4", new Uint8Array(weights.map((_, at) => Number(at % 4 === 1)))));
  node.setSkin(skin).setTranslation([50, 50, 50]).setScale([-9, 9, 9]);
  assertFloor(await decode(await io.writeBinary(document)), 2, 18, [0, 2, 0], [9, 2, 2]);
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  const { min, max } = inspect("level.glb", await decode(await io.writeBinary(document)));
  assert.deepEqual(
    [...min, ...max].map((value) => Math.abs(Math.round(value))),
    [0, 2, 0, 9, 2, 2],
  );
});

test("a sparse accessor's parts start at their own offsets", async () => {
  const bytesOf = (array) => Buffer.from(array.buffer);
  const base = new Float32Array([9, 9, 9, 0, 0, 0, 0, 0, 2, 2, 0, 0]);
  const bin = Buffer.concat([base, new Uint32Array([2, 0, 0, 0]), new Float32Array([20, 0, 0, 0, 0, 0])].map(bytesOf));
  const sparse = { count: 1, indices: { bufferView: 1, componentType: 5125 }, values: { bufferView: 2 } };
  const json = {
    asset: { version: "2.0" },
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, byteOffset: 12, componentType: 5126, type: "VEC3", count: 3, sparse }],
    bufferViews: [0, 48, 64].map((byteOffset, at) => ({ buffer: 0, byteOffset, byteLength: [48, 16, 24][at] })),
    buffers: [{ uri: "level.bin", byteLength: bin.length }],
  };
  assertFloor(await decodeParts({ json, bin }), 1, 20, [0, 0, 0], [20, 0, 2]);
  sparse.count = 3;
  await assert.rejects(decodeParts({ json, bin }), refusal(/accessor 0 runs past the end/));
});

test("a later minor version is read, unless it needs a later reader", async () => {
  const file = await separated(floor(4, 2).document, "level.bin");
  const as = (asset) => decodeParts({ ...file, json: { ...file.json, asset } });
  for (const minVersion of ["2.0", undefined]) {
    assertFloor(await as({ version: "2.1", minVersion }), 2, 8, [0, 0, 0], [4, 0, 2]);
  }
  await assert.rejects(as({ version: "2.1", minVersion: "2.1" }), refusal(/^level.gltf needs a reader of glTF 2.1/));
  await assert.rejects(as({ version: "1.0" }), refusal(/needs a reader of glTF 1.0/));
});

test("a damaged file is refused with its cause", async () => {
  const whole = await io.writeBinary(floor(4, 2).document);
  await assert.rejects(decode(whole.subarray(0, -8)), refusal(/level.glb is damaged: it is cut short/));
  await assert.rejects(decode(Buffer.from("<html>")), refusal(/neither a binary glTF nor valid JSON/));
  await assert.rejects(decode(await io.writeBinary(floor(4, 2, [0, 1, 4]).document)), refusal(/names vertex 4/));
  for (const [damage, cause] of [
    [(file) => (file.bin = file.bin.subarray(4)), /level.bin has \d+ of its \d+ bytes/],
    [({ json }) => json.accessors.forEach((accessor) => (accessor.count += 30)), /runs past the end of its data/],
    [({ json }) => (json.nodes[0].children = [0]), /inside itself/],
    [({ json }) => (json.nodes[0].mesh = 7), /names mesh 7/],
    [({ json }) => (json.meshes = [{}]), /structure/],
    [({ json }) => (json.extensionsRequired = ["ACME_voxels"]), /needs the extension ACME_voxels/],
  ]) {
    const file = await separated(floor(4, 2).document, "level.bin");
    damage(file);
    await assert.rejects(decodeParts(file), refusal(cause));
  }
});

test("the command line runs a .gltf, gives advice, and keeps a link's buffer inside the working folder", async (t) => {
  const outer = mkdtempSync(join(tmpdir(), "wayleap-"));
  t.after(() => rmSync(outer, { recursive: true }));
  const cwd = join(outer, "work");
  mkdirSync(cwd);
  const run = (operand) =>
    spawnSync(process.execPath, [resolve("dist/cli.js"), "run", operand], { cwd, encoding: "utf8" });
  const { json, bin } = await separated(floor(10, 10).document, "../yard.bin");
  const course = { start: [1, 0, 1], checkpoints: [{ at: [9, 0, 9] }], method: "walk" };
  const scenario = (flip) => ({ version: 1, level: { mesh: { url: "yard.gltf", flip } }, course });
  writeFileSync(join(cwd, "yard.gltf"), JSON.stringify(json));
  writeFileSync(join(cwd, "yard.json"), JSON.stringify(scenario(false)));
  writeFileSync(join(cwd, "flipped.json"), JSON.stringify(scenario(true)));

  assert.match(run("yard.json").stderr, /Cannot read \.\.\/yard.bin: there is no such file/);
  writeFileSync(join(outer, "yard.bin"), bin);
  const [sound, flipped, linked] = ["yard.json", "flipped.json", linkTo(scenario(false), "http://127.0.0.1/")].map(run);
  assert.deepEqual([sound.status, sound.stderr, flipped.status, linked.status], [0, "", 2, 2]);
  assert.match(flipped.stderr, /inside out.*"flip":false/);
  assert.match(linked.stderr, /outside the working folder/);
});
