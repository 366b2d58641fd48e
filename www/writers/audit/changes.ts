// What a change has done to a pane's audit, in words.
import type { PaneAudit, PaneChanges, TargetChange } from "../../engine/types.js";
import { point, seconds } from "../../ui/format.js";
import { clipped, type Block, type Line } from "./blocks.js";

const named = ({ name, at }: TargetChange): string => `"${clipped(name)}" at ${point(at)}`;

function retiming(target: TargetChange): string {
  const [before, after] = [target.before ?? 0, target.after ?? 0];
  return `${after > before ? "Slower" : "Quicker"}: ${named(target)}, from ${seconds(before)} to ${seconds(after)}.`;
}

export function changeBlocks({ pane, findings }: PaneAudit, changes: PaneChanges): Block[] {
  const fresh = findings.filter(({ id }) => changes.new.includes(id));
  const lines: Line[] = [
    ...fresh.map(({ id, message }) => ["New (", { text: id, id, pane }, `): ${message}`]),
    ...changes.lost.map((target) => [`Lost: ${named(target)}, which took ${seconds(target.before ?? 0)}.`]),
    ...changes.mended.map(({ kind, message }) => [`Mended (${kind}): ${clipped(message, 400)}`]),
    ...changes.gained.map((target) => [`Gained: ${named(target)}, in ${seconds(target.after ?? 0)}.`]),
    ...changes.retimed.map((target) => [retiming(target)]),
  ];
  if (lines.length === 0) return [{ kind: "paragraph", text: "Nothing has changed." }];
  return [{ kind: "list", of: "change", items: lines.map((line) => [line]) }];
}
