// The command line on a level that has no scenario.
import { zipSync } from "fflate";
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { on, once } from "node:events";
import { appendFileSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { floor, sceneOf, separated } from "../gltf-files.js";
import { block, withClip, yardBsp, yardGltf, yardMap } from "../marked-levels.js";

const cli = resolve("dist/cli.js");
const folder = mkdtempSync(join(tmpdir(), "wayleap-"));
after(() => rmSync(folder, { recursive: true }));

const wayleap = (...args) => spawnSync(process.execPath, [cli, ...args], { cwd: folder, encoding: "utf8" });
const read = (path) => readFileSync(join(folder, path), "utf8");
const save = (name, contents) => writeFileSync(join(folder, name), contents) ?? name;
const statusesIn = ({ stdout }) => JSON.parse(stdout).targets.map(({ name, status }) => `${name} ${status}`);

test("a Quake map is audited with nothing typed, and its witnesses have its body", () => {
  const outputs = ["--witnesses", "seen", "--html", "a.html", "--markdown", "a.md"];
  const audit = wayleap("audit", save("yard.map", yardMap(400, 640)), "--json", ...outputs);
  assert.deepEqual([audit.status, ...statusesIn(audit)], [1, "low reachable", "high unreachable"]);
  assert.match(audit.stderr, /Left out .*misc_oddity/);
  assert.equal(JSON.parse(read("seen/low.json")).body.gravity, 640 / 32);
  assert.equal(wayleap("run", "seen/low.json").status, 0);
  for (const name of ["a.html", "a.md"]) assert.match(read(name), /1 of 2 targets in reach/);
});

test("a Quake map is read for one game type, which a scenario may name", () => {
  const url = save("types.map", yardMap().replace('"targetname" "high"', '$&\n"notfree" "1"'));
  const usual = wayleap("audit", url, "--json");
  assert.deepEqual(statusesIn(usual), ["low reachable"]);
  assert.match(usual.stderr, /game type "ffa", without 1 entity/);
  const teams = save("types.json", JSON.stringify({ version: 1, level: { mesh: { url, gameType: "team" } } }));
  assert.deepEqual(statusesIn(wayleap("audit", teams, "--json")), ["low reachable", "high reachable"]);
});

test("an archive of several maps needs --map", () => {
  save("two.pk3", zipSync({ "maps/easy.bsp": yardBsp(), "maps/hard.bsp": yardBsp(400) }));
  const unasked = wayleap("audit", "two.pk3");
  assert.equal(unasked.status, 2);
  assert.match(unasked.stderr, /easy.*hard/);
  assert.equal(statusesIn(wayleap("audit", "two.pk3", "--map", "hard", "--json"))[1], "high unreachable");
  assert.equal(JSON.parse(wayleap("inspect", "two.pk3", "--map", "easy", "--json").stdout).triangles, 12);
});

test("a level with no spawn is refused with a scenario that works, and a stale pattern is told of", () => {
  const { status, stderr } = wayleap("audit", save("yard.gltf", yardGltf(9)));
  assert.equal(status, 2);
  const { level } = JSON.parse(stderr.trim().split("\n").at(-1));
  level.mesh.roles["Gem*"] = "target";
  const { stdout } = wayleap("audit", save("yard.json", JSON.stringify({ version: 1, level })));
  assert.match(stdout, /1 of 2 targets in reach[^]*Problems ==\n.*Gem\*/);
});

test("an animated platform carries a player, and is in the exported links", () => {
  const nodes = [
    block("Ferry", [4, -0.5, 0], [7, 0, 4], { extras: { role: "prop" } }),
    block("Quay", [0, -1, 0], [4, 0, 4]),
    block("Quay.001", [19, -1, 0], [23, 0, 4]),
    { translation: [1, 0, 2], extras: { role: "spawn" } },
    { name: "Coin", translation: [21, 1, 2], extras: { role: "target" } },
  ];
  const stops = [4, 16, 4].map((x) => [x, -0.5, 0]);
  assert.deepEqual(
    statusesIn(wayleap("audit", save("ferry.gltf", withClip(sceneOf(nodes), [0, 4, 8], stops)), "--json")),
    ["Coin reachable"],
  );
  save("ferry.json", JSON.stringify({ version: 1, level: { mesh: { url: "ferry.gltf" } }, audit: {} }));
  wayleap("export", "ferry.json", "--out", "links.json");
  const [{ path, speed }] = JSON.parse(read("links.json")).props;
  assert.deepEqual([path, speed], [[[12, 0, 0]], 3]);
});

test("a served file and its buffers are followed through saves, and nothing else is given out", async (context) => {
  const { json, bin } = await separated(floor(4, 4).document, "parts/../floor.bin");
  save("floor.bin", bin);
  save("secret.txt", "secret");
  const args = [cli, "serve", save("floor.gltf", JSON.stringify(json)), "--port", "0"];
  const server = spawn(process.execPath, args, { cwd: folder });
  context.after(() => server.kill());
  const [address] = /http\S+/.exec(await once(server.stdout, "data"));
  const ask = async (path, headers) => (await once(get(address, { path, headers }), "response"))[0];
  const lines = on(
    createInterface(await ask("/watched/saves")).on("error", () => {}),
    "line",
  );
  async function nextSave() {
    const [line] = (await lines.next()).value;
    return line ? JSON.parse(line.replace("data: ", "")) : nextSave();
  }
  const served = async (url) => Buffer.concat(await (await ask(`/watched/files/${url}`)).toArray());

  assert.deepEqual((await nextSave()).urls, ["floor.gltf", "floor.bin"]);
  for (const path of ["/secret.txt", "/watched/files/secret.txt", "/watched/files/../secret.txt"])
    assert.equal((await ask(path)).resume().statusCode, 404, path);
  assert.equal((await ask("/watched/files/floor.bin", { Host: "example.test" })).resume().statusCode, 403);

  renameSync(join(folder, save("floor.tmp", "renamed")), join(folder, "floor.bin"));
  await nextSave();
  assert.equal(String(await served("floor.bin")), "renamed");
  save("floor.gltf", "{");
  assert.match((await nextSave()).error, /floor\.gltf is damaged/);
  appendFileSync(join(folder, "floor.gltf"), JSON.stringify(json).slice(1));
  assert.deepEqual(await nextSave(), { name: "floor.gltf", urls: ["floor.gltf", "floor.bin"] });
});
