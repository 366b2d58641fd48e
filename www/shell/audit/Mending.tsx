// A finding's fix, which is searched for only when it is asked for.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Finding } from "../../engine/types.js";
import { Button } from "../../ui/Button.js";
import { FixButtons } from "../answers/FixButtons.js";
import { isSettled } from "./Headline.js";
import { mending, progress, seekFix } from "./state.js";

export function Mending({ finding, pane }: { finding: Finding; pane: number }): JSX.Element {
  const { id, fixSought, fix, levelFix } = finding;
  const isSought = mending.value?.id === id && mending.value.pane === pane;
  const element = useRef<HTMLDivElement>(null);
  const wasPressed = useRef(false);
  // Each step's button takes the place of the last, and the keyboard's focus would be lost with that.
  useLayoutEffect(() => {
    if (wasPressed.current && document.activeElement === document.body)
      element.current?.querySelector("button")?.focus();
  }, [isSought, fixSought]);
  return (
    <div class="fixes" ref={element} onClick={() => (wasPressed.current = true)}>
      {fixSought && <FixButtons pane={pane} fix={fix} levelFix={levelFix} isCurrent={isSettled()} />}
      {fixSought && !fix && !levelFix && <p class="note">No small change was found that mends it.</p>}
      {!fixSought && isSought && <progress value={progress.value} aria-label="Finding a fix" />}
      {!fixSought && isSought && <Button label="Stop" onClick={() => (mending.value = undefined)} />}
      {!fixSought && !isSought && (
        <Button label="Find a fix" primary disabled={!isSettled()} onClick={() => seekFix({ pane, id })} />
      )}
    </div>
  );
}
