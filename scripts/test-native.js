// Lints and tests the crate on this machine's own target.
import { readdirSync } from "node:fs";
import { run } from "./shell.js";

// rustfmt does not find the modules that a macro declares.
run("cargo", "fmt", "--all", "--check", "--", ...readdirSync("src/moves").map((file) => `src/moves/${file}`));
run("cargo", "clippy", "--quiet", "--locked", "--workspace", "--all-targets", "--", "--deny", "warnings");
run(
  "cargo",
  "test",
  "--locked",
  "--package",
  "wayleap",
  "--package",
  "wayleap-quake",
  "--",
  ...(process.env.WAYLEAP_CORPUS ? ["--include-ignored"] : []),
);
