// How the run will end, and why any checkpoint is out of reach. It is known long before playback gets there.
import { computed, signal } from "@preact/signals";
import type { Frame, Outlook } from "../../engine/protocol.js";
import { pump } from "../../reactive/pump.js";
import { engine } from "../engine.js";
import { pendingRun } from "../pending.js";
import { playback, refreshFrame } from "../playback.js";
import { runOnShow, type Run } from "../session.js";

/** After an edit the earlier run's verdict stays until the new one is in, so that the page holds still. */
export const verdicts = signal<Outlook & { run: Run }>();

/** The verdict, once it is about the run on show. */
export const verdictOnShow = computed(() => (verdicts.value?.run === runOnShow.value ? verdicts.value : undefined));

/** Nothing is simulated ahead of a crowd, so a course beside one is judged when playback has come to its end. */
function areCoursesOver(frame?: Frame): boolean {
  const courses = frame?.panes.flatMap(({ report }) => report.agents ?? [report]).flatMap(({ course }) => course ?? []);
  return !!courses?.length && courses.every(({ legs }) => legs.every(({ status }) => status !== "pending"));
}

/** The run that has more to tell, unless a load needs the worker. */
export const unsettled = computed(() => {
  const run = runOnShow.value;
  const { horizon, revision, frame } = playback.value;
  const isKnown = horizon.isForetold ? areCoursesOver(frame) : horizon.isEnd;
  const isDue = isKnown && pendingRun.value !== "loading" && !verdictOnShow.value?.done;
  return run?.revision === revision && isDue ? run : undefined;
});

const settle = pump(async () => {
  const run = unsettled.value;
  const outlook = run && (await engine.call((worker) => worker.explain(run.revision)));
  if (!outlook || run !== runOnShow.value) return false;
  // A witness has been judged by its audit.
  verdicts.value = { ...outlook, panes: run.witness ? [] : outlook.panes, run };
  if (outlook.hasNews) refreshFrame();
  return true;
});

unsettled.subscribe(settle);
