// An audit as text for a terminal.
import type { Simulation } from "../library.js";
import { plainOf, type Block } from "../writers/audit/blocks.js";
import { panesOf, paneTitle } from "../writers/audit/causes.js";
import { clearProgress } from "./progress.js";
import { printable, table } from "./text.js";

/** Each call prints the findings that have come since the last, one for each cause. */
export function newsPrinter(simulation: Simulation): () => void {
  const told = new Set<string>();
  return () => {
    const report = simulation.auditReport();
    for (const audit of panesOf(report)) {
      for (const { id, sameAs, message } of audit.findings) {
        if (sameAs || told.has(`${audit.pane} ${id}`)) continue;
        told.add(`${audit.pane} ${id}`);
        clearProgress();
        console.log(printable(`Found ${id}${report.panes?.length ? ` in ${paneTitle(audit)}` : ""}: ${message}`));
      }
    }
  };
}

function linesOf(block: Block): string[] {
  switch (block.kind) {
    case "heading":
      return ["", block.rank < 3 ? `== ${block.text} ==` : `-- ${block.text} --`];
    case "paragraph":
      return [block.text];
    case "list":
      return block.items.flatMap(([first = [], ...rest], index) => {
        const mark = block.isNumbered ? `${String(index + 1).padStart(3)}. ` : "  - ";
        return [mark + plainOf(first), ...rest.map((line) => " ".repeat(mark.length) + plainOf(line))];
      });
    case "table":
      return table([block.head, ...block.rows.map((row) => row.map((cell) => plainOf([cell])))]);
    case "plan":
      return [];
  }
}

export const summaryText = (summary: Block[]): string => summary.flatMap(linesOf).map(printable).join("\n");
