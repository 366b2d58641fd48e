// What is being edited, with which tool, and how a change reaches the run.
import { signal } from "@preact/signals";
import type { Path } from "../../engine/patch.js";
import type { Scenario } from "../../engine/types.js";
import { update } from "../../reactive/update.js";
import { planeBounds, roundStep, sizeOf } from "../../stage/world.js";
import { frameOnShow } from "../playback.js";
import { edit, session } from "../session.js";
import { paneIn } from "../staging.js";
import type { PropTool } from "./ready-props.js";
import { Sheet } from "./sheet.js";
import type { Shape, Thing, Value } from "./things.js";

export type ToolName = Exclude<Shape["kind"], "end" | "prop" | "point"> | PropTool | "runner" | "patroller";

interface Bench {
  /** What the next click places. With none, it selects. */
  tool?: ToolName;
  selected?: Path;
  /** What a click would select or place. */
  hovered?: { shape: Shape; frame: number };
  /** The frame on the stage that was last worked in. */
  frame: number;
  /** Of the grid, in metres. */
  step: number;
  /** The scenario under a drag, which is ahead of the draft. */
  held?: Scenario;
  /** What was to be deleted, but cannot go without its agent or its audit. */
  spared?: Thing;
}

export const bench = signal<Bench>({ frame: 0, step: 0.5 });

/** Nothing while another scenario is on its way to the stage. */
export function currentSheet(frame = bench.value.frame): Sheet | undefined {
  const { draft, run } = session.value;
  if (!draft || draft.origin !== run?.draft.origin) return undefined;
  return new Sheet(bench.value.held ?? draft.scenario, paneIn(frame));
}

export const selectedThing = (): Thing | undefined => currentSheet()?.find(bench.value.selected);

/** The open plane has no unit, and may be a unit square, so its grid follows its size. */
export function gridStep(): number {
  if (currentSheet()?.seen.level) return bench.value.step;
  return roundStep(Math.max(...sizeOf(planeBounds(frameOnShow.value?.panes ?? []))) / 200);
}

export function commit({ scenario }: Pick<Sheet, "scenario">): void {
  const isSame = JSON.stringify(scenario) === JSON.stringify(session.value.draft?.scenario);
  if (!isSame) edit(() => scenario);
}

export function changeSelected(change: (thing: Thing) => Value, thing = selectedThing()): void {
  const sheet = currentSheet();
  if (sheet && thing) commit(sheet.with(thing.path, change(thing)));
}

export const chooseTool = (tool?: ToolName): void => update(bench, { tool, hovered: undefined });
