// Each run has a cap on its memory and its time, so a refusal that came only after the work would fail.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";

const cwd = mkdtempSync(join(tmpdir(), "wayleap-"));
after(() => rmSync(cwd, { recursive: true }));

const PAGES_PER_MEGABYTE = 16;

function capped({ megabytes, seconds }, ...args) {
  const caps = [`--wasm-max-mem-pages=${megabytes * PAGES_PER_MEGABYTE}`, `--max-old-space-size=${megabytes}`];
  const options = { cwd, encoding: "utf8", timeout: seconds * 1000 };
  return spawnSync(process.execPath, [...caps, resolve("dist/cli.js"), ...args], options);
}

function save(name, content) {
  writeFileSync(join(cwd, name), typeof content === "string" ? content : JSON.stringify({ version: 1, ...content }));
  return name;
}

const link = (text) => `https://example.org/#v1.${deflateSync(text).toString("base64url")}`;
const slab = (side, y = 0) => ({ min: [0, y - 1, 0], max: [side, y, side] });
const across = (side, method) => ({ start: [2, 0, 2], checkpoints: [{ at: [side - 2, 0, side - 2] }], method });
const onLevel = (level, rest) => save("scenario.json", { level, course: across(10), ...rest });
const onMesh = (obj) => onLevel({ mesh: { url: save("level.obj", obj) } });
const FLOOR = "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n";
const room = { boxes: [slab(10)] };

function hugeFile() {
  const scenario = onMesh("");
  truncateSync(join(cwd, "level.obj"), 2 ** 31);
  return scenario;
}

const REFUSED = {
  "a link of 130 KB that inflates to 96 MB": [() => link(Buffer.alloc(96e6, " ")), /limit of 16 MB/],
  "a link nested 100,000 deep": [() => link(`{"version":1,"panes":${"[".repeat(1e5)}`), /nested|deep/],
  "a scenario of 17 MB": [() => save("big.json", { title: "x".repeat(17 << 20) }), /limit is 16 MB/],
  "a mesh of 2 GB": [hugeFile, /limit of 256 MB/],
  "one stray vertex 10 km away": [() => onMesh(`${FLOOR}v 10000 0 0\nf 1 2 5\n`), /10000.*limit/s],
  "three million triangles": [() => onMesh(FLOOR + `f ${"1 2 3 4 ".repeat(2000)}\n`.repeat(400)), /limit.*2.?000.?000/],
  "a floor 4 km square": [() => onLevel({ boxes: [slab(4000)] }), /limit/],
  "a hundred storeys, each 700 m square": [
    () => onLevel({ boxes: Array.from({ length: 100 }, (_, storey) => slab(700, storey * 4)) }),
    /limit/,
  ],
  "a billion nodes": [() => save("s.json", { patrol: { nodes: { random: 1e9 } } }), /patrol\.nodes.*200.?000/],
  "a million agents": [() => onLevel(room, { crowd: { count: 1e6 } }), /crowd\.count.*10.?000/],
  "a year of ticks": [() => onLevel(room, { duration: 3e7 }), /duration.*14.?400/],
  "voxels of a centimetre over 500 m": [
    () => onLevel({ boxes: [slab(500)] }, { course: across(500, "voxel"), voxels: { cell: 0.01 } }),
    /voxels\.cell.*limit/,
  ],
};

for (const [what, [operand, message]] of Object.entries(REFUSED)) {
  test(`${what}: refused by name within 256 MB`, () => {
    const { status, stderr } = capped({ megabytes: 256, seconds: 30 }, "run", operand());
    assert.match(stderr, message);
    assert.equal(status, 2);
  });
}

test("running out of memory is said plainly", () => {
  const { status, stderr } = capped({ megabytes: 64, seconds: 30 }, "run", onMesh(FLOOR + "f 1 2 3\n".repeat(1e6)));
  assert.deepEqual([status, /ran out of memory/.test(stderr)], [3, true]);
});

test("so is running out of it before the engine has started", () => {
  const args = ["--wasm-max-mem-pages=1", resolve("dist/cli.js"), "run", "gap"];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  assert.deepEqual([status, /ran out of memory/.test(stderr), stderr.length < 500], [3, true, true], stderr);
});

test("an error that the library's caller leaves uncaught is printed briefly", () => {
  for (const call of ['parseScenario("{")', 'await loadFile("a.glb", () => new Uint8Array(9))']) {
    const code = `import { loadFile, parseScenario } from "wayleap"; ${call}`;
    const { stderr } = spawnSync(process.execPath, ["--input-type=module", "--eval", code], { encoding: "utf8" });
    assert.deepEqual([/valid JSON/.test(stderr), stderr.length < 3000], [true, true], stderr.slice(0, 500));
  }
});

/** Rolling ground that is level along its diagonal. */
function terrain(side, squares) {
  const lines = [];
  const at = (i, j) => i * (squares + 1) + j + 1;
  for (let i = 0; i <= squares; i++) {
    for (let j = 0; j <= squares; j++) {
      const [x, z] = [(i * side) / squares, (j * side) / squares];
      lines.push(`v ${x.toFixed(3)} ${(1 - Math.cos((x - z) / 20)).toFixed(3)} ${z.toFixed(3)}`);
      if (i > 0 && j > 0) lines.push(`f ${at(i - 1, j - 1)} ${at(i - 1, j)} ${at(i, j)} ${at(i, j - 1)}`);
    }
  }
  return lines.join("\n");
}

test(
  "a million triangles over 500 m are baked and crossed within 1 GB",
  { skip: !process.env.WAYLEAP_THOROUGH },
  () => {
    const level = { mesh: { url: save("level.obj", terrain(500, 708)) } };
    const scenario = save("scenario.json", { level, course: across(500) });
    const { status, stdout, stderr } = capped({ megabytes: 1024, seconds: 300 }, "run", scenario, "--json");
    assert.equal(status, 0, stderr);
    const diagonalAtRunSpeed = (496 * Math.SQRT2) / 6;
    assert.ok(Math.abs(JSON.parse(stdout).course.time / diagonalAtRunSpeed - 1) < 0.01);
  },
);
