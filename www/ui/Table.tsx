// A table of figures with named rows. One that is too wide scrolls, and its names stay in sight.
import type { ComponentChildren, JSX } from "preact";
import { Scroller } from "./Scroller.js";
import "./table.css";

export interface Cell {
  figure: ComponentChildren;
  /** In smaller type, under the figure. */
  detail?: string;
  /** From 0 to 1, drawn as a bar. */
  share?: number;
}

export interface Row {
  name?: ComponentChildren;
  cells: (Cell | string)[];
  attributes?: JSX.IntrinsicElements["tr"];
}

interface TableProps {
  label: string;
  /** A class, for a table with a look of its own. */
  kind?: string;
  /** What stands over the rows' names. */
  corner?: ComponentChildren;
  headings: ComponentChildren[];
  rows: Row[];
  isBusy?: boolean;
}

const Figure = ({ figure, detail, share }: Cell): JSX.Element => (
  <td class={share === undefined ? undefined : "barred"} style={{ "--share": share }}>
    {figure}
    {detail && <small> {detail}</small>}
  </td>
);

export function Table({ label, kind = "", corner, headings, rows, isBusy }: TableProps): JSX.Element {
  const hasNames = rows.some(({ name }) => name !== undefined);
  return (
    <Scroller label={label}>
      <table class={`table ${kind}`} aria-label={label} aria-busy={isBusy} style={{ "--columns": headings.length }}>
        <thead>
          <tr>
            {hasNames && <td>{corner}</td>}
            {headings.map((heading, column) => (
              <th key={column} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, cells, attributes }, row) => (
            <tr key={row} {...attributes}>
              {hasNames && <th scope="row">{name}</th>}
              {cells.map((cell, column) => (
                <Figure key={column} {...(typeof cell === "string" ? { figure: cell } : cell)} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
