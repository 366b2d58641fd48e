// The scenarios that each lean engine is rehearsed with. One that is like them starts with that engine.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../shell.js";
import { jumpsOf, patrolsOf, VIEW } from "./variants.js";

/** @typedef {{ scenarios: object[], rare: number, whole: string[] }} Family The last two are as tools/module has them. */

/** The page's own instance cannot wait for the whole engine, and a browser's global object is not that of Node.js. */
const ON_THE_PAGE = ["js_sys::global", "patched", "wasmfacetree", "box_tree::in_order", "__wbindgen_", "__externref_"];
/** Which of their branches run depends on each letter and digit of a scenario. */
const FOR_ANY_VIEW = ["::parse_number", "zmij", "skip_to_escape", "link::encode", "::pattern::CharSearcher", "memchr"];
const FOR_ANY_TEXT = [...FOR_ANY_VIEW, "link::decode", "::fmt::float::", "from_utf8", "StrRead", "format_escaped"];

/** @param {string} name */
const scene = (name) => JSON.parse(readFileSync(join(root, `scenes/${name}.json`), "utf8"));

/**
 * Scenes as they are and as the page shares them, and some others, all in links.
 * @param {string[]} names
 * @param {object[]} others
 * @param {string[]} whole
 * @returns {Family}
 */
function family(names, others = [], whole = []) {
  const own = names.map(scene).flatMap((one) => [one, { ...one, seed: 1, view: { ...one.view, ...VIEW } }]);
  return {
    scenarios: [...own, ...others].map((link) => ({ link })),
    rare: 40,
    whole: [...ON_THE_PAGE, ...FOR_ANY_TEXT, ...whole],
  };
}

/** The front page reads no link, but it writes one for each view. */
const front = [{ finding: "skip-1" }, { finding: "skip-1", ...VIEW }].map((view) => {
  const audit = scene("audit");
  return { ...audit, view: { ...audit.view, ...view } };
});

/** @type {Record<string, Family>} */
export const FAMILIES = {
  patrols: family(["patrol-rules", "patrol-upset", "patrol-best"], patrolsOf(scene("patrol-rules")), ["patrol::best"]),
  jumps: { ...family(["gap", "ledge"], jumpsOf([scene("gap"), scene("ledge")])), rare: 16 },
  paths: family(["maps", "grids", "funnel", "sizes"]),
  crowds: family(["crowd", "doorway"]),
  courses: family(["gap", "ledge", "trap", "walk-course", "unreachable", "pad", "traces", "trace-failures"]),
  fights: family(["guard", "deciders", "goap", "range", "arena", "two-storeys", "facility"]),
  front: { scenarios: front, rare: 1, whole: [...ON_THE_PAGE, ...FOR_ANY_VIEW] },
};
