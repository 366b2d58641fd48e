// What a sweep says of itself, and the arithmetic of the lab's and the debugger's pictures.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fromSource } from "../source.js";

const { binned, treeFigure } = await fromSource("shell/charts/bins", "features/mind/tree-layout");

const folder = mkdtempSync(join(tmpdir(), "wayleap-"));
after(() => rmSync(folder, { recursive: true }));

function firstRow(scenario, ...flags) {
  writeFileSync(join(folder, "scenario.json"), JSON.stringify(scenario));
  const command = ["dist/cli.js", "sweep", join(folder, "scenario.json"), "--seeds", "0", ...flags];
  const [keys, cells] = String(execFileSync(process.execPath, command))
    .split("\r\n")
    .map((line) => line.split(","));
  assert.equal(cells.length, keys.length);
  return Object.fromEntries(keys.map((key, column) => [key, cells[column]]));
}

const LEVEL = { boxes: [{ min: [0, -1, 0], max: [6, 0, 6] }] };

test("a patrol's rows end with the settings that it was run with", () => {
  const scenario = { version: 1, title: "Yard", level: LEVEL, patrol: { nodes: { random: 4 }, closed: true } };
  const row = firstRow(scenario, "--rules", "nearest,game-search");
  const { scenario: title, level, node_source, metric, closed, loop, method } = row;
  // The game's search among the rules has them all measured by path.
  assert.deepEqual(
    [title, level, node_source, metric, closed, loop, method],
    ["Yard", "boxes", "random", "path", "true", "false", "generated"],
  );
  assert.equal(Object.keys(row).indexOf("scenario"), Object.keys(row).indexOf("best_is_exact") + 1);
});

test("the settings' hash changes with a setting or a file, and with nothing else", () => {
  const patrol = { nodes: { url: "nodes.csv" }, watcher: 3 };
  const hashOf = (more) => firstRow({ version: 1, patrol, ...more }).settings_hash;
  writeFileSync(join(folder, "nodes.csv"), "0,0\n1,1\n");
  const hash = hashOf();
  assert.equal(
    hashOf({ title: "Other", seed: 9, view: { mode: "3d" }, patrol: { watcher: 3, nodes: patrol.nodes } }),
    hash,
  );
  assert.notEqual(hashOf({ patrol: { ...patrol, watcher: 4 } }), hash);
  writeFileSync(join(folder, "nodes.csv"), "0,0\n1,2\n");
  assert.notEqual(hashOf(), hash);
});

test("a fight's hash covers every pane", () => {
  const duel = (health) => ({
    version: 1,
    duration: 0.1,
    level: LEVEL,
    fighter: { start: [1, 0, 1] },
    panes: [{ name: "A" }, { name: "B", patch: { fighter: { health } } }],
  });
  assert.notEqual(firstRow(duel(50)).settings_hash, firstRow(duel(60)).settings_hash);
});

test("whole numbers are counted at their own place, and a share of 1 within the axis", () => {
  assert.deepEqual(binned([[2, 2, 4, null], [3]], true), {
    width: 1,
    middles: [2, 3, 4],
    counts: [
      [2, 0, 1],
      [0, 1, 0],
    ],
  });
  for (const values of [
    [0, 0.5, 1, 1],
    [1, 1],
  ]) {
    const { width, middles, counts } = binned([values]);
    assert.ok(Math.abs(middles.at(-1) + width / 2 - 1) < 1e-9);
    assert.equal(counts[0].at(-1), 2);
  }
});

test("no two boxes of a tree overlap or leave its figure, whatever their sizes", () => {
  let count = 0;
  const face = () => ({
    shape: "action",
    node: { status: "idle" },
    width: 30 + ((++count * 37) % 120),
    height: 20 + ((count * 13) % 40),
  });
  const grow = (depth) => ({
    key: String(count),
    stack: [face()],
    children: Array.from({ length: depth && 1 + (count % 3) }, () => grow(depth - 1)),
  });
  const roots = [grow(4), grow(0), grow(3)];
  for (const growth of ["down", "right"]) {
    const { width, height, boxes, wires } = treeFigure(roots, growth);
    assert.deepEqual([boxes.length, wires.length], [count, count - roots.length]);
    const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    for (const box of boxes) {
      assert.equal(boxes.filter((other) => meet(box, other)).length, 1);
      assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= width + 1e-9 && box.y + box.height <= height + 1e-9);
    }
  }
});
