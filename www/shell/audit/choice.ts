// The finding or the target that is being looked at: the camera goes there, and its witness is played.
import { computed, effect, signal } from "@preact/signals";
import { DEFAULT_BODY } from "../../../build/types/scenario.js";
import { paneScenarios } from "../../engine/patch.js";
import type { Drawing, Scenario } from "../../engine/types.js";
import { pump } from "../../reactive/pump.js";
import { update } from "../../reactive/update.js";
import { distance } from "../../stage/vectors.js";
import { clearAnswers } from "../answers/pointing.js";
import { ask } from "../asking.js";
import { display } from "../display.js";
import { flyTo } from "../flying.js";
import { isFrontPage } from "../front.js";
import { pendingRun } from "../pending.js";
import { isLive, playUnlessStill, scrubTo } from "../playback.js";
import { runOnShow, showWitness } from "../session.js";
import { fitView } from "../staging.js";
import { leadIn, poseFor } from "./framing.js";
import { hasWitness, isFinding, itemsOf, type Item } from "./items.js";
import { audited, outline, type Audited } from "./state.js";

/** Metres by which a finding may move in an edit, and stay chosen. */
const MOVED = 2;

const paneIn = (audit?: Audited) => audit?.panes.find(({ pane }) => pane === display.value.focus) ?? audit?.panes[0];
const itemIn = (audit?: Audited) => itemsOf(paneIn(audit)).find(({ id }) => id === display.value.finding);

/** The one whose findings are listed. */
export const paneInFocus = computed(() => paneIn(audited.value));
export const chosen = computed(() => itemIn(audited.value));

/** A witness is played only in the scenario that it was asked for in, since it stands in for that one's agents. */
const cue = signal<{ scenario: Scenario; isAsked: boolean; isTaken?: boolean }>();
/** How the level was cut before anything was chosen. */
let cutBefore: { slice?: number; follow: boolean } | undefined;

export const isChosen = ({ id }: Item, pane: number): boolean =>
  chosen.value?.id === id && paneInFocus.value?.pane === pane;

export function choose({ id }: Item, pane: number): void {
  const scenario = audited.value?.draft.scenario;
  clearAnswers();
  update(display, { finding: id, focus: pane });
  cue.value = scenario && { scenario, isAsked: true };
}

/** To choose it again is to go back to the whole level. */
export function toggle(item: Item, pane: number): void {
  if (!isChosen(item, pane)) return choose(item, pane);
  update(display, { finding: undefined, ...cutBefore });
  cutBefore = undefined;
  fitView();
}

function lookAt(item: Item, drawing: Drawing, { body }: Scenario): void {
  cutBefore ??= { slice: display.value.slice, follow: display.value.follow };
  // The way to a target may pass through any storey.
  update(
    display,
    isFinding(item) ? { slice: item.slice ?? undefined, follow: false } : { slice: undefined, follow: true },
  );
  flyTo(poseFor(item, drawing, body?.height ?? DEFAULT_BODY.height));
}

const show = pump(async () => {
  const [run, item, pane, own] = [runOnShow.peek(), chosen.peek(), paneInFocus.peek()?.pane ?? 0, cue.peek()];
  if (!run || run.revision !== audited.peek()?.revision || pendingRun.peek() || isLive.peek()) return;
  const drawing = item && (await ask("drawFinding", item.id, pane));
  if (run !== runOnShow.peek() || own !== cue.peek() || pendingRun.peek()) return;
  outline.value = drawing && { pane, drawing };

  const { scenario } = run.draft;
  const isCued = own?.scenario === scenario;
  const isDue = isCued && !own.isTaken && item && drawing && (own.isAsked || audited.peek()?.finished);
  if (isDue) {
    own.isTaken = true;
    // A link may say for itself how it is to be seen, and a first visit shows the whole level.
    const staysPut = !own.isAsked && (scenario.view?.camera ?? isFrontPage.peek());
    if (!staysPut) lookAt(item, drawing, paneScenarios(scenario)[pane] ?? scenario);
  }
  const witness = isCued && own.isTaken && item && hasWitness(item) ? { pane, id: item.id } : undefined;
  const tick = (!own?.isAsked ? scenario.view?.tick : undefined) ?? (item && drawing ? leadIn(item, drawing) : 0);
  const isOnShow = witness?.id === run.witness?.id && witness?.pane === run.witness?.pane;
  if (!isOnShow) await showWitness(witness, witness ? tick : 0);
  else if (isDue && witness) scrubTo(tick);
  if (isDue && witness && own.isAsked) playUnlessStill();
});

function isAlike(a: Item, b: Item): boolean {
  if (!isFinding(a) || !isFinding(b)) return !isFinding(a) && !isFinding(b) && a.name === b.name;
  return a.kind === b.kind && a.target === b.target && (a.target != null || distance(a.at, b.at) <= MOVED);
}

let known: Audited | undefined;

// An id is a place in a list, so after an edit it may be another's.
audited.subscribe((audit) => {
  const before = known?.draft.origin === audit?.draft.origin && known?.draft !== audit?.draft && itemIn(known);
  known = audit;
  if (!before) return;
  const alike = itemsOf(paneIn(audit)).filter((item) => isAlike(item, before));
  const [nearest] = alike.sort((a, b) => distance(a.at, before.at) - distance(b.at, before.at));
  update(display, { finding: nearest?.id });
});

computed(() => runOnShow.value?.draft.origin).subscribe(() => {
  const scenario = runOnShow.peek()?.draft.scenario;
  cutBefore = undefined;
  cue.value = scenario && { scenario, isAsked: false };
});

effect(() => {
  for (const cause of [audited, chosen, cue, pendingRun, isLive]) void cause.value;
  // Later, since a run that has just come on show is yet to set its view.
  queueMicrotask(show);
});
