// An audit's targets, as a table.
import type { PaneAudit, TargetReport } from "../../engine/types.js";
import { errorOf, metres, point, seconds } from "../../ui/format.js";
import { clipped, type Block, type Span } from "./blocks.js";
import { paneTitle } from "./causes.js";

const share = (effort: number): string => `${Math.round(100 * effort)}%`;

/** Each kind once, since a long way has hundreds. */
function movesOf({ moves }: TargetReport): string {
  const counted = [...new Set(moves)].map((move) => {
    const count = moves.filter((other) => other === move).length;
    return count > 1 && move !== "walk" ? `${move} ×${count}` : move;
  });
  return counted.join(", ");
}

function hardestOf({ hardest, tolerance, fatal }: TargetReport): string {
  const height = (rise: number): string =>
    Math.abs(rise) < 0.05 ? "" : `, ${metres(Math.abs(rise))} ${rise > 0 ? "up" : "down"}`;
  const parts = [
    hardest && `${share(hardest.effort)}: ${hardest.move}, ${metres(hardest.gap)} across${height(hardest.rise)}`,
    tolerance != null && `tight: ${errorOf(tolerance)}`,
    fatal && "fatal: he dies for it",
  ];
  return parts.filter(Boolean).join("; ");
}

function timeOf({ time, status, undecided }: TargetReport): string {
  if (undecided) return "undecided";
  return time == null ? status : seconds(time);
}

function inBrief(target: TargetReport): string {
  const { hardest, tolerance, fatal } = target;
  const parts = [timeOf(target), hardest && share(hardest.effort), tolerance != null && "tight", fatal && "fatal"];
  return parts.filter(Boolean).join(", ");
}

function ofOnePane({ pane, targets }: PaneAudit): Block {
  const rows = targets.map((target) => [
    { text: clipped(target.name) || target.id, id: target.id, pane },
    point(target.at),
    timeOf(target),
    movesOf(target),
    hardestOf(target),
  ]);
  return { kind: "table", of: "target", head: ["target", "at", "time", "moves", "hardest jump"], rows };
}

/** A pane may have targets of its own, so a row is a name at a place. */
function sideBySide(panes: PaneAudit[]): Block {
  const rows = new Map<string, Span[]>();
  for (const [column, { pane, targets }] of panes.entries()) {
    for (const target of targets) {
      const key = JSON.stringify([target.name, target.at, target.radius]);
      const row = rows.get(key) ?? [clipped(target.name), point(target.at), ...panes.map(() => "-")];
      rows.set(key, row.with(2 + column, { text: inBrief(target), id: target.id, pane }));
    }
  }
  return { kind: "table", of: "target", head: ["target", "at", ...panes.map(paneTitle)], rows: [...rows.values()] };
}

export function targetBlocks(panes: PaneAudit[]): Block[] {
  const targets = panes.flatMap((pane) => pane.targets);
  if (targets.length === 0) return [];
  const key = "A percentage is how much of the body's range or height the hardest jump takes.";
  return [
    { kind: "heading", rank: 2, text: "Targets" },
    ...(panes.length > 1 ? [sideBySide(panes)] : panes.map(ofOnePane)),
    ...(targets.some(({ hardest }) => hardest) ? [{ kind: "paragraph", text: key } as const] : []),
  ];
}
