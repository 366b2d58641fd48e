// The way into the debugger, so that it loads as one piece. All that it shows of a tick comes with that tick's frame.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { isNarrow } from "../../shell/display.js";
import { frameOnShow, isLive } from "../../shell/playback.js";
import { close } from "../../shell/registry.js";
import type { Run } from "../../shell/session.js";
import { Button } from "../../ui/Button.js";
import { useSize } from "../../ui/useSize.js";
import "./mind.css";
import "./mind-diagram.css";
import "./mind-log.css";
import "./mind-preferences.css";
import { Blackboard } from "./Blackboard.js";
import { DeciderText } from "./DeciderText.js";
import { stepDecision } from "./decisions.js";
import { Log } from "./Log.js";
import { PaneMind } from "./PaneMind.js";
import { casts, choose, paneInFocus, thinkerIn } from "./subject.js";

export { DecisionMarks } from "./DecisionMarks.js";
export { stepDecision };

/** A wide window shows the first three together. */
const PAGES = ["Diagram", "Blackboard", "Log", "JSON"] as const;

/** More diagrams than this would each be too small to read. */
const MOST_COMPARED = 3;
/** Pixels of window from which they start side by side. */
const ROOMY = 1150;

const chosen = signal<(typeof PAGES)[number]>("Diagram");
const isSideBySide = signal(innerWidth >= ROOMY);

const canCompare = (): boolean => casts.value.length > 1 && casts.value.length <= MOST_COMPARED && !isNarrow();

function Header({ pane }: { pane: number }): JSX.Element {
  const page = chosen.value;
  return (
    <header>
      <select
        aria-label="Fighter"
        value={thinkerIn(pane)?.agent}
        onChange={({ currentTarget }) => choose(Number(currentTarget.value))}
      >
        {casts.value[pane]?.thinkers.map(({ agent, name }) => (
          <option key={agent} value={agent}>
            {name}
          </option>
        ))}
      </select>
      <Button icon="back" label="Previous decision" shortcut="Shift+K" onClick={() => stepDecision(-1)} />
      <small>Decision</small>
      <Button icon="forward" label="Next decision" shortcut="K" onClick={() => stepDecision(1)} />
      <span class="gap" />
      {canCompare() && (
        <Button
          label="Side by side"
          pressed={isSideBySide.value}
          onClick={() => (isSideBySide.value = !isSideBySide.value)}
        />
      )}
      {!isNarrow() && (
        <Button
          icon="edit"
          wording="Edit the decider"
          label="Edit the decider"
          pressed={page === "JSON"}
          onClick={() => (chosen.value = page === "JSON" ? "Diagram" : "JSON")}
        />
      )}
      <Button icon="close" label="Close the debugger" shortcut="B" onClick={() => close("Debugger")} />
    </header>
  );
}

export function Debugger({ run }: { run: Run }): JSX.Element {
  const page = chosen.value;
  const panel = useRef<HTMLElement>(null);
  // Which parts there is room for depends on the window.
  useSize(panel);
  const { panes = [], tick = 0 } = frameOnShow.value ?? {};
  const focus = paneInFocus.value;
  const [mind, cast] = [panes[focus]?.mind, casts.value[focus]];
  const thinker = cast?.thinkers.find(({ agent }) => agent === mind?.agent);
  const isCompared = canCompare() && isSideBySide.value;
  const shows = (part: typeof page): boolean =>
    isNarrow() ? part === page : part === "Diagram" || (part === "JSON") === (page === "JSON");
  return (
    <aside class="panel debugger" aria-label="Debugger" data-diagrams={isCompared ? panes.length : 1} ref={panel}>
      <Header pane={focus} />
      {isNarrow() && (
        <div class="pages">
          {PAGES.map((name) => (
            <Button key={name} label={name} pressed={name === page} onClick={() => (chosen.value = name)} />
          ))}
        </div>
      )}
      <div class="parts">
        {shows("Diagram") && panes.map((_, pane) => <PaneMind key={pane} pane={pane} isCompared={isCompared} />)}
        {(!isNarrow() || page !== "Diagram") && (
          <div class="details">
            {panes.length > 1 && thinker && (
              <h2>
                {thinker.name} in {panes[focus]?.report.name}
              </h2>
            )}
            {cast?.thinkers.length === 0 && <p class="note">No fighter of this pane has a decider.</p>}
            {shows("Blackboard") && mind && <Blackboard mind={mind} />}
            {shows("Log") && cast && <Log tick={tick} names={cast.names} />}
            {shows("JSON") && isLive.value && <p class="note">A decider cannot be edited while you play.</p>}
            {shows("JSON") && !isLive.value && mind && thinker && (
              <DeciderText run={run} pane={focus} path={thinker.path} mind={mind} />
            )}
          </div>
        )}
      </div>
    </aside>
  );
}
