// The columns of `wayleap compare`, turned so that each path has a column.
import type { JSX } from "preact";
import type { EngineClient } from "../../engine/client.js";
import { cellOf, PATH_COLUMNS, storeyNote, type Entrant, type PathColumn, type Times } from "../../engine/paths.js";
import { searchName } from "../../engine/representations.js";
import { focusOn } from "../../shell/display.js";
import { pathOnShow } from "../../shell/frame/PathScore.js";
import type { Run } from "../../shell/session.js";
import { useTiming } from "../../shell/timing.js";
import { Table, type Row } from "../../ui/Table.js";

async function* timesFrom(timer: EngineClient): AsyncIterable<Times[]> {
  for (let times; (times = await timer.call((worker) => worker.timePaths()));) yield times;
}

export function PathTable({ run, entrants, focus }: { run: Run; entrants: Entrant[]; focus: number }): JSX.Element {
  const { times = [], isDone, failure } = useTiming(run, timesFrom);
  function rowOf(column: PathColumn): Row | [] {
    const values = entrants.map(({ path }, index) => column.value(path, times[index] ?? {}) ?? 0);
    const figures = entrants.map(({ path }, index) => cellOf(column, path, times[index]));
    if ((!column.isTimed || isDone) && figures.every((figure) => figure === undefined)) return [];
    // A ratio's bar is of its excess.
    const least = column.heading === "over shortest" ? 1 : 0;
    const cells = values.map((value, index) => ({
      figure: figures[index] ?? (column.isTimed && !isDone ? "…" : "–"),
      share: Math.max(value - least, 0) / Math.max(Math.max(...values) - least, 1e-3),
    }));
    return { name: column.heading, cells, attributes: { title: column.meaning } };
  }
  const headings = entrants.map(({ name, pane }) => (
    <button
      type="button"
      title={`Step through this one (${pane + 1})`}
      aria-pressed={pane === focus}
      onClick={() => focusOn(pane)}
    >
      {name || "Path"}
    </button>
  ));
  const searches = { name: "search", cells: entrants.map(({ pane, agent }) => searchName(pathOnShow(pane, agent))) };
  const storey = storeyNote(entrants);
  return (
    <div>
      <Table
        label="Comparison"
        kind="figures"
        headings={headings}
        rows={[searches, ...PATH_COLUMNS.flatMap(rowOf)]}
        isBusy={!isDone}
      />
      <p class="note">
        {failure ? `The times could not be taken: ${failure}` : "Timed on this computer."}{" "}
        {storey && `${storey} The slice sets this.`}
      </p>
    </div>
  );
}
