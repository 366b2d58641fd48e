// The audit of the scenario on show. It and its fixes are worked out between frames.
import { computed, signal } from "@preact/signals";
import { hasAudit } from "../../engine/places.js";
import type { AuditItem } from "../../engine/protocol.js";
import type { Drawing, PaneAudit } from "../../engine/types.js";
import { pump } from "../../reactive/pump.js";
import { engine } from "../engine.js";
import { pendingRun } from "../pending.js";
import { playback, refreshFrame } from "../playback.js";
import { runOnShow, session, type Draft, type Run } from "../session.js";

export interface Audited {
  draft: Draft;
  /** Of the run that told of it. A worker that has started afresh has it all to find again. */
  revision: number;
  /** Those that have an audit. */
  panes: PaneAudit[];
  finished: boolean;
}

const latest = signal<Audited>();
/** After an edit the earlier one stays until the new one is whole, so that the page holds still. */
export const audited = computed(() =>
  latest.value?.draft.origin === runOnShow.value?.draft.origin ? latest.value : undefined,
);
/** A fix, a witness or an id holds only for the scenario that it was found in. */
export const isCurrent = computed(() => audited.value !== undefined && audited.value.draft === session.value.draft);

/** The finding whose fix is being sought. */
export const mending = signal<AuditItem>();
/** From 0 to 1: of the search for that fix, or else of the audit. */
export const progress = signal(0);
/** The floor, the way and the jump of what is chosen. */
export const outline = signal<{ pane: number; drawing: Drawing }>();

export const outlineIn = (pane: number): Drawing | undefined =>
  outline.value?.pane === pane ? outline.value.drawing : undefined;

const isFinished = ({ revision }: Run): boolean => latest.value?.revision === revision && latest.value.finished;

/** The run that has more to find, unless a load or a person's run needs the worker. */
export const unaudited = computed(() => {
  const run = runOnShow.value;
  const { revision, isLive } = playback.value;
  const isBusy = pendingRun.value === "loading" || isLive || session.value.trouble?.kind === "crash";
  if (run?.revision !== revision || isBusy || !hasAudit(run.draft.scenario)) return undefined;
  return mending.value || !isFinished(run) ? run : undefined;
});

const work = pump(async () => {
  const run = unaudited.peek();
  const finding = run?.draft === latest.peek()?.draft ? mending.peek() : undefined;
  const slice = run && (await engine.call((worker) => worker.audit(run.revision, finding)));
  if (!slice || run !== runOnShow.peek()) return false;
  if (finding !== mending.peek()) return true;
  const { share, done, report } = slice;
  progress.value = share;
  if (done || !audited.peek()?.finished) {
    const { draft, revision } = run;
    latest.value = { draft, revision, panes: report.panes?.length ? report.panes : [report], finished: done };
    // The targets' marks show what is known of them.
    refreshFrame();
  }
  if (done) mending.value = undefined;
  return true;
});

export function seekFix(finding: AuditItem): void {
  progress.value = 0;
  mending.value = finding;
}

computed(() => runOnShow.value?.draft).subscribe(() => {
  mending.value = undefined;
  outline.value = undefined;
  progress.value = 0;
});
unaudited.subscribe(work);
