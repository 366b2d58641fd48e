// The audit's verdict in a sentence, or how far it has got.
import type { JSX } from "preact";
import { AppliedFix, Outdated } from "../answers/FixButtons.js";
import { paneInFocus } from "./choice.js";
import { verdictOf } from "./items.js";
import { audited, isCurrent, progress } from "./state.js";
import { pendingChange } from "../pending.js";

export const isSettled = (): boolean => isCurrent.value && audited.value?.finished === true;

export function Headline(): JSX.Element {
  const audit = audited.value?.finished ? paneInFocus.value : undefined;
  return (
    <header class="headline">
      <h2 aria-live="polite" tabIndex={-1} class={audit?.findings.length === 0 ? "success" : undefined}>
        {audit ? verdictOf(audit) : "Playing the level through…"}
      </h2>
      {audit && !isCurrent.value && <Outdated />}
      {!isSettled() && pendingChange.value !== "refused" && <progress value={progress.value} aria-label="Audit" />}
      <AppliedFix />
    </header>
  );
}
