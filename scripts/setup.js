// Installs what a fresh machine lacks, given Rust and Node.js, or says exactly what is missing.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { addToPath, attempt, findProgram, output, root, run, stop } from "./shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";

export function ensurePackages() {
  if (Number.parseInt(process.versions.node) < 20)
    stop(`Wayleap needs Node.js 20 or later; this is ${process.version}.`);
  const installed = statSync(join(root, "node_modules/.package-lock.json"), { throwIfNoEntry: false });
  if (!installed || installed.mtimeMs < statSync(join(root, "package-lock.json")).mtimeMs) {
    // The package's own script, "prepare", would start this build again.
    run("npm", "ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund");
  }
  addToPath(join(root, "node_modules/.bin"));
}

function hasWasmTarget() {
  return existsSync(output("rustc", "--print", "target-libdir", "--target", WASM_TARGET) ?? "");
}

/** @returns {string | undefined} The folder of a toolchain that can build for wasm, if the machine's own cannot. */
export function ensureWasmTarget() {
  if (!findProgram("cargo"))
    stop("Wayleap needs Rust, and cargo is not on the PATH. Install it from https://rustup.rs.");
  const toolchain = join(root, ".toolchain");
  if (hasWasmTarget()) return undefined;
  if (!existsSync(join(toolchain, "bin/cargo"))) {
    if (attempt("rustup", "target", "add", WASM_TARGET) && hasWasmTarget()) return undefined;
    const conda = ["micromamba", "mamba", "conda"].find(findProgram);
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
    if (
      !conda ||
      !attempt(conda, "create", "--yes", "--quiet", "--prefix", toolchain, "-c", "conda-forge", ...packages)
    ) {
      stop(
        `Rust's ${WASM_TARGET} target is missing, and neither rustup nor conda-forge could supply it.\n` +
          `Install it with "rustup target add ${WASM_TARGET}", or with your system's package for it.`,
      );
    }
  }
  return join(toolchain, "bin");
}

export function ensureRustLinters() {
  for (const [command, component] of Object.entries({ fmt: "rustfmt", clippy: "clippy" })) {
    if (!output("cargo", command, "--version") && !attempt("rustup", "component", "add", component)) {
      stop(`The tests need ${component}. Install it with "rustup component add ${component}".`);
    }
  }
}

/** Installs Chromium and Firefox. Chromium's path is left in `CHROMIUM`, for the Playwright configuration. */
export async function ensureBrowser() {
  const { chromium } = await import("@playwright/test");
  const findChromium = () =>
    process.env.CHROMIUM ||
    ["chromium", "chromium-browser", "google-chrome"].map(findProgram).find(Boolean) ||
    [chromium.executablePath()].find(existsSync);
  const missing = [...(findChromium() ? [] : ["chromium"]), ...(findFirefox() ? [] : ["firefox-esr"])];
  const canUseApt = process.getuid?.() === 0 && findProgram("apt-get");
  if (missing.length > 0 && canUseApt && attempt("apt-get", "update", "-qq")) {
    attempt("apt-get", "install", "-y", "-qq", ...missing);
  }
  if (!findChromium()) attempt("playwright", "install", "chromium");
  process.env.CHROMIUM =
    findChromium() ??
    stop("The tests need Chromium, and it could not be installed. Put it on the PATH, or its path in CHROMIUM.");
  if (!findFirefox()) console.warn(NO_FIREFOX);
}

export const NO_FIREFOX =
  "Firefox is missing and could not be installed, so its test is skipped. Put it on the PATH, or its path in FIREFOX.";

export function findFirefox() {
  const onMac = ["/Applications/Firefox.app/Contents/MacOS/firefox"].find(existsSync);
  return process.env.FIREFOX || ["firefox-esr", "firefox"].map(findProgram).find(Boolean) || onMac;
}
