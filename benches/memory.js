// The peak wasm memory of a bake. navcat has none: it is plain JavaScript.
import { byLevel } from "./support/levels.js";
import { bakeMegabytes } from "./support/memory.js";
import { withMeans } from "./support/timing.js";

function measure(level) {
  const [ours, recast] = ["wayleap", "recast"].map((engine) => bakeMegabytes(engine, level));
  const coarse = bakeMegabytes("recast", level, { cells: 2 });
  return {
    "ours MB": ours,
    "Recast MB": recast,
    "coarse MB": coarse,
    "ours / Recast": ours / recast,
    "ours / coarse": ours / coarse,
  };
}

export default async () => withMeans(await byLevel(measure));
