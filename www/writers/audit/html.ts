// An audit as one page: its summary, beside an embed that plays whichever witness is chosen. www/report drives it.
import type { PaneAudit } from "../../engine/types.js";
import type { Options, Packed } from "../../ui/embedding.js";
import { dataScript, escaped, htmlPage, inlined, sealedHead } from "../html.js";
import { selfContainedPage, type Parts } from "../standalone.js";
import type { Block, Line, Span } from "./blocks.js";
import type { Replays } from "./replays.js";

interface Exhibits extends Pick<Packed, "files" | "site"> {
  replays?: Replays;
  planOf: (audit: PaneAudit) => string;
}

const PLAYER: Options = { controls: ["play", "timeline", "camera"], theme: "auto", autoplay: false };

const within = (tag: string, markup: string | string[]): string => `<${tag}>${[markup].flat().join("")}</${tag}>`;

function markupOf(summary: Block[], { replays, planOf }: Exhibits): string {
  const numbers = new Map(replays?.list.map(({ pane, id }, index) => [`${pane} ${id}`, index]));
  const spanOf = (span: Span): string => {
    if (typeof span === "string") return escaped(span);
    const number = numbers.get(`${span.pane} ${span.id}`);
    if (number === undefined) return escaped(span.text);
    return `<button value="${number}" aria-pressed="false" title="Play">${escaped(span.text)}</button>`;
  };
  const itemOf = (lines: Line[]): string =>
    within(
      "li",
      lines.map((line) => within("p", line.map(spanOf))),
    );
  const rowOf = (tag: string, cells: Span[]): string =>
    within(
      "tr",
      cells.map((cell) => within(tag, spanOf(cell))),
    );
  const blocks = summary.map((block): string => {
    switch (block.kind) {
      case "heading":
        return within(`h${block.rank}`, escaped(block.text));
      case "paragraph":
        return within("p", escaped(block.text));
      case "list":
        return within(block.isNumbered ? "ol" : "ul", block.items.map(itemOf));
      case "table": {
        const rows = [rowOf("th", block.head), ...block.rows.map((row) => rowOf("td", row))];
        return `<div class="table" tabindex="0">${within("table", rows)}</div>`;
      }
      case "plan":
        return `<img alt="The plan, with a numbered pin on each finding" src="data:image/svg+xml,${encodeURIComponent(planOf(block.of))}">`;
    }
  });
  return within("main", blocks.join("\n"));
}

/** The script comes before the frame, so as to hear it start. */
function playerOf({ replays, files, site }: Exhibits, own: Parts, embed: Parts): string[] {
  if (!replays) return [];
  const { scenario, ...choices } = replays;
  const view = choices.list[0]?.view;
  const page = selfContainedPage({ scenario: { ...scenario, view }, files, options: PLAYER, site }, embed);
  return [
    dataScript("replays", choices),
    '<aside aria-label="Replay"><p role="status"></p>',
    ...own.scripts.map(inlined),
    `<iframe title="Replay" srcdoc="${escaped(page)}"></iframe></aside>`,
  ];
}

export function auditHtml(
  summary: Block[],
  exhibits: Exhibits,
  { own, embed }: Record<"own" | "embed", Parts>,
): string {
  const title = summary.find((block) => block.kind === "heading")?.text ?? "Audit";
  const body = [markupOf(summary, exhibits), ...playerOf(exhibits, own, embed)];
  return htmlPage(title, sealedHead(own.styles), body.join("\n"));
}
