// Run as a process of its own: makes the call on standard input, and prints its result and the wasm memory that it took.
import { readFileSync } from "node:fs";
import { deserialize } from "node:v8";

/** Up to the last byte that was written, since Recast's memory starts at 64 MB whatever it needs. */
const used = (memory) => 4 * new Int32Array(memory.buffer).findLastIndex((word) => word !== 0);

const growths = [];
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (...args) => {
  const made = await instantiate(...args);
  const memory = Object.values((made.instance ?? made).exports).find((value) => value instanceof WebAssembly.Memory);
  const atStart = used(memory);
  growths.push(() => used(memory) - atStart);
  return made;
};

const { url, name, args } = deserialize(readFileSync(0));
const result = await (await import(url))[name](...args);
console.log(JSON.stringify({ result, megabytes: Math.max(...growths.map((growth) => growth())) / 1e6 }));
