// Every check that needs the build, but no browser.
import { run } from "./shell.js";
import { cargoForWasm } from "./wasm.js";

run("node", "scripts/budgets.js");
run("prettier", "--check", "--log-level", "warn", ".");
run("eslint", "--max-warnings", "0");
run("tsc");
for (const crate of ["wayleap", "wayleap-quake"]) {
  cargoForWasm("clippy", "--quiet", "--release", "--locked", "--package", crate, "--lib", "--", "--deny", "warnings");
}
run("node", "--test", "tests/node", "tests/install/tarball.test.js");
