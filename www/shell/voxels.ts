// The plane through the voxels, or the 3D navmesh, of each pane on show that has them.
import { computed, signal } from "@preact/signals";
import { middleSlice, sliceDrawnBy, slicedIn } from "../engine/slices.js";
import type { Drawing, PaneReport, VoxelSlice } from "../engine/types.js";
import { pump } from "../reactive/pump.js";
import { CELLS, PORTALS, VOXELS } from "../stage/air-style.js";
import { clamp } from "../stage/picture.js";
import { ask } from "./asking.js";
import { display, focusAmong, showLayers } from "./display.js";
import { changesOnShow, frameOnShow } from "./playback.js";
import { runOnShow, type Origin } from "./session.js";

const UP = 1;

/** What was chosen for one opening of a scenario. Each axis keeps its own place. */
interface Choice {
  origin?: Origin;
  axis: number;
  places: Partial<Record<number, number>>;
  dense: boolean;
}

const chosen = signal<Choice>();

/** By pane. One that was asked for and is `undefined` was too large to draw. */
export const voxelDrawings = signal<ReadonlyMap<number, Drawing | undefined>>(new Map());

interface Sliced {
  pane: number;
  report: PaneReport;
  space: NonNullable<ReturnType<typeof slicedIn>>;
  /** The legend's entries for it. */
  layers: string[];
}

export function slicedOnShow(): Sliced[] {
  const panes = frameOnShow.value?.panes ?? [];
  return panes.flatMap(({ report }, pane) => {
    const [space, layers] = [slicedIn(report), report.voxels ? [VOXELS] : [CELLS, PORTALS]];
    return space && (!display.value.ghosts || pane === focusAmong(panes)) ? { pane, report, space, layers } : [];
  });
}

export const isSliceOn = ({ layers }: Sliced): boolean => layers.some((layer) => !display.value.hidden.has(layer));

export const showSlices = (isOn: boolean): void =>
  showLayers(
    slicedOnShow().flatMap(({ layers }) => layers),
    isOn,
  );

function currentChoice(): Choice {
  const [choice, origin] = [chosen.value, runOnShow.value?.draft.origin];
  return choice && choice.origin === origin ? choice : { origin, axis: UP, places: {}, dense: false };
}

/** The plan would see an upright plane edge on, so there it is always level. */
export function sliceOf({ space }: Sliced): VoxelSlice {
  const { axis: chosen, places, dense } = currentChoice();
  const axis = display.value.mode === "plan" ? UP : chosen;
  const at = clamp(places[axis] ?? middleSlice(space, axis), space.min[axis] ?? 0, space.max[axis] ?? 0);
  return { axis, at, dense };
}

/** Any change also switches the layer on. */
export function changeSlice({ axis, at, dense }: Partial<VoxelSlice>): void {
  const now = currentChoice();
  const places = axis === undefined || at === undefined ? now.places : { ...now.places, [axis]: at };
  chosen.value = { ...now, axis: axis ?? now.axis, places, dense: dense ?? now.dense };
  if (!slicedOnShow().some(isSliceOn)) showSlices(true);
}

/** Every pane is cut where the first is. */
const wanted = () =>
  slicedOnShow().flatMap((one, _, [first = one]) =>
    isSliceOn(one) ? { pane: one.pane, question: sliceDrawnBy(one.report, sliceOf(first)) } : [],
  );

computed(() => JSON.stringify([runOnShow.value?.revision, changesOnShow(), wanted()])).subscribe(
  pump(async () => {
    const drawings = new Map<number, Drawing | undefined>();
    for (const { pane, question } of wanted()) drawings.set(pane, await ask(...question, pane));
    voxelDrawings.value = drawings;
  }),
);
