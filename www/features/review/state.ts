// The files under review, and what was found in them. The review follows the run on show while its panel is open.
import { computed, effect, signal } from "@preact/signals";
import { proxy } from "comlink";
import { checkSize } from "../../engine/limits.js";
import type { ReviewInputs, ReviewOutcome } from "../../engine/protocol.js";
import type { Drawn, ReviewReport } from "../../engine/types.js";
import { display, focusAmong, showLayers } from "../../shell/display.js";
import { engine } from "../../shell/engine.js";
import { pendingRun } from "../../shell/pending.js";
import { close, isOpen, open } from "../../shell/registry.js";
import { runOnShow } from "../../shell/session.js";
import { REACH, WAYFINDING } from "../../stage/layers.js";
import { overlay, REVIEW } from "./claiming.js";

/** The body's own floor and links, and an audit's marks, would be mistaken for the engine's. */
const RIVALS = [...WAYFINDING, REACH, "Polygons", "Spawn", "Target", "No way", "Bounds"];

interface Reviewed {
  inputs: ReviewInputs;
  revision: number;
  pane: number;
  report: Drawn<ReviewReport>;
}

export const asked = signal<Partial<ReviewInputs>>({});
export const reviewed = signal<Reviewed>();
/** Why the last files were not taken. Those before them stay on show. */
export const refusal = signal<string>();
/** From 0 to 1, while a review is under way. */
export const progress = signal<number>();

let awaitsLevel = false;

export function ask(change: Partial<ReviewInputs>): void {
  try {
    for (const file of [change.navmesh, change.links]) if (file) checkSize(file);
    [refusal.value, asked.value] = [undefined, { ...asked.value, ...change }];
  } catch (error) {
    refusal.value = (error as Error).message;
  }
}

/** A new navmesh starts afresh, unless it is the same one saved again or its links came first. */
export function take({ navmesh, links }: Partial<ReviewInputs>, hasLevel = false): void {
  if (!hasLevel && !runOnShow.peek()?.draft.scenario.level) throw new Error("Open the level that it is of first.");
  const before = asked.peek().navmesh;
  const afresh = navmesh && before && navmesh.name !== before.name;
  ask({
    ...(afresh && { links: undefined, scale: undefined, axes: undefined }),
    ...(navmesh && { navmesh }),
    ...(links && { links }),
  });
  if (hasLevel) awaitsLevel = true;
  else open(REVIEW);
}

async function run(inputs: ReviewInputs, revision: number, pane: number, isWanted: () => boolean): Promise<void> {
  // News of progress comes by a channel of its own, and may be later than the answer.
  const onProgress = proxy((share: number) => {
    if (isWanted() && progress.peek() !== undefined) progress.value = share;
  });
  progress.value = 0;
  const outcome = await engine.call<ReviewOutcome | undefined>((worker) =>
    worker.review(revision, pane, inputs, onProgress),
  );
  if (!isWanted()) return;
  progress.value = undefined;
  if (outcome?.kind === "reviewed") reviewed.value = { inputs, revision, pane, report: outcome.report };
  if (outcome?.kind !== "refused") return;
  const before = reviewed.peek()?.inputs;
  refusal.value = outcome.message;
  if (before !== inputs) asked.value = before ?? {};
}

const isShown = computed(() => isOpen(REVIEW));
const revision = computed(() => (pendingRun.value === "loading" ? undefined : runOnShow.value?.revision));
const pane = computed(() => (display.value.focus === 0 ? 0 : focusAmong(runOnShow.value?.worlds)));

effect(() => {
  const [inputs, known, own] = [asked.value, reviewed.peek(), revision.value];
  const isKnown = known?.inputs === inputs && known.revision === own && known.pane === pane.value;
  if (!isShown.value || !inputs.navmesh || own === undefined || isKnown) return;
  let isWanted = true;
  void run(inputs as ReviewInputs, own, pane.value, () => isWanted);
  return () => {
    isWanted = false;
    if (progress.peek() !== undefined) void engine.call((worker) => worker.cancelReview());
    progress.value = undefined;
  };
});

const drawn = computed(() => (isShown.value && reviewed.value?.report.fit.liesOnLevel ? reviewed.value : undefined));
drawn.subscribe((own) => (overlay.value = own && { pane: own.pane, drawing: own.report.drawing }));

let putAside: string[] = [];
computed(() => drawn.value !== undefined).subscribe((isDrawn) => {
  if (isDrawn) putAside = RIVALS.filter((name) => !display.value.hidden.has(name));
  showLayers(putAside, !isDrawn);
});

let origin = runOnShow.peek()?.draft.origin;
runOnShow.subscribe((run) => {
  if (!run || run.draft.origin === origin) return;
  [origin, putAside, reviewed.value] = [run.draft.origin, [], undefined];
  if (awaitsLevel) queueMicrotask(() => open(REVIEW));
  else [asked.value, refusal.value] = [{}, void close(REVIEW)];
  awaitsLevel = false;
});
