// Sets the machine up, builds, and runs every check.
import { ensureBrowser, ensurePackages, ensureRustLinters } from "./setup.js";
import { run, runBeside } from "./shell.js";

ensureRustLinters();
// These need nothing of the build, much of which keeps only one core busy.
const native = runBeside("scripts/test-native.js");

ensurePackages();
await ensureBrowser();
run("node", "scripts/build.js");
// The tests in Node.js run a native example, which these checks compile.
await native;
const built = runBeside("scripts/test-built.js");
run("playwright", "test");
// Each keeps one core busy.
const commands = process.env.WAYLEAP_ACCEPTANCE?.split(";").map((command) => command.trim().split(" ")) ?? [];
await Promise.all([built, ...commands.map(([script = "", ...args]) => runBeside(script, ...args))]);
