import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { emptyFolder, testPackage, withoutRust } from "./package.js";

const copy = emptyFolder();

// npm 10 runs "prepare" even with --ignore-scripts, and a build would pull dist/ from under the other tests.
function pack(destination) {
  for (const part of ["dist", "scenes", "docs", "README.md", "LICENSE"])
    cpSync(part, join(copy, part), { recursive: true });
  writeFileSync(
    join(copy, "package.json"),
    JSON.stringify({ ...JSON.parse(readFileSync("package.json")), scripts: {} }),
  );
  const [{ filename }] = JSON.parse(
    execFileSync("npm", ["pack", "--json", "--pack-destination", destination], { cwd: copy }),
  );
  return join(destination, filename);
}

testPackage(pack, withoutRust);
