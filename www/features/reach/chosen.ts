// The place in the list that is being looked at.
import { computed, signal } from "@preact/signals";
import type { Drawing, Place } from "../../engine/types.js";
import { update } from "../../reactive/update.js";
import { clearAnswers } from "../../shell/answers/pointing.js";
import { findingsOnShow } from "../../shell/answers/why.js";
import { ask } from "../../shell/asking.js";
import { display, showLayers } from "../../shell/display.js";
import { flyTo, poseAcross } from "../../shell/flying.js";
import { runOnShow } from "../../shell/session.js";
import { onNewWorld } from "../../shell/worlds.js";
import { ROOFS } from "../../stage/style.js";

export const chosen = signal<{ index: number; drawing: Drawing }>();

onNewWorld(() => (chosen.value = undefined));

export async function choose(index: number, place: Place, bodyHeight: number): Promise<void> {
  const { from, to, slice, isCutAway } = place;
  clearAnswers();
  showLayers([ROOFS], isCutAway);
  update(display, { slice: slice ?? undefined, follow: false });
  flyTo(poseAcross(from, to, bodyHeight));
  const drawing = await ask("drawPlace", index);
  chosen.value = drawing && { index, drawing };
}

const originOnShow = computed(() => runOnShow.value?.draft.origin);

// A level opens on the storey that its start is on. A link says for itself how it is to be seen.
originOnShow.subscribe((origin) =>
  queueMicrotask(() => {
    const slice = display.value.slice ?? findingsOnShow.value?.slice ?? undefined;
    if (origin?.isAddress === false) update(display, { slice });
  }),
);
