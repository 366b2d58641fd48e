// Run as a process of its own: bakes the level on standard input with one engine, and prints the bytes that it used.
import { readFileSync } from "node:fs";
import { deserialize } from "node:v8";

let memory;
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (...args) => {
  const made = await instantiate(...args);
  memory = Object.values((made.instance ?? made).exports).find((value) => value instanceof WebAssembly.Memory);
  return made;
};

const { engine, level, options } = deserialize(readFileSync(0));
const { baker } = await import(`../engines/${engine}.js`);
baker(level, options)();
// Up to the last byte that was written, since Recast's memory starts at 64 MB whatever it needs.
console.log(4 * new Int32Array(memory.buffer).findLastIndex((word) => word !== 0));
