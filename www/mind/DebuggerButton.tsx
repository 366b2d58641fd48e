import type { JSX } from "preact";
import { Button } from "../panels/Button.js";
import { useStore } from "../panels/hooks.js";
import { session } from "../state/session.js";
import { hasDeciders } from "./fighters.js";
import { mindMode, toggleDebugger } from "./mode.js";

export function DebuggerButton(): JSX.Element | null {
  const [{ run }, { mind }] = [useStore(session), useStore(mindMode)];
  if (!run || !hasDeciders(run.draft.scenario)) return null;
  return (
    <Button icon="tree" label="Debugger" worded pressed={mind !== undefined} shortcut="B" onClick={toggleDebugger} />
  );
}
