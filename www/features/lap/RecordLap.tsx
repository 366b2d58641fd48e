// The search's panel: the best lap so far, how it came down, and what it gains on each leg.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { LapReport } from "../../engine/types.js";
import { close } from "../../shell/registry.js";
import { Button } from "../../ui/Button.js";
import { seconds } from "../../ui/format.js";
import { Table } from "../../ui/Table.js";
import { inScreenWords } from "../../ui/wording.js";
import { focusAmong } from "../../shell/display.js";
import type { Run } from "../../shell/session.js";
import { LapChart } from "./LapChart.js";
import { LAP } from "./overlay.js";
import { addRunner, search, start, stop, type Search } from "./search.js";
import "./lap.css";

function headingOf({ best, worker, isDone }: Partial<Search> = {}): string {
  if (!best) return worker ? "Planning the run…" : "Record lap";
  return `${isDone ? "Record lap" : "Best lap so far"}: ${seconds(best.report.time)}`;
}

function Gain({ draft, pane, isDone, report }: Search & { report: LapReport }): JSX.Element {
  const [{ time, plannedTime }, name] = [report, draft.scenario.panes?.[pane]?.name];
  const gain = `${seconds(plannedTime - time)}, or ${(100 * (1 - time / plannedTime)).toFixed(1)}%, quicker than`;
  return (
    <p>
      {time < plannedTime ? <b>{gain}</b> : isDone ? "Nothing was found that beats" : "Nothing yet beats"} the planned
      run{name && ` of “${name}”`}, which takes {seconds(plannedTime)}.
    </p>
  );
}

function Legs({ legs, plannedLegs }: LapReport): JSX.Element {
  const rows = legs.map((time, leg) => {
    const planned = plannedLegs[leg] ?? time;
    return { name: leg + 1, cells: [planned, time, planned - time].map((figure) => figure.toFixed(2)) };
  });
  return (
    <details>
      <summary>Each leg, in seconds</summary>
      <Table label="Legs" corner="Leg" headings={["Planned", "Best", "Saved"]} rows={rows} />
    </details>
  );
}

export function RecordLap({ run }: { run: Run }): JSX.Element {
  const [now, { panes = [] }] = [search.value, run.draft.scenario];
  const [report, isRunning] = [now?.best?.report, now?.worker !== undefined];
  // Its button says that it searches. After an edit, it waits to be asked.
  useEffect(() => {
    const { pane, fault } = search.peek() ?? {};
    if (pane !== focusAmong(panes) || fault) void start();
  }, []);
  return (
    <section class="panel record-lap" aria-label="Record lap">
      <header>
        <h2 aria-live="polite">{headingOf(now)}</h2>
        <Button icon="close" label="Close the record lap" onClick={() => close(LAP)} />
        {isRunning && <progress value={now?.share} aria-label="Search" />}
      </header>
      <div class="scrolled">
        {now?.fault && <p role="alert">{inScreenWords(now.fault)}</p>}
        {now && report && <Gain {...now} report={report} />}
        <div class="lap-actions">
          {report && (
            <Button
              label={report.lapPane < panes.length ? "Replace the record lap" : "Add it as a runner"}
              primary
              disabled={report.time === report.plannedTime}
              onClick={() => void addRunner()}
            />
          )}
          {isRunning ? (
            <Button label="Stop" onClick={() => stop()} />
          ) : (
            <Button label={report ? "Search again" : "Search"} primary={!report} onClick={() => void start()} />
          )}
        </div>
        {report && <LapChart report={report} />}
        {report && <Legs {...report} />}
        <p class="note">
          The search starts from the bot’s planned run, and tries other inputs on the same body, with no links. It keeps
          speed from one move into the next and cuts corners in the air, but never falls farther than a bot may.
        </p>
      </div>
    </section>
  );
}
