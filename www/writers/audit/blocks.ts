// What an audit's summary is made of. The terminal, Markdown and HTML each write these, and escape all their text.
import type { PaneAudit } from "../../engine/types.js";

/** A finding or a target. */
export interface Claim {
  id: string;
  pane: number;
}

/** Text, which may lead to a claim. */
export type Span = string | (Claim & { text: string });
export type Line = Span[];

export type Block =
  | { kind: "heading"; rank: 1 | 2 | 3; text: string }
  | { kind: "paragraph"; text: string }
  /** An item's later lines are its details. `of` names one item. */
  | { kind: "list"; of: string; isNumbered?: boolean; items: Line[][] }
  | { kind: "table"; of: string; head: string[]; rows: Span[][] }
  | { kind: "plan"; of: PaneAudit };

export const plainOf = (line: Line): string =>
  line.map((span) => (typeof span === "string" ? span : span.text)).join("");

/** A user's text may be of any length. */
export function clipped(text: string, most = 80): string {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}
