import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { loadFiles, Simulation } from "wayleap";
import { diceOf } from "../../scripts/dice.js";

const corpus = process.env.WAYLEAP_CORPUS;
const [SLICES, POINTS] = [process.env.WAYLEAP_THOROUGH ? 40 : 5, 1000];

/** Whether a point of the plane is in a blocked rectangle. Each is drawn as two triangles, either of which spans it. */
function isBlocked(drawing, axis, point) {
  const triangles = drawing["voxel.blocked"]?.triangles ?? [];
  const spans = (at, across) => {
    const [a, b, c] = [triangles[at + across], triangles[at + 3 + across], triangles[at + 6 + across]];
    return Math.min(a, b, c) <= point[across] && point[across] < Math.max(a, b, c);
  };
  for (let at = 0; at < triangles.length; at += 18)
    if (spans(at, (axis + 1) % 3) && spans(at, (axis + 2) % 3)) return true;
  return false;
}

test("a slice is blocked in a box and free beside it, and only the method voxel has one", () => {
  const boxes = [
    { min: [0, -1, 0], max: [20, 0, 10] },
    { min: [8, 0, 2], max: [12, 4, 6] },
  ];
  const simulation = Simulation.create({
    version: 1,
    level: { boxes },
    course: { start: [1, 0, 1], checkpoints: [{ at: [3, 0, 1] }] },
    panes: ["voxel", "generated"].map((method) => ({ name: method, patch: { course: { method } } })),
  });
  for (const dense of [false, true]) {
    const slice = simulation.drawVoxels({ axis: 1, at: 2, dense });
    assert.deepEqual(
      [7, 10, 13].map((x) => isBlocked(slice, 1, [x, 2, 4])),
      [false, true, false],
    );
  }
  assert.equal(simulation.drawVoxels({ axis: 1, at: 2 }, 1), undefined);
  assert.throws(() => simulation.drawVoxels({ axis: 3, at: 2 }), /axis of 0, 1 or 2/);
});

test(
  "on zdm2 the octree is the dense grid in a fifth of the nodes",
  { skip: !corpus && "needs WAYLEAP_CORPUS" },
  async (t) => {
    const world = { version: 1, level: { mesh: { url: "sauerbraten_zdm2.glb" } } };
    const files = await loadFiles(world, (name) => readFileSync(join(corpus, "levels", name)));
    const earlier = Simulation.create({ ...world, patrol: { nodes: { random: 1 }, method: "walk" } }, files);
    const start = earlier.agents()[0].position;
    const course = { start, checkpoints: [{ at: start }], method: "voxel" };
    const simulation = await Simulation.prepare({ ...world, course }, files, { earlier });
    const { voxels } = simulation.report();

    const unit = diceOf();
    const along = (axis) => voxels.min[axis] + unit() * (voxels.max[axis] - voxels.min[axis]);
    const tally = { free: 0, blocked: 0, differing: 0 };
    for (let slice = 0; slice < 3 * SLICES; slice++) {
      const [axis, at] = [slice % 3, along(slice % 3)];
      const [octree, grid] = [false, true].map((dense) => simulation.drawVoxels({ axis, at, dense }));
      for (const point of Array.from({ length: POINTS }, () => [0, 1, 2].map(along))) {
        const [inOctree, inGrid] = [octree, grid].map((drawing) => isBlocked(drawing, axis, point));
        tally[inOctree !== inGrid ? "differing" : inGrid ? "blocked" : "free"]++;
      }
    }
    const ratio = voxels.nodes / voxels.denseNodes;
    t.diagnostic(JSON.stringify({ ...voxels, ratio, ...tally }));
    assert.equal(tally.differing, 0);
    assert.ok(tally.blocked > POINTS / 10 && tally.free > POINTS / 10);
    assert.ok(ratio <= 1 / 5, `the octree has ${ratio.toFixed(3)} of the grid's nodes`);
  },
);
