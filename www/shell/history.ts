// Undo and redo. It watches the draft, so it covers every edit, whichever control made it.
import { signal } from "@preact/signals";
import { load, session, type Draft, type Origin } from "./session.js";
import { update } from "../reactive/update.js";

const MOST_STEPS = 500;
/** These are pressed in the middle of a drag. */
const ASIDES = ["Shift", "Control", "Alt", "Meta", "Escape"];

interface Steps {
  past: Draft[];
  present?: Draft;
  future: Draft[];
}

export const steps = signal<Steps>({ past: [], future: [] });

/** A file that fails to open must not cost the scenario on show its history. */
const setAside = new WeakMap<Origin, Steps>();
let isStepOpen = false;
let known: Draft | undefined;

/** Edits join one step until this is called, as it is on every press. So a drag or a held key is one step. */
export function closeStep(): void {
  isStepOpen = false;
}

function record(): void {
  const [{ draft }, { past, present, future }] = [session.value, steps.value];
  if (draft === known) return;
  known = draft;
  // Neither a mesh that is still being read nor a place that is kept for a person's run is an edit.
  if (!draft || draft === present || draft.isUnplaced || draft.isFresh || draft.isProvisional) return;
  if (draft.origin !== present?.origin) {
    if (present) setAside.set(present.origin, steps.value);
    update(steps, { past: [], future: [], ...setAside.get(draft.origin), present: draft });
  } else if (draft.scenario === present.scenario || (draft.fileBody && !present.fileBody)) {
    // Nor is it one to write out the body that a file gives.
    update(steps, { present: draft });
  } else if (draft.scenario === past.at(-1)?.scenario) {
    // Something else took the last step back: a cancelled drag, or the undoing of a fix or a refusal.
    update(steps, { past: past.slice(0, -1), present: draft, future: isStepOpen ? future : [...future, present] });
    closeStep();
  } else {
    update(steps, { past: isStepOpen ? past : [...past, present].slice(-MOST_STEPS), present: draft, future: [] });
    isStepOpen = true;
  }
}

function travel(from: "past" | "future", to: "past" | "future"): void {
  const { present, [from]: ahead, [to]: behind } = steps.value;
  const next = ahead.at(-1);
  if (!next || !present) return;
  closeStep();
  const draft = { ...next };
  update(steps, { [from]: ahead.slice(0, -1), [to]: [...behind, present], present: draft });
  void load(draft);
}

export const undo = (): void => travel("past", "future");
export const redo = (): void => travel("future", "past");

session.subscribe(record);
addEventListener("pointerdown", closeStep, true);
addEventListener("keydown", ({ key, repeat }) => repeat || ASIDES.includes(key) || closeStep(), true);
// Before and after, since a typed number is committed by the very press that starts a drag.
for (const capture of [true, false]) addEventListener("change", closeStep, capture);
