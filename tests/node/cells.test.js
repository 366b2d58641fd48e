import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { Box3, Vector3 } from "three";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { Simulation } from "wayleap";

const folder = mkdtempSync(join(tmpdir(), "wayleap-"));
after(() => rmSync(folder, { recursive: true }));
const wayleap = (...args) =>
  spawnSync(process.execPath, [resolve("dist/cli.js"), ...args], { cwd: folder, encoding: "utf8" });

/** Closed, and 10 by 4 by 6 m inside. */
const ROOM = {
  version: 1,
  body: { radius: 0.5, height: 1, flySpeed: 5 },
  level: {
    boxes: [
      { min: [-1, -1, -1], max: [11, 0, 7] },
      { min: [-1, 4, -1], max: [11, 5, 7] },
      { min: [-1, 0, -1], max: [0, 4, 7] },
      { min: [10, 0, -1], max: [11, 4, 7] },
      { min: [0, 0, -1], max: [10, 4, 0] },
      { min: [0, 0, 6], max: [10, 4, 7] },
    ],
  },
  course: { method: "volume", start: [1, 1, 1], checkpoints: [{ at: [9, 3, 5] }] },
};
const INSIDE = new Box3(new Vector3(0, 0, 0), new Vector3(10, 4, 6));
writeFileSync(join(folder, "room.json"), JSON.stringify(ROOM));

function trianglesOf(numbers) {
  const corner = (at) => new Vector3().fromArray(numbers, at);
  return Array.from({ length: numbers.length / 9 }, (_, face) => [0, 3, 6].map((at) => corner(9 * face + at)));
}
const areInside = (triangles) => triangles.flat().every((corner) => INSIDE.containsPoint(corner));
const assertNear = (actual, expected) =>
  assert.ok(Math.abs(actual / expected - 1) < 0.02, `${actual}, not ${expected}`);

test("a room's cells, as three.js reads them, are closed, face outward and fill it less the radius", () => {
  assert.equal(wayleap("export", "room.json", "--cells", "--out", "cells.obj").status, 0);
  const solids = new OBJLoader()
    .parse(readFileSync(join(folder, "cells.obj"), "utf8"))
    .children.map(({ geometry }) => trianglesOf(geometry.attributes.position.array));
  const faces = solids.filter(areInside).flat();
  assertNear(
    faces.reduce((total, [a, b, c]) => total + a.dot(b.clone().cross(c)) / 6, 0),
    9 * 3 * 5,
  );
  assert.equal(wayleap("export", "room.json", "--cells", "--out", "cells.json").status, 0);
  const { cells, middle } = JSON.parse(readFileSync(join(folder, "cells.json"), "utf8"));
  assert.deepEqual([cells, middle], [Simulation.create(ROOM).exportVolume().cells, 0.5]);
  assert.equal(cells.length, solids.length);
});

test("cells are refused in a format that has no place for them", () => {
  const { status, stderr } = wayleap("export", "room.json", "--cells", "--out", "cells.glb");
  assert.equal(status, 2);
  assert.match(stderr, /--cells goes with a \.json or an \.obj/);
});

test("a slice covers the room less the radius, and only a flyer has one", () => {
  const slice = { axis: 1, at: 2 };
  const faces = trianglesOf(Simulation.create(ROOM).drawCells(slice).cell.triangles);
  assert.ok(areInside(faces));
  assertNear(
    faces.reduce((total, [a, b, c]) => total + b.sub(a).cross(c.sub(a)).length() / 2, 0),
    9 * 5,
  );
  const course = { start: [1, 0, 1], checkpoints: [{ at: [9, 0, 5] }] };
  assert.equal(Simulation.create({ ...ROOM, course }).drawCells(slice), undefined);
});

test("a goal in another island is unreachable, and frees what it should", () => {
  const simulation = Simulation.create({ ...ROOM, course: { ...ROOM.course, checkpoints: [{ at: [5, 8, 3] }] } });
  simulation.runToEnd();
  assert.equal(simulation.report().course.legs[0].status, "unreachable");
  assert.ok(simulation.route([1, 1, 1], [9, 1, 5]));
});
