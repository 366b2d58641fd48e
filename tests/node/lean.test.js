// What the page asks of its own instance cannot be handed to the whole engine, so no lean one may stop at it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { diceOf } from "../../scripts/dice.js";
import { FAMILIES } from "../../scripts/lean/families.js";

const BUILD = new URL("../../build/", import.meta.url);

/** Each has a copy of the bindings, which hold one instance. */
async function instanceOf(path) {
  const bindings = await import(
    `data:text/javascript,${encodeURIComponent(`${readFileSync(new URL("wasm/wayleap.js", BUILD))}//${path}`)}`
  );
  bindings.initSync({ module: readFileSync(new URL(path, BUILD)) });
  return bindings;
}

function answersOf({ patched, WasmFaceTree }) {
  const dice = diceOf();
  const numbers = (length) => Array.from({ length }, () => Math.floor(97 * dice()));
  const hits = [1, 2, 5, 40, 3000].flatMap((count) => {
    const tree = new WasmFaceTree(Float32Array.from(numbers(9 * count)));
    const found = numbers(50).map((side) => tree.hits(numbers(3), numbers(3), side % 2 === 0));
    tree.free();
    return found;
  });
  const fields = (count, value) => Object.fromEntries(numbers(count).map((key) => [`é${key}`, value(key)]));
  const nested = (depth) => fields(30, (key) => [null, [key], "text", depth && nested(depth - 1)][key % 4]);
  return { hits, patches: [0, 1, 2].map((depth) => patched(nested(depth), nested(depth))) };
}

const expected = answersOf(await instanceOf("wasm/wayleap_bg.wasm"));

for (const name of Object.keys(FAMILIES)) {
  test(`the engine for ${name} casts rays and merges patches as the whole one does`, async () => {
    assert.ok(expected.hits.some((along) => along.length > 32));
    assert.deepEqual(answersOf(await instanceOf(`lean/${name}.wasm`)), expected);
  });
}
