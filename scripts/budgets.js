// What each first load may fetch. Past a budget, `npm run build` and `npm test` fail. `npm start` does not, since sizes
// vary a little with the compiler. A browser test checks that nothing but these files is fetched.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "./shell.js";

const SITE = join(root, "dist/site");

/** In gzipped kB, with the first words of the files' names. */
export const BUDGETS = {
  "a patrol embed": { most: 350, parts: ["embed", "icon", "engine-patrols-wasm"] },
  "a jump embed": { most: 500, parts: ["embed", "icon", "engine-jumps-wasm"] },
  "a first visit": {
    most: 750,
    parts: ["index", "main", "icon", "audit", "pins", "gallery", "orbit", "three", "engine-front-wasm"],
  },
};

/** @param {string[]} parts */
export const filesOf = (parts) => readdirSync(SITE).filter((name) => parts.includes(name.split(".")[0] ?? ""));

/** @param {string[]} parts */
export const kilobytesOf = (parts) =>
  filesOf(parts).reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name)), { level: 9 }).length / 1000, 0);

export function checkBudgets(budgets = BUDGETS) {
  for (const [load, { most, parts }] of Object.entries(budgets)) {
    const size = Math.ceil(kilobytesOf(parts));
    if (size > most) throw new Error(`Gzipped, ${load} fetches ${size} kB, which is over its budget of ${most}.`);
  }
}

if (process.argv[1] === join(root, "scripts/budgets.js")) checkBudgets();
