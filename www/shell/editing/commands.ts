// What the buttons and the keys do to the selection.
import { valueAt, type Path } from "../../engine/patch.js";
import type { Body, PropSettings, SwitchSettings, Vector } from "../../engine/types.js";
import { update } from "../../reactive/update.js";
import { byAxis, plus, yawed } from "../../stage/vectors.js";
import { sizeOf } from "../../stage/world.js";
import { bench, changeSelected, commit, currentSheet, gridStep, selectedThing } from "./bench.js";
import { allowedRadius, hasRoomFor } from "./limits.js";
import { freeName } from "./names.js";
import { rounded, shifted, tidy } from "./rounding.js";
import type { Sheet } from "./sheet.js";
import { boxOf, reshaped } from "./solids.js";
import { hasFileSpawns } from "./spawns.js";
import { targetsIn, withoutTarget } from "./targets.js";
import { indexOf, isBall, isBoxed, isOfAudit, isSolid, moved, radiusOf, type Thing, type Value } from "./things.js";
import { wiredTo, withCopiedSwitch, withoutSwitch, withProp } from "./wiring.js";

/** A step of the grid along a unit vector. */
const stepAlong = (way: Vector): Vector => plus([0, 0, 0], way, gridStep());

export const nudge = (way: Vector): void => changeSelected((thing) => moved(thing, stepAlong(way)));

/** Grows or shrinks a solid or a radius, or moves where a pad or a link leads. */
export function stretch(way: Vector): void {
  const [by, growth] = [stepAlong(way), 0.1 * (way[0] + way[1] - way[2])];
  changeSelected((thing) => {
    if (thing.kind === "pad") return { ...thing.value, launch: shifted(thing.value.launch, by) };
    if (thing.kind === "link") return { ...thing.value, to: shifted(thing.value.to, by) };
    if (isBall(thing)) return { ...thing.value, radius: allowedRadius(Math.max(tidy(radiusOf(thing) + growth), 0.1)) };
    if (!isBoxed(thing)) return thing.value;
    const box = boxOf(thing.value);
    const [own, size] = [yawed(by, -90 * Math.round((box.yaw ?? 0) / 90)), sizeOf(box)];
    const allowed = byAxis((axis) => (size[axis] + own[axis] > 1e-6 ? own[axis] : 0));
    return reshaped(thing.value, box.min, shifted(box.max, allowed));
  });
}

/** A path has two ends, and an audit one box of bounds. */
export function canDuplicate(sheet: Sheet, thing: Thing): boolean {
  if (thing.kind === "end" || thing.kind === "bounds" || !hasRoomFor(sheet, thing.kind)) return false;
  return thing.kind !== "switch" || hasRoomFor(sheet, "prop", wiredTo(sheet, thing).length);
}

/** It goes beside the original. */
function copyOf(sheet: Sheet, thing: Thing): Value {
  const beside = isSolid(thing) ? yawed([sizeOf(boxOf(thing.value))[0], 0, 0], thing.value.yaw ?? 0) : undefined;
  const value = moved(thing, beside ? rounded(beside) : [sheet.seen.level ? 1 : 5 * gridStep(), 0, 0]);
  if (thing.kind === "target") return { ...value, name: freeName(targetsIn(sheet), thing.value.name) };
  // The mesh's faces stay with the original, so the copy is a box.
  return thing.kind === "prop" ? { ...value, mesh: undefined } : value;
}

/** The copy of a course's start is a whole agent. */
function withCopy(sheet: Sheet, thing: Thing): [Sheet, Path] {
  const [value, list] = [copyOf(sheet, thing), thing.path.slice(0, -1)];
  if (thing.kind === "switch") {
    const props = wiredTo(sheet, thing).map((prop) => copyOf(sheet, prop) as PropSettings);
    return [withCopiedSwitch(sheet, value as SwitchSettings, props), [...list, sheet.list(list).length]];
  }
  if (thing.kind !== "start") {
    const path = [...list, indexOf(thing) + 1];
    return [sheet.inserting(path, value), path];
  }
  const { task = [] } = thing;
  const body = task.length > 1 ? (valueAt(sheet.seen, [...task.slice(0, -1), "body"]) as Body) : undefined;
  const settings = { ...(valueAt(sheet.seen, task) as object), start: value, recording: undefined };
  const [next, copy] = sheet.addingAgent({ body, [String(task.at(-1))]: settings });
  return [next, [...copy, "start"]];
}

export function duplicate(): void {
  const [sheet, thing] = [currentSheet(), selectedThing()];
  if (!sheet || !thing || !canDuplicate(sheet, thing)) return;
  const [next, selected] = withCopy(sheet, thing);
  commit(next);
  update(bench, { selected });
}

export const ownerOf = (thing: Thing): "agent" | "audit" | undefined =>
  thing.task ? "agent" : isOfAudit(thing) ? "audit" : undefined;

export function removeOwner(): void {
  const [sheet, thing] = [currentSheet(), selectedThing()];
  if (sheet && thing?.task) commit(sheet.removingAgent(thing.task));
  else if (sheet && thing && isOfAudit(thing)) commit(sheet.removingSection(["audit"]));
  update(bench, { selected: undefined, hovered: undefined });
}

/** What an agent or the audit cannot do without, if the thing is that. */
export function needFor(sheet: Sheet, { kind, path, task = [] }: Thing): string | undefined {
  if (kind === "end") return "A path needs a start and a goal.";
  const isLast = sheet.list(path.slice(0, -1)).length === 1;
  if (kind === "node" && isLast) return "A patrol needs at least one node.";
  if (kind === "spawn" && isLast && !hasFileSpawns(sheet)) return "An audit needs at least one spawn.";
  if (kind !== "start") return undefined;
  if (task.at(-1) === "course") return "A runner needs a start.";
  const isAdrift = task.at(-1) === "fighter" && !valueAt(sheet.seen, [...task, "patrol"]);
  return isAdrift ? "A fighter with no patrol needs a start." : undefined;
}

function without(sheet: Sheet, thing: Thing): Sheet {
  if (thing.kind === "prop") return withProp(sheet, thing);
  if (thing.kind === "switch") return withoutSwitch(sheet, thing.value);
  if (thing.kind === "target") return withoutTarget(sheet, thing);
  return sheet.removing(thing.path, thing.task !== undefined);
}

/** Removes the selection, and a switch that it leaves idle. If its owner would have to go too, that is left for the user to choose. */
export function remove(): void {
  const [sheet, thing] = [currentSheet(), selectedThing()];
  if (!sheet || !thing) return;
  if (needFor(sheet, thing)) return update(bench, { spared: thing });
  commit(without(sheet, thing));
  update(bench, { selected: thing.kind === "point" ? thing.prop.path : undefined, hovered: undefined });
}
