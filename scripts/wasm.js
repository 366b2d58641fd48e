// Compiles the crate to build/wasm/, and Quake's readers to build/quake/: optimised modules and their JavaScript bindings.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { ensureWasmTarget, WASM_TARGET } from "./setup.js";
import { addToPath, output, root, run } from "./shell.js";

/** @param {string[]} args A cargo command, run for the wasm target. */
export function cargoForWasm(...args) {
  const [toolchain, usualPath] = [ensureWasmTarget(), process.env.PATH];
  // Panic messages hold source paths: these keep the builder's folders out of them.
  const folders = { "/cargo": process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "/wayleap": root };
  const remaps = Object.entries(folders).map(([name, folder]) => `--remap-path-prefix=${folder}=${name}`);
  const flags = [...remaps, "-Ctarget-feature=+simd128"];
  const [command = "", ...rest] = args;
  if (toolchain) addToPath(toolchain);
  run(
    "cargo",
    command,
    "--config",
    `target.${WASM_TARGET}.rustflags=${JSON.stringify(flags)}`,
    "--target",
    WASM_TARGET,
    ...rest,
  );
  // Native builds keep the machine's own toolchain.
  process.env.PATH = usualPath;
}

export function buildWasm() {
  buildModule("wayleap", "wayleap", "build/wasm");
  // A set of bindings holds one instance, and the page needs two.
  for (const ending of [".js", ".d.ts"]) {
    copyFileSync(join(root, `build/wasm/wayleap${ending}`), join(root, `build/wasm/second${ending}`));
  }
  buildModule("wayleap-quake", "quake", "build/quake");
}

/**
 * @param {string} crate
 * @param {string} name Of its library, and so of the files that are written.
 * @param {string} folder
 */
function buildModule(crate, name, folder) {
  // Listed in Cargo.toml beside the rlib, the cdylib would get no link-time optimisation.
  const library = ["--package", crate, "--lib", "--crate-type", "cdylib"];
  cargoForWasm("rustc", "--release", "--locked", ...library, "--", "-Clink-arg=--no-merge-data-segments");
  /** @type {{ target_directory: string }} */
  const metadata = JSON.parse(output("cargo", "metadata", "--format-version=1", "--no-deps") ?? "");
  const compiled = join(metadata.target_directory, WASM_TARGET, `release/${name}.wasm`);
  const hash = createHash("sha256").update(readFileSync(compiled)).digest("hex");
  const stamp = join(root, folder, "source-hash");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;

  finish("bind", compiled, folder);
  const module = `${folder}/${name}_bg.wasm`;
  run("wasm-opt", ...shrinking(module, module));
  writeFileSync(stamp, hash);
}

/** @param {string[]} args For tools/module. */
export function finish(...args) {
  run("cargo", "run", "--quiet", "--locked", "--profile", "tools", "--package", "wayleap-module", "--", ...args);
}

/**
 * The arguments of wasm-opt. Functions of like names are alike, so side by side they compress better.
 * @param {string} from
 * @param {string} to
 */
export const shrinking = (from, to) => ["-O1", "--reorder-functions-by-name", from, "-o", to];
