// The keys that choose a runner, follow it and step through its jumps or a fighter's decisions.
import { mindMode } from "../mind/mode.js";
import { toggleChase } from "../state/display.js";
import { stepJump } from "../state/jumps.js";
import { focusOn } from "../state/race.js";

function actionOf({ key, shiftKey }: KeyboardEvent): (() => void) | undefined {
  if (/^[1-9]$/.test(key)) return () => focusOn(Number(key) - 1);
  if (key.toLowerCase() === "j") return () => stepJump(shiftKey ? -1 : 1);
  if (key.toLowerCase() === "k") return () => mindMode.state.mind?.stepDecision(shiftKey ? -1 : 1);
  return key.toLowerCase() === "c" ? toggleChase : undefined;
}

export function onRaceKey(event: KeyboardEvent): void {
  const isTyping = (event.target as Element).matches("select, input[type=number], input[type=text]");
  const action = actionOf(event);
  if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}
