// All that each first load fetches, and each engine alone.
import { BUDGETS, kilobytesOf } from "../scripts/budgets.js";
import { FAMILIES } from "../scripts/lean/families.js";

export default function measure() {
  const engines = Object.keys(FAMILIES).map((name) => [`the engine for ${name}`, { parts: [`engine-${name}-wasm`] }]);
  const rows = [...Object.entries(BUDGETS), ...engines, ["the whole engine", { parts: ["engine"] }]];
  const figures = ({ parts, most }) => ({ "kB gzip": Math.round(kilobytesOf(parts)), budget: most });
  return Object.fromEntries(rows.map(([name, row]) => [name, figures(row)]));
}
