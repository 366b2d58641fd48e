// Writes down which findings are intended. Among several bodies, each has its own list.
import { paneScenarios, written } from "../../engine/patch.js";
import type { Accepted, Finding } from "../../engine/types.js";
import type { Group } from "../../shell/audit/items.js";
import { audited } from "../../shell/audit/state.js";
import { edit } from "../../shell/session.js";

function rewrite(pane: number, change: (accepted: Accepted[]) => Accepted[]): void {
  edit((scenario) => {
    const accepted = change(paneScenarios(scenario)[pane]?.audit?.accepted ?? []);
    const patched = scenario.panes?.length ? pane : undefined;
    return written(scenario, ["audit", "accepted"], accepted.length > 0 ? accepted : undefined, patched);
  });
}

export const accept = (group: Group, pane: number, note: string): void =>
  rewrite(pane, (accepted) => [
    ...accepted,
    ...group.map(({ kind, target, at }) => ({ kind, target, at, note: note || undefined })),
  ]);

/** What the level's file accepts is numbered after the scenario's own list, and cannot be taken back here. */
export function isAcceptedByFile({ acceptedBy }: Finding, pane: number): boolean {
  const own = audited.value && paneScenarios(audited.value.draft.scenario)[pane]?.audit?.accepted;
  return acceptedBy != null && acceptedBy >= (own?.length ?? 0);
}

export const unaccept = (group: Group, pane: number): void =>
  rewrite(pane, (accepted) => accepted.filter((_, index) => !group.some(({ acceptedBy }) => acceptedBy === index)));
