// Columns of text for a terminal.
import type { Scenario } from "../library.js";

/** Users' text must not steer the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, " ");

/** JSON leaves DEL and the C1 controls as they are, and some terminals obey those. */
export const jsonText = (value: unknown): string =>
  JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, (mark) => `\\u00${mark.charCodeAt(0).toString(16)}`);

export function table(rows: string[][]): string[] {
  const width = (column: number): number => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0);
  const widths = rows[0]?.map((_, column) => width(column)) ?? [];
  return rows.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ")}`.trimEnd());
}

export const referenceLines = ({ reference }: Scenario): string[] =>
  reference ? ["", reference.title, ...table(reference.rows)] : [];
