// These install the last commit, and each compiles it afresh.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { example } from "../manual.js";
import { emptyFolder, testPackage } from "./package.js";

const repository = pathToFileURL(process.cwd()).href;

testPackage(() => `git+${repository}`, process.env);

const cwd = emptyFolder();

test("the crate builds as a git dependency, and runs the manual's program", () => {
  const cargo = (...args) => execFileSync("cargo", args, { cwd, encoding: "utf8" });
  cargo("init", "--quiet", "--name", "user", "--vcs", "none");
  const dependency = example("api", "toml").replace("REPOSITORY_URL", repository);
  writeFileSync(join(cwd, "Cargo.toml"), `[package]\nname = "user"\nedition = "2024"\n${dependency}`);
  writeFileSync(join(cwd, "src/main.rs"), example("api", "rust"));
  assert.equal(cargo("run", "--quiet"), "1.2 s\n");
});
