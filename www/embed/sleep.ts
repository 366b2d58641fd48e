// An embed has a worker only while it is needed. All else stays in the page, so waking is just loading the draft again.
import { computed, effect, signal } from "@preact/signals";
import { hasCrowd } from "../engine/crowds.js";
import { unsettled } from "../shell/answers/verdicts.js";
import { unaudited } from "../shell/audit/state.js";
import { engine } from "../shell/engine.js";
import { pendingRun } from "../shell/pending.js";
import { playback, scrubTo } from "../shell/playback.js";
import { load, session } from "../shell/session.js";
import type { Call } from "./messages.js";
import { isFar } from "./presence.js";

/** Milliseconds. A reader who only glances away should not have to wait for another bake. */
const GRACE = 5000;

export const phase = signal<"unopened" | "awake" | "asleep" | "waking">("unopened");
/** The calls that have yet to be answered, in order. */
export const calls = signal<Call[]>([]);

const isNeeded = computed(() => !isFar.value || calls.value.length > 0);

/** It finishes what it has begun, since the page round it may be waiting for the outcome. */
const isBusy = computed(() => {
  const { run, trouble, error } = session.value;
  if (!run) return !trouble && !error;
  const hasMoreToTell = (unsettled.value ?? unaudited.value) !== undefined;
  return pendingRun.value === "loading" || !playback.value.horizon.isEnd || hasMoreToTell;
});

function sleep(): void {
  phase.value = "asleep";
  engine.close();
}

async function wake(): Promise<void> {
  const { run } = session.value;
  const { playhead } = playback.value;
  if (run) await load(run.draft);
  // After a load, a crowd starts again.
  if (run && hasCrowd(run.draft.scenario)) scrubTo(playhead);
  phase.value = "awake";
}

export function runWhileNeeded(open: () => void): void {
  effect(() => {
    if (!isNeeded.value) {
      const timer = phase.value === "awake" && !isBusy.value ? setTimeout(sleep, GRACE) : undefined;
      return () => clearTimeout(timer);
    }
    if (phase.value === "unopened") {
      phase.value = "awake";
      queueMicrotask(open);
    } else if (phase.value === "asleep") {
      phase.value = "waking";
      queueMicrotask(() => void wake());
    }
  });
}
