import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";

const cli = resolve("dist/cli.js");
const folder = mkdtempSync(join(tmpdir(), "wayleap-"));
after(() => rmSync(folder, { recursive: true }));

const wayleap = (...args) => spawnSync(process.execPath, [cli, ...args], { cwd: folder, encoding: "utf8" });

// From the middle of the left edge to that of the right, round a wall of three tiles.
const ROWS = [".......", "...@...", "...@...", "...@...", "......."];
writeFileSync(join(folder, "wall.map"), `type octile\nheight 5\nwidth 7\nmap\n${ROWS.join("\n")}\n`);
const PATH = { from: [0.5, 0, 2.5], to: [6.5, 0, 2.5], radius: 0 };
const [BY_TILES, BY_OCTILES, SHORTEST] = [10, 2 + 4 * Math.SQRT2, 1 + 2 * Math.hypot(2.5, 1.5)];

function save(path, panes) {
  const scenario = { version: 1, level: { mesh: { url: "wall.map" } }, path: { ...PATH, ...path }, panes };
  writeFileSync(join(folder, "scenario.json"), JSON.stringify(scenario));
  return "scenario.json";
}

const rowOf = (text, name) =>
  text
    .split("\n")
    .map((line) => line.trim().split(/ {2,}/))
    .find(([first]) => first === name);

test("compare runs a lone path over every representation, and times each", () => {
  const { status, stdout } = wayleap("compare", save(), "--json");
  const { panes, times } = JSON.parse(stdout);
  assert.equal(status, 0);
  assert.equal(new Set(panes.map(({ path }) => path.map)).size, 9);
  const expected = { Tile: BY_TILES, Octile: BY_OCTILES, "Visibility graph": SHORTEST, Exact: SHORTEST };
  for (const [name, length] of Object.entries(expected)) {
    assert.ok(Math.abs(panes.find((pane) => pane.name === name).path.length - length) < 1e-3, name);
  }
  assert.deepEqual(
    times.map(({ pane }) => pane),
    [...panes.keys()],
  );
  assert.ok(times.every(({ floor, build, query }) => floor > 0 && build > 0 && query > 0));
});

test("compare prints a row for each pane, and says which storey the flat maps are on", () => {
  const { stdout } = wayleap("compare", save({}, [{ name: "Tiles", patch: { path: { map: "tile" } } }]));
  const [headings, [, ...cells]] = [rowOf(stdout, "nodes"), rowOf(stdout, "Tiles")];
  const row = Object.fromEntries(headings.map((heading, index) => [heading, cells[index]]));
  // A full grid of 7 by 5 has 58 edges, and the wall takes 10.
  assert.deepEqual([row.nodes, row.edges, row.length], ["32", "48", "10.00 m"]);
  assert.equal(row["over shortest"], (BY_TILES / SHORTEST).toFixed(3));
  assert.match(row.query, /^[\d.]+ [µm]s$/);
  assert.match(stdout, /one storey/);
});

test("compare takes a bare level, and says which path it chose across it", () => {
  // Two rooms of 3 by 3, and a passage between their middle rows.
  writeFileSync(join(folder, "rooms.map"), "type octile\nheight 3\nwidth 8\nmap\n...@@...\n........\n...@@...\n");
  const lines = wayleap("compare", "rooms.map").stdout;
  const { from, to, radius } = JSON.parse(lines.match(/"path": (.*)/)[1]);
  assert.deepEqual([from[0] < 3, to[0] > 5, radius], [true, true, 0]);
  const byTiles = to[0] - from[0] + Math.abs(from[2] - 1.5) + Math.abs(to[2] - 1.5);
  assert.equal(rowOf(lines, "Tile").at(-2), `${byTiles.toFixed(2)} m`);
});

test("a map with too many nodes is named, and the others are still compared", () => {
  const { status, stdout } = wayleap("compare", save({ cell: 0.001 }));
  assert.equal(status, 1);
  assert.match(stdout, /Problem in Octile, at path\.cell: .*limit/);
  assert.equal(rowOf(stdout, "Exact").at(-1), "1.000");
});

test("run prints a path's figures and corners, and inspect reads its map", () => {
  const { stdout } = wayleap("run", save({ map: "visibility" }));
  assert.deepEqual(rowOf(stdout, "length"), ["length", `${SHORTEST.toFixed(2)} m`]);
  assert.match(stdout, /corners +\(0.5, 0, 2.5\) \(3, 0, [14]\) \(4, 0, [14]\) \(6.5, 0, 2.5\)/);
  // 32 tiles of floor, and the wall's top and its 8 m of side, 2 m high.
  const { area, max } = JSON.parse(wayleap("inspect", "wall.map", "--json").stdout);
  assert.deepEqual([area, max], [32 + 3 + 16, [7, 2, 5]]);
});
