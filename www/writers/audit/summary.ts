// An audit as a designer reads it: the verdict, what a change did, the findings, the targets, and how hard it looked.
import type { AuditChanges, AuditReport, PaneAudit, PaneChanges } from "../../engine/types.js";
import { capitalised, several, whole } from "../../engine/units.js";
import { squareMetres } from "../../ui/format.js";
import { clipped, type Block } from "./blocks.js";
import { causesOf, panesOf, paneTitle } from "./causes.js";
import { changeBlocks } from "./changes.js";
import { acceptedBlocks, findingBlocks } from "./findings.js";
import { targetBlocks } from "./targets.js";

function verdictOf({ findings, targets }: PaneAudit, changes?: PaneChanges): string {
  const [causes, reached] = [causesOf(findings).length, targets.filter(({ status }) => status === "reachable").length];
  const undecided = targets.filter((target) => target.undecided).length;
  const parts = [
    findings.length > 0 ? several(findings.length, "finding") : "no findings",
    causes < findings.length ? ` with ${several(causes, "cause")}` : "",
    changes && findings.length > 0 ? `, ${changes.new.length || "none"} new` : "",
    targets.length > 0 ? `; ${whole(reached)} of ${several(targets.length, "target")} in reach` : "",
    undecided > 0 ? `, and ${whole(undecided)} undecided.` : ".",
  ];
  return capitalised(parts.join(""));
}

function thoroughnessOf({ searched }: PaneAudit): string {
  const { reached, floor, crossings, tightCrossings, starts, outings, ticks, finds } = searched;
  return [
    `A player gets to ${squareMetres(reached)} of the ${squareMetres(floor)} of floor.`,
    `The mover made ${several(crossings, "crossing")}, and ${several(tightCrossings, "tight one")}.`,
    `The explorer made ${several(outings, "outing")} from ${several(starts, "place")} in ${several(ticks, "tick")},`,
    `and found ${finds > 0 ? several(finds, "place") : "nothing"} that the links had missed.`,
  ].join(" ");
}

const problemBlocks = ({ problems }: PaneAudit): Block[] =>
  problems.map(({ path, message }) => ({ kind: "paragraph", text: path ? `${path}: ${message}` : message }));

export function summaryOf(report: AuditReport, title?: string | null, changes?: AuditChanges): Block[] {
  const panes = panesOf(report);
  const changesOf = ({ pane }: PaneAudit) => changes?.panes.find((own) => own.pane === pane);
  const paragraphs = (textOf: (pane: PaneAudit) => string): Block[] =>
    panes.map((pane) => ({
      kind: "paragraph",
      text: panes.length > 1 ? `For ${paneTitle(pane)}: ${textOf(pane)}` : textOf(pane),
    }));
  const section = (text: string, blocksOf: (pane: PaneAudit) => Block[]): Block[] => [
    { kind: "heading", rank: 2, text },
    ...panes.flatMap((pane): Block[] =>
      panes.length > 1 ? [{ kind: "heading", rank: 3, text: paneTitle(pane) }, ...blocksOf(pane)] : blocksOf(pane),
    ),
  ];
  const changed = (pane: PaneAudit): Block[] => {
    const own = changesOf(pane);
    return own ? changeBlocks(pane, own) : [];
  };
  return [
    { kind: "heading", rank: 1, text: title ? `Audit: ${clipped(title)}` : "Audit" },
    ...paragraphs((pane) => verdictOf(pane, changesOf(pane))),
    ...(panes.some(({ problems }) => problems.length > 0) ? section("Problems", problemBlocks) : []),
    ...(changes ? section("Since the baseline", changed) : []),
    ...section("Findings", (pane) => [
      ...findingBlocks(pane, changesOf(pane)?.new),
      ...acceptedBlocks(pane),
      { kind: "plan", of: pane },
    ]),
    ...targetBlocks(panes),
    { kind: "heading", rank: 2, text: "How hard it looked" },
    ...paragraphs(thoroughnessOf),
  ];
}
