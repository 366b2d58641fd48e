// Cuts a lean engine from the module for each family of scenes, into build/lean/.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { root } from "../shell.js";
import { finish, shrinking } from "../wasm.js";
import { FAMILIES } from "./families.js";

const [FOLDER, WORK, UNCUT] = ["build/lean", "build/rehearsal", "build/wasm/uncut.wasm"];
const WATCHED = `${WORK}/watched.wasm`;
const [LIST, STAMP] = [join(root, "build/types/engines.ts"), join(root, WORK, "source-hash")];

/**
 * @param {string[]} args
 * @param {string} [input]
 */
async function node(args, input) {
  const running = promisify(execFile)(process.execPath, args, { cwd: root });
  running.child.stdin?.end(input);
  return (await running).stdout;
}

/** @param {[string, import("./families.js").Family]} family */
async function cut([name, { scenarios, rare, whole }]) {
  const [ran, own] = [`${WORK}/${name}.marks`, `${WORK}/${name}.wasm`];
  /** @type {string[]} */
  const words = JSON.parse(await node([`${WORK}/rehearsal.js`, WATCHED, ran], JSON.stringify(scenarios)));
  finish("cut", UNCUT, ran, String(rare), own, ...whole);
  await node(["node_modules/binaryen/bin/wasm-opt", ...shrinking(own, `${FOLDER}/${name}.wasm`)]);
  return { name, words };
}

export async function buildLeanEngines() {
  const { build } = await import("esbuild");
  const options = /** @type {const} */ ({ bundle: true, format: "esm", platform: "node", absWorkingDir: root });
  await build({ ...options, entryPoints: ["scripts/lean/rehearsal.js"], outdir: WORK });
  const families = Object.entries(FAMILIES);
  const hasher = createHash("sha256").update(JSON.stringify(families));
  [UNCUT, `${WORK}/rehearsal.js`].forEach((file) => hasher.update(readFileSync(join(root, file))));
  const hash = hasher.digest("hex");
  if (existsSync(STAMP) && existsSync(LIST) && readFileSync(STAMP, "utf8") === hash) return;

  rmSync(join(root, FOLDER), { recursive: true, force: true });
  mkdirSync(join(root, FOLDER));
  finish("watch", UNCUT, WATCHED);
  /** @type {{ name: string, words: string[] }[]} */
  const engines = [];
  const work = async () => {
    for (let family; (family = families.pop());) engines.push(await cut(family));
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  /** @param {{ name: string }} engine */
  const sizeOf = ({ name }) => statSync(join(root, FOLDER, `${name}.wasm`)).size;
  engines.sort((a, b) => sizeOf(a) - sizeOf(b));
  writeFileSync(LIST, `/** The smallest first. */\nexport const LEAN_ENGINES = ${JSON.stringify(engines)};\n`);
  writeFileSync(STAMP, hash);
}
