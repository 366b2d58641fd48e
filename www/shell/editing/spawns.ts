// An audit's spawns may come from the level's file. Those are drawn, but are not things to edit.
import { paneScenarios } from "../../engine/patch.js";
import type { Vector } from "../../engine/types.js";
import { audited } from "../audit/state.js";
import type { Sheet } from "./sheet.js";

/** The scenario's own and then the file's, as they were last audited. */
export const auditedSpawns = ({ pane }: Sheet): Vector[] =>
  audited.value?.panes.find((audit) => audit.pane === pane)?.spawns ?? [];

export function hasFileSpawns(sheet: Sheet): boolean {
  const own = audited.value && paneScenarios(audited.value.draft.scenario)[sheet.pane]?.audit?.spawns;
  return Boolean(sheet.seen.audit) && auditedSpawns(sheet).length > (own?.length ?? 0);
}
