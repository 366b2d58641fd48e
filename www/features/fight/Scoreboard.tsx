// Under the stage: how each fighter is doing at the tick on show, and the ways to join in.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { hitRate } from "../../engine/fighters.js";
import { paneScenarios } from "../../engine/patch.js";
import { fightersIn } from "../../engine/places.js";
import type { DeciderKind, FighterReport, PaneReport, Scenario } from "../../engine/types.js";
import { Slot } from "../../shell/Slot.js";
import { display, isNarrow } from "../../shell/display.js";
import { isArmed } from "../../shell/settings/fighter.js";
import { reportsOnShow } from "../../shell/playback.js";
import type { Run } from "../../shell/session.js";
import "./fight.css";
import { fighterLooks, type FighterLook } from "../../stage/fighters.js";
import { paintMarkers } from "../../stage/markers.js";
import { PALETTES } from "../../stage/palette.js";
import { Table, type Row } from "../../ui/Table.js";
import { count } from "../../ui/format.js";

const LISTED = 30;
/** A phone has no room for both the table and the stage. */
const STARTS_OPEN = !isNarrow();
const EMBLEM = { size: 14, density: 3 };
const DECIDERS: Record<DeciderKind, string> = {
  tree: "Tree",
  goap: "GOAP",
  machine: "States",
  learned: "Learned",
  person: "Person",
};

interface Entry {
  pane?: string;
  look: FighterLook;
  report: FighterReport;
}

/** Among several panes a mere target has no row: its hurts are its attacker's hits. */
function entriesOf(scenario: Scenario, reports: PaneReport[]): Entry[] {
  return paneScenarios(scenario).flatMap((seen, pane) => {
    const whole = reports[pane];
    if (!whole) return [];
    const [looks, tasks] = [fighterLooks(whole), whole.agents ?? [whole]];
    return fightersIn(seen).flatMap(({ agent, settings }) => {
      const [look, report] = [looks[agent], tasks[agent]?.fighter];
      if (!look || !report || (reports.length > 1 && !isArmed(settings))) return [];
      return { pane: reports.length > 1 ? (whole.name ?? "") : undefined, look, report };
    });
  });
}

function Emblem({ look: { emblem, colour } }: { look: FighterLook }): JSX.Element {
  const [{ theme }, { size, density }] = [display.value, EMBLEM];
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const [context, palette] = [canvas.current?.getContext("2d"), PALETTES[theme]];
    if (!context) return;
    context.reset();
    context.scale(density, density);
    paintMarkers(context, [size / 2, size / 2], emblem, 5, palette[colour], palette);
  }, [emblem, colour, theme, size, density]);
  return <canvas ref={canvas} width={size * density} height={size * density} aria-hidden="true" />;
}

const HEADINGS = ["Decider", "Health", "Shots", "Hits", "Rate", "Kills", "Deaths"];

function rowOf({ pane, look, report }: Entry): Row {
  const [{ team, decider, health, shots, hits, kills, deaths, meanWork }, rate] = [report, hitRate(report)];
  const name = (
    <>
      <Emblem look={look} />
      {pane && `${pane}: `}
      {look.name} {team && team !== look.name && <span class="note">{team}</span>}
    </>
  );
  const share = rate === undefined ? "–" : `${(100 * rate).toFixed(0)}%`;
  const cost = decider === "person" ? "–" : meanWork.toFixed(1);
  return {
    name,
    cells: [
      DECIDERS[decider],
      ...[Math.ceil(health), shots, hits].map(count),
      share,
      count(kills),
      count(deaths),
      cost,
    ],
  };
}

export function Scoreboard({ run }: { run: Run }): JSX.Element {
  const entries = entriesOf(run.draft.scenario, reportsOnShow.value);
  const headings = [...HEADINGS, <span title="Its decider's mean steps of work on a tick">Cost</span>];
  return (
    <section class="under scoreboard" aria-label="Fight">
      <details open={STARTS_OPEN}>
        <summary>Scores</summary>
        <Table label="Scores" headings={headings} rows={entries.slice(0, LISTED).map(rowOf)} />
        {entries.length > LISTED && <p class="note">and {count(entries.length - LISTED)} more</p>}
      </details>
      <div class="joining">
        <Slot name="scoreboard" />
      </div>
    </section>
  );
}
