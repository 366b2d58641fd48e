// Previews, applies and takes back the changes that the engine offers.
import { signal } from "@preact/signals";
import { overrides, written, type Path } from "../../engine/patch.js";
import type { Drawing, Fix, LevelFix, Scenario } from "../../engine/types.js";
import { layerOf } from "../../stage/buffers.js";
import { edit, onNewRun, session } from "../session.js";

export const preview = signal<{ pane: number; drawing: Drawing }>();

/** By the scenario that each fix made, so that any other edit ends the offer to undo it. */
const applied = new WeakMap<Scenario, { before: Scenario; message: string }>();

export const clearPreview = (): void => void (preview.value = undefined);

onNewRun(clearPreview);

export function previewRoute(pane: number, { route }: LevelFix): void {
  const lines = route.slice(1).flatMap((to, index) => [...(route[index] ?? to), ...to]);
  preview.value = { pane, drawing: { "fix.route": layerOf({ lines }) } };
}

/** Among several panes a fix is for the one that it was found in, but the bodies of an audit keep to one level. */
function patchFor({ panes, audit }: Scenario, pane: number, path: Path): number | undefined {
  const isShared = audit && path[0] !== "body" && !overrides(panes?.[pane]?.patch, path);
  return panes?.length && !isShared ? pane : undefined;
}

/** The run starts again, to show the way open. */
export function applyFix(pane: number, { edits, message }: Fix | LevelFix): void {
  edit((before) => {
    const after = edits.reduce(
      (next, { path, value }) => written(next, path, value, patchFor(before, pane, path)),
      before,
    );
    applied.set(after, { before, message });
    return after;
  }, true);
}

/** The message of the fix that made the scenario what it is. */
export const lastFix = (scenario: Scenario): string | undefined => applied.get(scenario)?.message;

export function undoFix(): void {
  const { draft } = session.value;
  const before = draft && applied.get(draft.scenario)?.before;
  if (before) edit(() => before);
}
