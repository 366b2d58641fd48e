// The race as it stands: who leads or has won, and a row for each runner, the best first.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { plannedCourse } from "../../engine/costs.js";
import { columnsFor, rankings, winnerText, type Ranking } from "../../engine/standings.js";
import type { CourseReport, Method } from "../../engine/types.js";
import { Verdict } from "../../shell/answers/Verdict.js";
import { verdicts } from "../../shell/answers/verdicts.js";
import { isAside, leaveAside } from "../../shell/aside.js";
import { display, focusAmong, focusOn, showLayers } from "../../shell/display.js";
import { RunnerBadge } from "../../shell/frame/RunnerBadge.js";
import { frameOnShow, reportsOnShow, scrubTo } from "../../shell/playback.js";
import type { Run } from "../../shell/session.js";
import { Slot } from "../../shell/Slot.js";
import { WAYFINDING } from "../../stage/layers.js";
import { Button } from "../../ui/Button.js";
import { seconds } from "../../ui/format.js";
import { Table } from "../../ui/Table.js";
import { CostTable } from "./CostTable.js";
import "./race.css";
import { Splits } from "./Splits.js";

/** More checkpoints than this leave no room for a mark each. */
const MOST_PIPS = 30;

const WAYS: Record<Method, string> = {
  walk: "walks the navmesh, and never jumps.",
  "step-height": "takes low ledges for steps, and feels ahead for when to jump.",
  "manual-links": "jumps only where the level's author has placed a link.",
  "step-height-and-links": "feels ahead for low ledges, and uses placed links for the rest.",
  generated: "plans over links that Wayleap found and proved for each of its moves.",
  voxel: "has no navmesh, and searches its own moves through the air.",
  volume: "flies, by large convex cells of the free space.",
};

function outcomeOf({ reached, missed, total, time, isOver }: Ranking, first: Ranking): string {
  if (!isOver) return `${reached} of ${total}${missed > 0 ? `, missed ${missed}` : ""}`;
  if (missed > 0) return `Missed ${missed} of ${total}`;
  return time > first.time ? `${seconds(time - first.time)} behind` : seconds(time);
}

interface RowProps {
  pane: number;
  name: string;
  isInFocus: boolean;
  place?: number;
  outcome: string;
  course?: CourseReport | null;
}

function Row({ pane, name, isInFocus, place, outcome, course }: RowProps): JSX.Element {
  const legs = course?.legs ?? [];
  return (
    <tr onClick={() => focusOn(pane)}>
      <td class="place">{place}</td>
      <th scope="row">
        <button type="button" aria-label={name} aria-pressed={isInFocus} title={`${name} (${pane + 1})`}>
          <RunnerBadge pane={pane} />
          <span class="name">{name}</span>
          <span class="pips">
            {legs.length <= MOST_PIPS && legs.map(({ status }, index) => <i key={index} class={status} />)}
          </span>
        </button>
      </th>
      <td class="outcome">{outcome}</td>
    </tr>
  );
}

/** What it holds is not made while it is closed: the costs set a second worker going. */
function Fold(props: { title: string; startsOpen?: boolean; children: ComponentChildren }): JSX.Element {
  const [isOpen, setOpen] = useState(props.startsOpen);
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{props.title}</summary>
      {isOpen && props.children}
    </details>
  );
}

export function Standings({ run }: { run: Run }): JSX.Element {
  const [{ draft, joined }, frame] = [run, frameOnShow.value];
  const { title, panes = [], reference } = draft.scenario;
  const reports = reportsOnShow.value;
  const names = panes.length > 0 ? panes.map(({ name }) => name) : ["Runner"];
  const [ranked, columns, focus] = [rankings(reports), columnsFor(reports), focusAmong(names)];
  const rankOf = (pane: number): Ranking | undefined => ranked.find((runner) => runner.pane === pane);
  const order = [...ranked.map(({ pane }) => pane), ...[...names.keys()].filter((pane) => !rankOf(pane))];
  const [method, own] = [reports[focus]?.course?.method, rankOf(focus)];
  const willMiss = verdicts.value?.panes[focus]?.course?.legs.some(({ status }) => status !== "reached");
  const showsWays = WAYFINDING.every((name) => !display.value.hidden.has(name));
  const figures = reports.map((report, pane) => ({
    name: names[pane],
    cells: columns.map((column) => column.cell(report) ?? ""),
  }));
  return (
    <section class="panel standings" aria-label="Standings" aria-busy={joined !== undefined}>
      <header>
        <p>{title}</p>
        <h2>{joined === undefined ? (winnerText(reports) ?? "Standings") : "The runners are joining"}</h2>
        {!frame?.finished && (
          <Button label="Skip to the result" disabled={joined !== undefined} onClick={() => scrubTo(Infinity)} />
        )}
      </header>
      <table class="runners" aria-label="Runners">
        <tbody>
          {order.map((pane) => {
            const [own, report] = [rankOf(pane), reports[pane]];
            return (
              <Row
                key={pane}
                pane={pane}
                name={names[pane] ?? ""}
                isInFocus={pane === focus}
                place={own?.reached ? own.place : undefined}
                outcome={own ? outcomeOf(own, ranked[0] ?? own) : report ? "" : "baking…"}
                course={report?.course}
              />
            );
          })}
        </tbody>
      </table>
      {method && (
        <p class="way">
          <b>{names[focus]}</b> {WAYS[method]}
        </p>
      )}
      {/* A time that is known beforehand would give the race away. A miss has a cause to show. */}
      {own && (own.isOver || willMiss) && <Verdict />}
      <div class="race-actions">
        <Button
          label="Show its navmesh and links"
          pressed={showsWays}
          onClick={() => showLayers(WAYFINDING, !showsWays)}
        />
        <Slot name="standings" />
        {isAside(draft) && <Button label="Leave the race" onClick={leaveAside} />}
      </div>
      <Fold key={ranked.length > 0} title="All figures" startsOpen={reports.length > 0 && ranked.length === 0}>
        <Table label="Figures" headings={columns.map(({ heading }) => heading)} rows={figures} />
      </Fold>
      {ranked.length > 0 && (
        <Fold title="Splits, in seconds">
          <Splits reports={reports} />
        </Fold>
      )}
      {reports.some(plannedCourse) && (
        <Fold title="What each costs to build and to query">
          <CostTable run={run} />
        </Fold>
      )}
      {reference && (
        <Fold title={reference.title}>
          <Table
            label={reference.title}
            headings={reference.rows[0]?.slice(1) ?? []}
            rows={reference.rows.slice(1).map(([name, ...cells]) => ({ name, cells }))}
          />
        </Fold>
      )}
    </section>
  );
}
