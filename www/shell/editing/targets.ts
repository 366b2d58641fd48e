// Keeps an audit's targets in step with what names them: the `after` of others, and findings that are accepted.
import type { Accepted, AuditTarget } from "../../engine/types.js";
import { distance } from "../../stage/vectors.js";
import { MOST_GATES } from "./limits.js";
import { freeName } from "./names.js";
import { unlessEmpty, type Sheet } from "./sheet.js";
import { AUDIT_PLACES, indexOf, type Thing, type ThingOf } from "./things.js";

type Target = ThingOf<"target">;

const [TARGETS, ACCEPTED] = [AUDIT_PLACES.target, ["audit", "accepted"]];

export const targetsIn = (sheet: Sheet): AuditTarget[] => sheet.list(TARGETS) as AuditTarget[];
const othersOf = ({ things }: Sheet, target: Thing): Target[] =>
  things.filter((thing) => thing.kind === "target").filter((other) => other !== target);

/** The target that it comes after. */
export const gateOf = (sheet: Sheet, target: Target): Target | undefined =>
  othersOf(sheet, target).find(({ value }) => value.name === target.value.after);

export const followersOf = (sheet: Sheet, target: Target): Target[] =>
  othersOf(sheet, target).filter(({ value }) => value.after === target.value.name);

/** What it may come after: none that must itself wait for it, and no more gates than an audit can have. */
export function gatesFor(sheet: Sheet, target: Target): Target[] {
  const [others, later] = [othersOf(sheet, target), new Set([target])];
  const waiting = others.filter(({ value }) => value.after);
  for (const gate of later) for (const other of waiting) if (other.value.after === gate.value.name) later.add(other);
  const gates = new Set(waiting.map(({ value }) => value.after));
  return others.filter((other) => !later.has(other) && (gates.size < MOST_GATES || gates.has(other.value.name)));
}

/** Gives a target a name, or with none, deletes it. What named it follows. */
function replacing(sheet: Sheet, thing: Target, name?: string): Sheet {
  const { value: old } = thing;
  // An imported level may have many of one name, and a finding is then about the nearest.
  const namesakes = othersOf(sheet, thing).filter(({ value }) => value.name === old.name);
  const isAbout = ({ target, at }: Accepted): boolean =>
    target === old.name && namesakes.every(({ value }) => distance(value.at, at) >= distance(old.at, at));
  const targets = targetsIn(sheet)
    .toSpliced(indexOf(thing), 1, ...(name === undefined ? [] : [{ ...old, name }]))
    .map((other) => (other.after === old.name && namesakes.length === 0 ? { ...other, after: name } : other));
  const accepted = sheet.list(ACCEPTED) as Accepted[];
  if (!accepted.some(isAbout)) return sheet.with(TARGETS, unlessEmpty(targets));
  const kept = accepted.flatMap((one) => (!isAbout(one) ? one : name === undefined ? [] : { ...one, target: name }));
  return sheet.pairing(TARGETS, ACCEPTED).with(TARGETS, unlessEmpty(targets)).with(ACCEPTED, unlessEmpty(kept));
}

export const withoutTarget = (sheet: Sheet, thing: Target): Sheet => replacing(sheet, thing);

const nameFor = (sheet: Sheet, thing: Target, wanted: string): string =>
  freeName(targetsIn(sheet).toSpliced(indexOf(thing), 1), wanted);

export const renamingTarget = (sheet: Sheet, thing: Target, wanted: string): Sheet =>
  replacing(sheet, thing, nameFor(sheet, thing, wanted));

/** A gate that shares its name gets one of its own, since `after` must name just one. */
export function withGate(sheet: Sheet, thing: Target, gate?: Target): Sheet {
  const name = gate && nameFor(sheet, gate, gate.value.name);
  const named = gate && name !== gate.value.name ? replacing(sheet, gate, name) : sheet;
  return named.with([...thing.path, "after"], name);
}
