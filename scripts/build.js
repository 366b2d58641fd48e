// Builds dist/: the static site, the command line and the library.
import { buildLeanEngines } from "./lean/index.js";
import { writeNotices } from "./notices.js";
import { ensurePackages } from "./setup.js";
import { run } from "./shell.js";
import { buildTypes } from "./types.js";
import { buildWasm } from "./wasm.js";

ensurePackages();
buildWasm();
await buildTypes();
await buildLeanEngines();
run("tsc", "--project", "www/tsconfig.library.json");
run("webpack", ...process.argv.slice(2));
writeNotices();
