// One pane's decider: its cost, its diagram, and the last thing that it decided.
import type { JSX } from "preact";
import type { DeciderKind, Decision, NodeStatus } from "../../engine/types.js";
import { focusOn } from "../../shell/display.js";
import { frameOnShow } from "../../shell/playback.js";
import { clock, count } from "../../ui/format.js";
import { latestOf, logs } from "./decisions.js";
import { Diagram } from "./Diagram.js";
import { Preferences } from "./Preferences.js";
import { Sign } from "./Sign.js";
import { paneInFocus } from "./subject.js";

const KINDS: Record<DeciderKind, { name: string; key: Partial<Record<NodeStatus, string>> }> = {
  tree: {
    name: "Behaviour tree",
    key: { running: "running", success: "succeeded", failure: "failed", interrupted: "interrupted" },
  },
  goap: {
    name: "GOAP",
    key: {
      running: "running",
      planned: "planned",
      success: "done",
      failure: "no plan",
      open: "open",
      closed: "closed",
    },
  },
  machine: { name: "State machine", key: { running: "present state", interrupted: "just left" } },
  learned: { name: "Learned policy", key: { running: "chosen", success: "done", failure: "failing" } },
  person: { name: "A person", key: {} },
};

function Latest({ entries, tick }: { entries: Decision[]; tick: number }): JSX.Element {
  return (
    <div class="latest" role="group" aria-label="Latest decision">
      {entries.toReversed().map(({ tick: then, kind, what, why }, index) => (
        <p key={index}>
          <Sign of={kind} />
          <time>{then === tick ? "Now" : `${clock(tick - then)} s ago`}</time> <b>{what}</b>
          {why && <span> Why: {why}</span>}
        </p>
      ))}
    </div>
  );
}

export function PaneMind({ pane, isCompared }: { pane: number; isCompared: boolean }): JSX.Element | null {
  const { panes = [], tick = 0 } = frameOnShow.value ?? {};
  if (!panes[pane]) return null;
  const { mind, report } = panes[pane];
  const isInFocus = pane === paneInFocus.value;
  const isDrawn = isCompared || isInFocus;
  const entries = logs.value.panes[pane] ?? [];
  const fighter = mind && (report.agents?.[mind.agent] ?? report).fighter;
  const name = report.name ?? (mind ? KINDS[mind.kind].name : "");
  const costs = mind &&
    fighter && { now: count(mind.work), mean: fighter.meanWork.toFixed(1), peak: count(fighter.peakWork) };
  return (
    <section class={isDrawn ? "pane-mind drawn" : "pane-mind"} aria-label={`Decider: ${name}`}>
      <header>
        <h2>
          {panes.length === 1 ? (
            name
          ) : (
            <button
              type="button"
              aria-pressed={isInFocus}
              title={`${name} (${pane + 1})`}
              onClick={() => focusOn(pane)}
            >
              {name}
            </button>
          )}
        </h2>
        {costs && (
          <p class="cost" role="group" aria-label="Cost per tick" title="The decider's steps of work on a tick">
            <span class="label">Steps a tick:</span>
            {Object.entries(costs).map(([term, value]) => (
              <span key={term}>
                {" "}
                {term} <b>{value}</b>
              </span>
            ))}
          </p>
        )}
      </header>
      {isDrawn && mind && mind.kind !== "person" && (
        <>
          {mind.kind === "learned" ? (
            <Preferences groups={mind.preferences} />
          ) : (
            <Diagram key={`${mind.agent} ${mind.kind}`} mind={mind} />
          )}
          <p class="status-key">
            {Object.entries(KINDS[mind.kind].key).map(([status, meaning]) => (
              <span key={status}>
                <Sign of={status as NodeStatus} />
                {meaning}
              </span>
            ))}
          </p>
          <Latest entries={latestOf(entries, mind.agent, tick)} tick={tick} />
        </>
      )}
    </section>
  );
}
