// An audit's report by pane, and its findings by cause.
import type { AuditReport, Finding, PaneAudit } from "../../engine/types.js";
import { clipped } from "./blocks.js";

export interface Cause {
  /** It stands for the rest. */
  first: Finding;
  others: Finding[];
}

export const panesOf = (report: AuditReport): PaneAudit[] => (report.panes?.length ? report.panes : [report]);

export const paneTitle = ({ name, pane }: PaneAudit): string => clipped(name || `Pane ${pane}`);

/** The worst first. A cause's place here is its number in a list, and on its pin. */
export function causesOf(findings: Finding[]): Cause[] {
  const causes = new Map<string, Cause>();
  for (const finding of findings) {
    const cause = causes.get(finding.sameAs ?? finding.id);
    if (cause) cause.others.push(finding);
    else causes.set(finding.id, { first: finding, others: [] });
  }
  return [...causes.values()];
}
