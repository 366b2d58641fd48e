import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { parseScenario, Simulation } from "../../dist/library.js";

const native = (path) =>
  JSON.parse(
    execFileSync("cargo", ["run", "--quiet", "--locked", "--profile", "test", "--example", "run", "--", path]),
  );

/** Writes a scenario where the native run can read it. */
function saved(t, scenario) {
  const folder = mkdtempSync(join(tmpdir(), "wayleap-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "a.json"), JSON.stringify(scenario));
  return folder;
}

for (const name of readdirSync("scenes")) {
  test(`${name} runs alike natively and in wasm, and again after seeking back`, (t) => {
    const scenario = parseScenario(readFileSync(join("scenes", name), "utf8"));
    if (scenario.crowd && !process.env.WAYLEAP_THOROUGH) scenario.duration = 10;
    const simulation = Simulation.create(scenario);
    simulation.runToEnd();
    const report = simulation.report();
    assert.deepEqual(report, native(join(saved(t, scenario), "a.json")));
    simulation.seek(Math.floor(report.tick / 3));
    if (report.tick > 0) assert.notEqual(simulation.stateHash, report.stateHash);
    simulation.runToEnd();
    assert.equal(simulation.stateHash, report.stateHash);
  });
}

const corpus = process.env.WAYLEAP_CORPUS;
test("a patrol over a real level runs alike natively and in wasm", { skip: !corpus && "needs WAYLEAP_CORPUS" }, (t) => {
  const scenario = { version: 1, level: { mesh: { url: "a.obj" } }, patrol: { nodes: { random: 25 } } };
  const folder = saved(t, scenario);
  copyFileSync(join(corpus, "levels/recast_nav_test.obj"), join(folder, "a.obj"));
  const simulation = Simulation.create(scenario, new Map([["a.obj", readFileSync(join(folder, "a.obj"))]]));
  simulation.runToEnd();
  assert.deepEqual(simulation.report(), native(join(folder, "a.json")));
});
