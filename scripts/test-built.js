// Every check that needs the build, but no browser.
import { run } from "./shell.js";
import { cargoForWasm } from "./wasm.js";

run("prettier", "--check", "--log-level", "warn", ".");
run("eslint", "--max-warnings", "0");
run("tsc");
cargoForWasm("clippy", "--quiet", "--release", "--locked", "--lib", "--", "--deny", "warnings");
run("node", "--test", "tests/node", "tests/install/tarball.test.js");
