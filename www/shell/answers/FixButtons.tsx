// The buttons that apply the engine's fixes, and take one back.
import type { JSX } from "preact";
import type { Fix, LevelFix } from "../../engine/types.js";
import { Button } from "../../ui/Button.js";
import { inScreenWords } from "../../ui/wording.js";
import { pendingChange } from "../pending.js";
import { session } from "../session.js";
import { applyFix, clearPreview, lastFix, previewRoute, undoFix } from "./fixes.js";

interface Offered {
  pane: number;
  /** False while an edit loads: a fix was verified only for the scenario before it. */
  isCurrent: boolean;
}

function FixButton({ label, pane, fix, isCurrent }: Offered & { label: string; fix: Fix | LevelFix }): JSX.Element {
  const show = (): void => ("route" in fix && isCurrent ? previewRoute(pane, fix) : undefined);
  // What the level's file gives can be changed only there.
  if (fix.edits.length === 0)
    return (
      <p class="fix by-hand">
        <b>In the level’s file</b> {inScreenWords(fix.message)}
      </p>
    );
  return (
    <button
      type="button"
      class="fix"
      disabled={!isCurrent}
      onClick={() => applyFix(pane, fix)}
      onPointerEnter={show}
      onFocus={show}
      onPointerLeave={clearPreview}
      onBlur={clearPreview}
    >
      <b>{label}</b> {inScreenWords(fix.message)}
    </button>
  );
}

export function FixButtons(props: Offered & { fix?: Fix | null; levelFix?: LevelFix | null }): JSX.Element {
  const { fix, levelFix, ...offered } = props;
  return (
    <>
      {fix && <FixButton label="Fix the body" fix={fix} {...offered} />}
      {levelFix && <FixButton label="Fix the level" fix={levelFix} {...offered} />}
    </>
  );
}

export function AppliedFix(): JSX.Element | null {
  const { draft } = session.value;
  const message = draft && lastFix(draft.scenario);
  if (!message) return null;
  return (
    <p class="applied">
      <span>Applied: {inScreenWords(message)}</span>
      <Button label="Undo" shortcut="U" onClick={undoFix} />
    </p>
  );
}

const OUTDATED = {
  loading: "Out of date: checking your change…",
  refused: "Out of date: your change cannot be run",
};

export const Outdated = (): JSX.Element => <p class="outdated">{OUTDATED[pendingChange.value ?? "loading"]}</p>;
