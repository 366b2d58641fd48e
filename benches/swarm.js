// Ten times the agents at the same density: the crowd scene's level, and the same stretched to ten times the area.
import { crowd } from "./engines/wayleap.js";
import { builtIn } from "./support/levels.js";
import { callAlone } from "./support/memory.js";
import { mapValues, medians } from "./support/timing.js";

const AGENTS = 500;
const TICKS = 30;

/** Five seconds, with their snapshots. */
export function run(level, agents) {
  Array.from({ length: 300 }, crowd(level, agents).tick);
}

export default async function measure({ rounds }) {
  const level = await builtIn("crowd");
  const triangles = level.triangles.map((value, index) => (index % 3 === 1 ? value : value * Math.sqrt(10)));
  const sizes = { one: [level, AGENTS], ten: [{ ...level, triangles }, 10 * AGENTS] };
  const crowds = mapValues(sizes, (size) => crowd(...size));
  const jobs = mapValues(crowds, (one) => () => Array.from({ length: TICKS }, one.tick));
  const ms = mapValues(medians(jobs, 4 * rounds), (all) => all / TICKS);
  const megabytes = mapValues(sizes, (size) => callAlone(import.meta.url, "run", ...size).megabytes);
  Object.values(crowds).forEach((one) => one.free());
  return {
    [`${AGENTS} agents`]: { "tick ms": ms.one, MB: megabytes.one },
    [`${10 * AGENTS} agents`]: { "tick ms": ms.ten, MB: megabytes.ten },
    "ten / one": { "tick ms": ms.ten / ms.one, MB: megabytes.ten / megabytes.one },
  };
}
