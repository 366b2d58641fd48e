// The memory of long runs, and the cost of seeking back. Both fill the snapshots' budget.
import { wanderers } from "./engines/wayleap.js";
import { builtIn } from "./support/levels.js";
import { callAlone } from "./support/memory.js";
import { time } from "./support/timing.js";

const RUNS = [
  { agents: 200, minutes: 60 },
  { agents: 5000, minutes: 2 },
];

export function run(level, { agents, minutes }) {
  const simulation = wanderers(level, agents);
  const end = minutes * 60 * 60 - 1;
  simulation.seek(end);
  simulation.takeTickTimes();
  // It lands on the tick before a snapshot, which is the worst case.
  const ms = time(() => simulation.seek(end - 600));
  return { "ticks to go back 10 s": simulation.takeTickTimes().ticks, "ms to go back 10 s": ms };
}

export default async function measure() {
  const level = await builtIn("crowd");
  const row = (size) => {
    const { megabytes, result } = callAlone(import.meta.url, "run", level, size);
    return [`${size.agents} agents, ${size.minutes} minutes`, { "peak MB": megabytes, ...result }];
  };
  return Object.fromEntries(RUNS.map(row));
}
