import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { serialize } from "node:v8";

/** Calls a module's export in a fresh process. Gives its `result`, and the `megabytes` of wasm heap at their peak. */
export function callAlone(url, name, ...args) {
  const script = fileURLToPath(new URL("peak.js", import.meta.url));
  return JSON.parse(execFileSync(process.execPath, [script], { input: serialize({ url, name, args }) }));
}

export async function bake(engine, level, options) {
  (await import(`../engines/${engine}.js`)).baker(level, options)();
}

export const bakeMegabytes = (...args) => callAlone(import.meta.url, "bake", ...args).megabytes;
