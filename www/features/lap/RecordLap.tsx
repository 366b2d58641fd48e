// The search's panel: the best lap so far, how it came down, and what it gains on each leg.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { LapReport } from "../../engine/types.js";
import { verdicts } from "../../shell/answers/verdicts.js";
import { focusAmong } from "../../shell/display.js";
import { close } from "../../shell/registry.js";
import { runOnShow, type Run } from "../../shell/session.js";
import { Button } from "../../ui/Button.js";
import { seconds } from "../../ui/format.js";
import { Complaint, Tabbed } from "../../ui/Tabbed.js";
import { Table } from "../../ui/Table.js";
import { inScreenWords } from "../../ui/wording.js";
import { LapChart } from "./LapChart.js";
import { LAP } from "./overlay.js";
import { addRunner, search, start, stop, type Search } from "./search.js";
import "./lap.css";

const TABS = ["Record lap", "Legs"] as const;

function headingOf({ best, worker, isDone }: Partial<Search> = {}): string {
  if (!best) return worker ? "Planning the run…" : "No lap yet";
  return `${isDone ? "Record lap" : "Best lap so far"}: ${seconds(best.report.time)}`;
}

function Gain({ draft, pane, isDone, report }: Search & { report: LapReport }): JSX.Element {
  const { time, plannedTime, lapPane } = report;
  const name = pane === lapPane ? undefined : draft.scenario.panes?.[pane]?.name;
  const standing = verdicts.value?.panes[lapPane]?.course;
  const gain = `${seconds(plannedTime - time)}, or ${(100 * (1 - time / plannedTime)).toFixed(1)}%, quicker than`;
  return (
    <p>
      {time < plannedTime ? <b>{gain}</b> : isDone ? "Nothing was found that beats" : "Nothing yet beats"} the planned
      run{name && ` of “${name}”`}, which takes {seconds(plannedTime)}.
      {standing?.legs.every(({ status }) => status === "reached") &&
        ` The record that stands is ${seconds(standing.time)}.`}
    </p>
  );
}

function Legs({ legs, plannedLegs }: LapReport): JSX.Element {
  const rows = legs.map((time, leg) => {
    const planned = plannedLegs[leg] ?? time;
    return { name: leg + 1, cells: [planned, time, planned - time].map(seconds) };
  });
  return <Table label="Legs" corner="Leg" headings={["Planned", "Best", "Saved"]} rows={rows} />;
}

function Launch({ run }: { run: Run }): JSX.Element {
  const { best, worker, share } = search.value ?? {};
  const [report, isReplaced] = [
    best?.report,
    (best?.report.lapPane ?? Infinity) < (run.draft.scenario.panes?.length ?? 0),
  ];
  return (
    <div class="launch">
      {report && (
        <Button
          label={isReplaced ? "Replace the record lap" : "Add it as a runner"}
          primary
          disabled={report.time === report.plannedTime}
          onClick={() => void addRunner()}
        />
      )}
      {worker ? (
        <Button label="Stop" onClick={() => stop()} />
      ) : (
        <Button label={report ? "Search again" : "Search"} primary={!report} onClick={() => void start()} />
      )}
      {worker && <progress value={share} aria-label="Search" />}
    </div>
  );
}

export function RecordLap({ run }: { run: Run }): JSX.Element {
  const [now, [tab, setTab]] = [search.value, useState<(typeof TABS)[number]>("Record lap")];
  const report = now?.best?.report;
  // Its button says that it searches. After an edit, it waits to be asked.
  useEffect(() => {
    const { pane, fault } = search.peek() ?? {};
    if (pane !== focusAmong(runOnShow.peek()?.draft.scenario.panes) || fault) void start();
  }, []);
  return (
    <Tabbed name="Record lap" tabs={TABS} tab={tab} onChoose={setTab} onClose={() => close(LAP)}>
      <section>
        <h3 aria-live="polite">{headingOf(now)}</h3>
        {now && report && <Gain {...now} report={report} />}
        <Complaint text={now?.fault && inScreenWords(now.fault)} />
        <Launch run={run} />
        {report && (tab === "Legs" ? <Legs {...report} /> : <LapChart report={report} />)}
        <p class="note">
          The search starts from the bot’s planned run, and tries other inputs on the same body, with no links. It keeps
          speed from one move into the next and cuts corners in the air, but never falls farther than a bot may.
        </p>
      </section>
    </Tabbed>
  );
}
