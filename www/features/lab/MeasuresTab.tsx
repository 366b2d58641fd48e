// The measures of every patrol on show, side by side, and the switch for the heat maps.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { paneScenarios } from "../../engine/patch.js";
import { patrollers } from "../../engine/places.js";
import { display } from "../../shell/display.js";
import { HEAT_TITLES, heatMap } from "../../shell/heat.js";
import type { Run } from "../../shell/session.js";
import { ruleTitle } from "../../shell/settings/rules.js";
import { measured, measuredPatrols, MOST_MEASURED, studyOf, type MeasuredPatrol } from "../../shell/studies.js";
import { agentColour, PALETTES } from "../../stage/palette.js";
import { point } from "../../ui/format.js";
import { Segments } from "../../ui/Segments.js";
import { Table, type Row } from "../../ui/Table.js";
import { termFor, TERMS, written, type Term } from "./terms.js";

const MAPS = {
  time: "For how long any enemy is near each spot, over the whole run.",
  hide: "The longest that each spot goes unseen by every enemy. The star is the best place to hide.",
};

interface Column extends MeasuredPatrol {
  title: string;
  /** The pane's name, where the title is the agent's. */
  pane?: string;
  isOneOfSeveral: boolean;
}

function columnsOf({ draft: { scenario }, worlds }: Run): Column[] {
  return worlds.flatMap((_, pane) =>
    measuredPatrols(pane).map((patrol, _, { length }) => {
      const [name, isOneOfSeveral] = [scenario.panes?.[pane]?.name, length > 1];
      const title = isOneOfSeveral ? patrol.name : (name ?? ruleTitle(patrol.settings.rule ?? "nearest"));
      return { ...patrol, title, isOneOfSeveral, pane: isOneOfSeveral ? name : undefined };
    }),
  );
}

function ColumnHeading({ title, pane, agent, isOneOfSeveral }: Column): JSX.Element {
  return (
    <>
      {pane && <small>{pane} </small>}
      {isOneOfSeveral && (
        <i style={{ background: PALETTES[display.value.theme][agentColour(agent)] }} data-index={agent} />
      )}
      {title}
    </>
  );
}

function MeasureTable({ columns }: { columns: Column[] }): JSX.Element {
  const [defined, define] = useState(termFor("predictability"));
  function rowOf(term: Term): Row {
    const values = columns.map(({ measures }) => measures && term.value(measures));
    const most = term.quantity === "share" ? 1 : Math.max(...values.map((value) => value ?? 0));
    return {
      name: (
        <button type="button" title={term.definition} onFocus={() => define(term)} onClick={() => define(term)}>
          {term.heading}
        </button>
      ),
      cells: columns.map(({ measures, units }, index) => ({
        figure: measures ? written(term, values[index], units) : "…",
        share: (values[index] ?? 0) / (most || 1),
      })),
      attributes: { class: term === defined ? "defined" : undefined, onPointerMove: () => define(term) },
    };
  }
  const bests = columns.map(({ measures, units }) => ({
    figure: measures ? written(termFor("length"), measures.best?.length, units) : "…",
    detail: measures?.best ? (measures.best.exact ? "proven" : "found, not proven") : undefined,
  }));
  const rows = [...TERMS.map(rowOf), { name: "Best route", cells: bests }];
  return (
    <>
      <Table label="Measures" kind="measures" headings={columns.map(ColumnHeading)} rows={rows} />
      <p class="definition">
        <b>{defined.heading}.</b> {defined.definition}
      </p>
    </>
  );
}

function Hideouts({ run: { draft, worlds } }: { run: Run }): JSX.Element {
  const rows = worlds.flatMap((_, pane) => {
    const [study, [patrol]] = [studyOf(pane), measuredPatrols(pane)];
    if (!study || !patrol) return [];
    const [{ units }, { longestHide, hideout }] = [patrol, study.heat];
    const cells = [
      written(termFor("seen"), study.seen, units),
      written(termFor("longest_unvisited"), longestHide, units),
      units.time ? point(hideout) : `(${hideout[0].toFixed(2)}, ${(-hideout[2]).toFixed(2)})`,
    ];
    return { name: draft.scenario.panes?.[pane]?.name ?? "All enemies", cells };
  });
  return <Table label="The floor" headings={["Floor seen", "Longest hide", "Hideout"]} rows={rows} />;
}

export function MeasuresTab({ run }: { run: Run }): JSX.Element {
  const { done, share } = measured.value ?? {};
  const kind = heatMap.value;
  const columns = columnsOf(run);
  const isCutShort = paneScenarios(run.draft.scenario).some((seen) => patrollers(seen).length > MOST_MEASURED);
  return (
    <>
      <section>
        <h2>Heat map</h2>
        <Segments
          label="Heat map"
          choices={([undefined, "time", "hide"] as const).map((map) => [map, map ? HEAT_TITLES[map] : "None"])}
          value={kind}
          shortcut="H"
          onChange={(map) => (heatMap.value = map)}
        />
        {kind && <p class="note">{MAPS[kind]}</p>}
      </section>
      <section aria-busy={!done}>
        <h2>Over the whole run {!done && <progress aria-label="Measuring" value={share} />}</h2>
        <MeasureTable columns={columns} />
        {columns.some(({ units }) => !units.time) && (
          <p class="note">The open plane has no clock, so a time is the length walked.</p>
        )}
        {isCutShort && <p class="note">Only the first {MOST_MEASURED} patrols of a pane are measured.</p>}
      </section>
      {done && (
        <section>
          <h2>The floor</h2>
          <Hideouts run={run} />
        </section>
      )}
    </>
  );
}
