// One line on a terminal that says how far a job has got. A log or a pipe gets none of it.
import { setImmediate } from "node:timers/promises";
import type { Progress } from "../library.js";

const { stderr } = process;
/** Characters. */
const BAR = 24;

function rewrite(line: string): void {
  // A line that wraps could not be taken back.
  if (stderr.isTTY) stderr.write(`\r${line.slice(0, (stderr.columns || 80) - 1)}\x1b[K`);
}

export function showProgress(job: string, share: number, news = ""): void {
  const done = (whole: number): number => Math.min(Math.floor(whole * share), whole);
  rewrite(`${job}: ${`${done(100)}%`.padEnd(4)} [${"#".repeat(done(BAR)).padEnd(BAR, "-")}] ${news}`);
}

export const clearProgress = (): void => rewrite("");

/**
 * Does a job's slices. `onStep` is called at each hundredth and at the end, and so at the same points on any machine.
 * Any text that it gives is shown beside the bar.
 */
export async function carryOut(job: string, slice: () => Progress, onStep?: () => string | void): Promise<void> {
  showProgress(job, 0);
  for (let shown = 0, isDone = false; !isDone;) {
    const { share, done } = slice();
    isDone = done;
    if (!done && Math.floor(100 * share) === shown) continue;
    shown = Math.floor(100 * share);
    showProgress(job, share, onStep?.() ?? "");
    // On some systems, output waits for the event loop.
    await setImmediate();
  }
}
