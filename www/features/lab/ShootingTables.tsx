// The simulated and the published figures, in tables of one shape so that their columns line up.
import type { JSX } from "preact";
import type { Cast } from "../../engine/fighters.js";
import { combatantsOf, hitsText, isSame, marginText, rateText, shootersOf } from "../../engine/scores.js";
import type { Fighter, Score } from "../../engine/scores.js";
import type { Reference, Summary } from "../../engine/types.js";
import { percent } from "../../engine/units.js";
import { Table, type Cell } from "../../ui/Table.js";
import { Named } from "../../shell/charts/Glyph.js";
import { paneLook } from "./terms.js";

interface Scored {
  cast: Cast;
  scores: Score[];
}

interface ByPaneProps extends Scored {
  label: string;
  fighters: Fighter[];
  cell: (score: Score) => Cell | undefined;
}

function ByPane({ label, cast, scores, fighters, cell }: ByPaneProps): JSX.Element {
  const rows = cast.map(({ pane: name }, pane) => ({
    name: name && <Named look={paneLook(name, pane)} />,
    cells: fighters.map((fighter) => {
      const score = scores.find((one) => one.pane === pane && isSame(one, fighter));
      return (score && cell(score)) ?? "–";
    }),
  }));
  return <Table label={label} headings={fighters.map(({ name }) => name)} rows={rows} />;
}

export function Hits(scored: Scored): JSX.Element | null {
  const shooters = shootersOf(scored.scores);
  if (shooters.length === 0) return scored.scores.length > 0 ? <p class="note">Nobody fires a shot.</p> : null;
  const cell = (score: Score): Cell | undefined =>
    score.rate && { figure: <b>{hitsText(score)}</b>, detail: rateText(score), share: score.rate.mean };
  return (
    <>
      <ByPane label="Hits" {...scored} fighters={shooters} cell={cell} />
      <p class="note">Mean hits of shots, and the hit rate with its 95% interval.</p>
    </>
  );
}

const meanCell = (summary?: Summary): Cell | undefined =>
  summary && { figure: <b>{summary.mean.toFixed(1)}</b>, detail: marginText(summary) };

export function Kills(scored: Scored): JSX.Element | null {
  const fighters = combatantsOf(scored.scores);
  if (fighters.length === 0) return null;
  return (
    <>
      <h3>Kills in a run</h3>
      <ByPane label="Kills" {...scored} fighters={fighters} cell={({ kills }) => meanCell(kills)} />
      <h3>Deaths in a run</h3>
      <ByPane label="Deaths" {...scored} fighters={fighters} cell={({ deaths }) => meanCell(deaths)} />
    </>
  );
}

/** "3 of 15" gets its share and its bar, as a simulated figure does. */
function publishedCell(text = ""): Cell {
  const [, part, whole] = /^([\d.]+) of ([\d.]+)$/.exec(text) ?? [];
  const [figure, share] = [<b>{text}</b>, Number(part) / Number(whole)];
  return share <= 1 ? { figure, detail: percent(share), share } : { figure };
}

/** Its last `columns` stand under the simulated ones. Any before them go under the row's name. */
export function Published({ reference, columns }: { reference: Reference; columns: number }): JSX.Element {
  const [headings = [], ...body] = reference.rows;
  const split = columns > 0 ? Math.max(headings.length - columns, 1) : 1;
  const rows = body.map((row) => ({
    name: (
      <>
        {row[0]}
        {headings.slice(1, split).map((heading, column) => (
          <small key={column}>
            {heading}: {row[column + 1]}
          </small>
        ))}
      </>
    ),
    cells: headings.slice(split).map((_, column) => publishedCell(row[split + column])),
  }));
  return (
    <div class="reference">
      <h3>{reference.title}</h3>
      <Table label={reference.title} headings={headings.slice(split)} rows={rows} />
    </div>
  );
}
