// The two views of a sweep from which its seeds are opened.
import type { JSX } from "preact";
import { count } from "../../ui/format.js";
import { Table, type Cell } from "../../ui/Table.js";
import { openSeed } from "./browsing.js";
import type { PointId } from "../../shell/charts/cloud.js";
import { Named } from "../../shell/charts/Glyph.js";
import { Scatter } from "../../shell/charts/Scatter.js";
import type { Findings } from "./findings.js";
import { axisOf, lookOf, termFor, written } from "./terms.js";

const [LENGTH, PREDICTABILITY] = [termFor("length"), termFor("predictability")];

interface Slice {
  findings: Findings;
  step: number;
  /** The seed on show, as an offset from the first. */
  shown?: number;
}

export function TradeOff({ findings, step, shown }: Slice): JSX.Element {
  const [{ units, plan }, { first }] = [findings, findings.sweep.order];
  const clouds = plan.rules.map((rule, place) => ({
    ...lookOf(rule),
    xs: findings.column(LENGTH, step, place),
    ys: findings.column(PREDICTABILITY, step, place),
  }));
  const describe = ({ cloud, index }: PointId): string => {
    const [length, share] = [clouds[cloud]?.xs[index], clouds[cloud]?.ys[index]];
    const figures = `length ${written(LENGTH, length, units)}, predictability ${written(PREDICTABILITY, share, units)}`;
    return `Seed ${first + index}, ${clouds[cloud]?.name}: ${figures}`;
  };
  return (
    <section>
      <h2>Length against predictability</h2>
      <Scatter
        title="Length against predictability"
        x={axisOf(LENGTH, units)}
        y={axisOf(PREDICTABILITY, units)}
        clouds={clouds}
        marked={shown}
        hint={
          shown === undefined ? "Click a point to open its seed." : `Seed ${first + shown} is on show, and ringed here.`
        }
        describe={describe}
        onOpen={({ index }) => void openSeed(findings, step, index)}
      />
    </section>
  );
}

/** A count opens its seeds, one after another. */
export function Wins({ findings, step, shown = -1 }: Slice): JSX.Element {
  const looks = findings.plan.rules.map(lookOf);
  function cellOf(rule: number, other: number): Cell | string {
    const offsets = findings.wins(step, rule, other);
    const next = offsets.find((offset) => offset > shown) ?? offsets[0];
    if (next === undefined) return rule === other ? "" : "0";
    const figure = (
      <button type="button" title="Open the next such seed" onClick={() => void openSeed(findings, step, next)}>
        {count(offsets.length)}
      </button>
    );
    return { figure, share: offsets.length / findings.seeds };
  }
  return (
    <section>
      <h2>Which is shorter, of {count(findings.seeds)} seeds</h2>
      <Table
        label="Seeds on which a rule is shorter"
        kind="wins"
        corner="is shorter than"
        headings={looks.map(({ name }) => name)}
        rows={looks.map((look, rule) => ({
          name: <Named look={look} />,
          cells: looks.map((_, other) => cellOf(rule, other)),
        }))}
      />
    </section>
  );
}
