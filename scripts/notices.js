// Gathers the licences of what is bundled, which ask to be passed on with it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { WASM_TARGET } from "./setup.js";
import { output, root } from "./shell.js";

/** @typedef {{ name: string, version: string, license: string, folder: string }} Part */

/** @returns {Part[]} The packages that www/ imports, and theirs. */
function packages() {
  const sources = readdirSync(join(root, "www"), { recursive: true, encoding: "utf8" }).filter((file) =>
    /\.tsx?$/.test(file),
  );
  const text = sources.map((file) => readFileSync(join(root, "www", file), "utf8")).join("\n");
  /** @type {{ packages: Record<string, { version: string, license: string, dependencies?: object }> }} */
  const lock = JSON.parse(readFileSync(join(root, "package-lock.json"), "utf8"));
  const names = new Set([...text.matchAll(/from "((?:@[\w-]+\/)?[\w-]+)["/]/g)].map(([, name = ""]) => name));
  const parts = [];
  for (const name of names) {
    const locked = lock.packages[`node_modules/${name}`];
    if (!locked) continue;
    Object.keys(locked.dependencies ?? {}).forEach((dependency) => names.add(dependency));
    parts.push({ ...locked, name, folder: join(root, "node_modules", name) });
  }
  return parts;
}

/** @returns {Part[]} The crates that are linked into the module. */
function crates() {
  const tree = output(
    "cargo",
    "tree",
    "--locked",
    "--package=wayleap",
    "--package=wayleap-quake",
    "--edges=normal,no-proc-macro",
    "--prefix=none",
    "--target",
    WASM_TARGET,
  );
  /** @type {{ packages: (Part & { manifest_path: string, source: string | null })[] }} */
  const metadata = JSON.parse(
    output("cargo", "metadata", "--locked", "--format-version=1", "--filter-platform", WASM_TARGET) ?? "",
  );
  return metadata.packages
    .filter(({ name, version, source }) => source && `\n${tree}`.includes(`\n${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

/** @param {Part} part */
function notice({ name, version, license, folder }) {
  const files = readdirSync(folder, { withFileTypes: true }).filter(
    (file) => file.isFile() && /^(licen[cs]e|notice|copying)/i.test(file.name),
  );
  // Of a choice of licences, one is enough.
  const chosen = license.includes("AND") ? undefined : files.find((file) => /mit/i.test(file.name));
  const texts = (chosen ? [chosen] : files).map((file) => readFileSync(join(folder, file.name), "utf8").trim());
  return [`==== ${name} ${version} (${license})`, ...texts].join("\n\n");
}

export function writeNotices() {
  const notices = [...packages(), ...crates()].map(notice);
  writeFileSync(
    join(root, "dist/site/NOTICES.txt"),
    ["Wayleap contains the following.", ...notices].join("\n\n") + "\n",
  );
}
