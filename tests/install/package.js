// What must hold of the installed package, wherever it came from.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { dracoFloor } from "../gltf-files.js";
import { example } from "../manual.js";

export function emptyFolder() {
  const folder = mkdtempSync(join(tmpdir(), "wayleap-"));
  after(() => rmSync(folder, { recursive: true }));
  return folder;
}

const hasRust = (folder) => ["cargo", "rustc", "rustup"].some((tool) => existsSync(join(folder, tool)));
const folders = process.env.PATH.split(delimiter);
export const withoutRust = { ...process.env, PATH: folders.filter((folder) => !hasRust(folder)).join(delimiter) };

const BUNDLE = {
  mode: "development",
  devtool: false,
  entry: "./both.js",
  target: ["web", "es2022"],
  output: { module: true },
};

const TYPED = `
import { Simulation, type Scenario } from "wayleap";
import { followLink, type CharacterState } from "wayleap/follower";
const scenario: Scenario = { version: 1, patrol: { nodes: { random: 30 } } };
const length: number | undefined = Simulation.create(scenario).report().patrol?.length;
// @ts-expect-error A speed is a number.
Simulation.create({ version: 1, body: { runSpeed: "fast" } });
// @ts-expect-error The report is not \`any\`.
Simulation.create(scenario).report().nonsense;
const game = Simulation.create(scenario, new Map(), { bake: new Uint8Array() });
game.on("arrived", ({ agent, pane }) => game.setGoal(game.spawn({ at: [0, 0, 0], body: {} }), [agent, 0, 0], pane));
// @ts-expect-error A control has no such button.
game.record({ jmp: true });
const body = { radius: 0.4, stepHeight: 0.4, runSpeed: 6, gravity: 20, airControl: 0 };
const state: CharacterState = { position: [0, 0, 0], velocity: [0, 0, 0], grounded: true };
const steers: [number, number][] = game.exportLinks().map((link) => followLink(link, body).step(state, 0.02).steer);
export { length, steers };
`;

/** `source` gives what to install; `env` is the environment of the install. */
export function testPackage(source, env) {
  const cwd = emptyFolder();
  const run = (program, ...args) => execFileSync(program, args, { cwd, env: withoutRust, encoding: "utf8" });
  const tool = (name, ...args) => run(resolve("node_modules/.bin", name), ...args);
  const lastLine = (text) => text.trim().split("\n").at(-1);

  before(() => {
    writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
    writeFileSync(join(cwd, "main.js"), example("api", "js"));
    writeFileSync(join(cwd, "typed.ts"), TYPED);
    execFileSync("npm", ["install", "--no-audit", "--no-fund", source(cwd)], { cwd, env });
  });

  test("npx wayleap runs a built-in scene by name", () => {
    const { panes } = JSON.parse(run("npx", "--no", "wayleap", "run", "patrol-rules", "--json"));
    assert.equal(panes[0].patrol.length.toFixed(4), "3.5873");
  });

  test("npx wayleap serves the page and all that it names", async () => {
    const options = { cwd, env: withoutRust, detached: true };
    const server = spawn("npx", ["--no", "wayleap", "serve", "--port", "0"], options);
    try {
      const [address] = String(await once(server.stdout, "data")).match(/http\S+/);
      const page = await (await fetch(address)).text();
      const named = [...page.matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g)].map(([, file]) => file);
      assert.ok(named.length >= 2);
      for (const file of named) assert.equal((await fetch(new URL(file, address))).status, 200, file);
    } finally {
      process.kill(-server.pid);
    }
  });

  test("the manual's program runs in Node.js", () => {
    assert.equal(lastLine(run(process.execPath, "main.js")), "1.2");
  });

  test("the follower is an entry of its own", () => {
    writeFileSync(join(cwd, "follow.js"), 'console.log(Object.keys(await import("wayleap/follower")).sort().join());');
    assert.equal(lastLine(run(process.execPath, "follow.js")), "followLink,walkTo");
  });

  test("a bundle for browsers runs, with the glTF reader that it loads on demand", async () => {
    const glb = [...(await dracoFloor(3, 5))];
    const reading = `import { inspect, loadFile } from "wayleap";
      console.log(inspect("a.glb", await loadFile("a.glb", () => Uint8Array.of(${glb}))).area.toFixed(1));`;
    writeFileSync(join(cwd, "reading.js"), reading);
    writeFileSync(join(cwd, "both.js"), 'await import("./main.js"); await import("./reading.js");');
    writeFileSync(join(cwd, "webpack.config.js"), `export default ${JSON.stringify(BUNDLE)};`);
    tool("webpack");
    assert.match(run(process.execPath, "dist/main.mjs"), /(^|\n)1\.2\n15\.0\n$/);
  });

  test("the types hold under Node.js's resolution and a bundler's", () => {
    for (const module of ["nodenext", "preserve"]) {
      assert.equal(tool("tsc", "--strict", "--noEmit", "--target", "es2022", "--module", module, "typed.ts"), "");
    }
  });
}
