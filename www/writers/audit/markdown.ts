// An audit's summary as a comment on a pull request.
import { several } from "../../engine/units.js";
import type { Block, Claim, Line, Span } from "./blocks.js";

/** The characters that GitHub takes in a comment, less room to say which links were left out. */
const ROOM = 65_536 - 300;
/** The rows to which lists and tables are cut, in turn. */
const CUTS = [Infinity, 500, 200, 100, 50, 20, 10, 5, 2, 1, 0];

interface Addresses {
  link: (finding: Claim) => string;
  /** The name of a pane's plan, beside the Markdown. */
  plan: (pane: number) => string;
}

/** GitHub finds mentions, issues, emoji and addresses after it has read the escapes, so a word joiner parts those. */
const escaped = (text: string): string =>
  text
    .replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, " ")
    .replace(/[\\`*_[\]<>|~&$#]/g, "\\$&")
    .replace(/[@#:](?=\S)|www(?=\.)|GH(?=-\d)/gi, "$&&#8288;");

const destination = (address: string): string =>
  address.replace(/[\s\p{Cc}()<>\\&]/gu, (mark) => ("()&".includes(mark) ? `\\${mark}` : encodeURIComponent(mark)));

const keyOf = ({ pane, id }: Claim): string => `${pane} ${id}`;

function written(summary: Block[], most: number, links: Map<string, string>, { plan }: Addresses): string {
  const lineOf = (line: Line): string => line.map(spanOf).join("");
  const spanOf = (span: Span): string => {
    if (typeof span === "string") return escaped(span);
    return links.has(keyOf(span)) ? `[${escaped(span.text)}][${keyOf(span)}]` : escaped(span.text);
  };
  const cut = (lines: string[], count: number, of: string): string[] => [
    lines.join("\n"),
    ...(count > most ? [`_Left out to fit a comment: ${several(count - most, `more ${of}`)}._`] : []),
  ];
  const blocks = summary.flatMap((block): string | string[] => {
    switch (block.kind) {
      case "heading":
        return `${"#".repeat(block.rank + 1)} ${escaped(block.text)}`;
      case "paragraph":
        return escaped(block.text);
      case "list": {
        const itemOf = (lines: Line[], index: number): string =>
          `${block.isNumbered ? `${index + 1}.` : "-"} ${lines.map(lineOf).join("<br>")}`;
        return cut(block.items.slice(0, most).map(itemOf), block.items.length, block.of);
      }
      case "table": {
        const rows = [block.head, block.head.map(() => "---"), ...block.rows.slice(0, most)];
        return cut(
          rows.map((row) => `| ${row.map(spanOf).join(" | ")} |`),
          block.rows.length,
          block.of,
        );
      }
      case "plan":
        return `![The plan, with a numbered pin on each finding](${destination(encodeURIComponent(plan(block.of.pane)))})`;
    }
  });
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

/** Lists name findings, and tables targets. Those that stand for a cause come first, in the order that they are read. */
function findingsIn(summary: Block[], most: number): Claim[] {
  const items = summary.flatMap((block) => (block.kind === "list" ? block.items.slice(0, most) : []));
  const spans = [...items.flatMap(([first = []]) => first), ...items.flat(2)];
  return [...new Map(spans.flatMap((span) => (typeof span === "string" ? [] : [[keyOf(span), span]]))).values()];
}

/** Each link holds the whole scenario, so where there is not room for all, the words leave half of it to the first links. */
export function auditMarkdown(summary: Block[], addresses: Addresses): string {
  const attempt = (most: number) => {
    const [findings, links] = [findingsIn(summary, most), new Map<string, string>()];
    // As if every finding had a link, so that the words cannot grow.
    const words = written(summary, most, new Map(findings.map((one) => [keyOf(one), ""])), addresses).length;
    let room = ROOM - words;
    for (const finding of findings) {
      const definition = room > 0 ? `[${keyOf(finding)}]: ${destination(addresses.link(finding))}\n` : "";
      if (!definition || (room -= definition.length) < 0) break;
      links.set(keyOf(finding), definition);
    }
    const unlinked = findings.length - links.size;
    return { links, unlinked, fits: words <= (unlinked > 0 ? ROOM / 2 : ROOM) };
  };
  const most = CUTS.find((rows) => attempt(rows).fits) ?? 0;
  const { links, unlinked } = attempt(most);
  const note = `_Left out to fit a comment: the links of ${several(unlinked, "finding")}, since each holds the whole scenario. \`--html\` writes every replay._\n`;
  const parts = [written(summary, most, links, addresses), unlinked > 0 && note, [...links.values()].join("")];
  return parts.filter(Boolean).join("\n");
}
