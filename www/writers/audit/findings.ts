// A pane's findings, in words.
import type { Finding, PaneAudit } from "../../engine/types.js";
import { several } from "../../engine/units.js";
import { clipped, type Block, type Line } from "./blocks.js";
import { causesOf } from "./causes.js";

/** Of the findings that share a cause, so many are named. */
const NAMED = 12;

function fixLines({ fixSought, levelFix, fix }: Finding): Line[] {
  const lines = [levelFix && `Fix the level: ${levelFix.message}`, fix && `Fix the body: ${fix.message}`];
  const found = lines.flatMap((line) => (line ? [[line]] : []));
  return fixSought && found.length === 0 ? [["No fix was found."]] : found;
}

/** `fresh` has the ids of those that a baseline lacks. */
export function findingBlocks({ pane, findings }: PaneAudit, fresh: string[] = []): Block[] {
  const news = ({ id }: Finding): string => (fresh.includes(id) ? " (new)" : "");
  const sharing = (others: Finding[]): Line => [
    "The same cause: ",
    ...others
      .toSorted((a, b) => news(b).length - news(a).length)
      .slice(0, NAMED)
      .flatMap((other, index) => [
        index > 0 ? ", " : "",
        { text: clipped(other.target || other.id), id: other.id, pane },
        news(other),
      ]),
    others.length > NAMED ? `, and ${others.length - NAMED} more.` : ".",
  ];
  const items = causesOf(findings).map(({ first, others }): Line[] => [
    [{ text: first.id, id: first.id, pane }, `${news(first)}: ${first.message}`],
    ...(others.length > 0 ? [sharing(others)] : []),
    ...fixLines(first),
  ]);
  return [
    items.length > 0 ? { kind: "list", of: "cause", isNumbered: true, items } : { kind: "paragraph", text: "None." },
  ];
}

export function acceptedBlocks({ accepted }: PaneAudit): Block[] {
  const text = `Accepted as intended: ${several(accepted.length, "finding")}.`;
  return accepted.length > 0 ? [{ kind: "paragraph", text }] : [];
}
