import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { serialize } from "node:v8";

/** The most wasm memory that a bake uses in a fresh instance, its stack and static data included. */
export function peakMegabytes(engine, level, options) {
  const script = fileURLToPath(new URL("peak.js", import.meta.url));
  return Number(execFileSync(process.execPath, [script], { input: serialize({ engine, level, options }) })) / 1e6;
}
