// The fields of an audit's spawns, targets and bounds. A number that is out of range is brought within it.
import type { JSX } from "preact";
import type { Region, Vector } from "../../engine/types.js";
import { commit } from "../../shell/editing/bench.js";
import { allowedPoint, allowedRadius, allowedRegion } from "../../shell/editing/limits.js";
import { shifted, tidy } from "../../shell/editing/rounding.js";
import { indexOf, radiusOf } from "../../shell/editing/things.js";
import { followersOf, gateOf, gatesFor, renamingTarget, withGate } from "../../shell/editing/targets.js";
import { SWITCH } from "../../shell/settings/controls.js";
import { sizeOf } from "../../stage/world.js";
import { ChoiceField } from "../../ui/ChoiceField.js";
import { choice } from "../../ui/control.js";
import { Coordinates, METRES, NameRow, row, Wired, type RowsProps } from "./rows.js";

const EXPECTED = choice(["reachable", "Reachable"], ["unreachable", "Unreachable"]);
const NO_GATE = -1;

function GateRow({ sheet, thing }: RowsProps<"target">): JSX.Element {
  const gate = gateOf(sheet, thing);
  const offered = new Set([...gatesFor(sheet, thing), ...(gate ? [gate] : [])]);
  const gates = new Map([...offered].map((other) => [indexOf(other), other]));
  return (
    <ChoiceField
      label="Only after"
      choices={[[NO_GATE, "Any time"], ...[...gates].map(([index, { name }]): [number, string] => [index, name])]}
      value={gate ? indexOf(gate) : NO_GATE}
      onChange={(index) => commit(withGate(sheet, thing, gates.get(index)))}
    />
  );
}

function TargetRows({ sheet, thing }: RowsProps<"target">): JSX.Element {
  const { value } = thing;
  const expecting = (chosen: unknown): object => ({ expect: chosen === "reachable" ? undefined : chosen });
  return (
    <>
      <NameRow name={value.name} renaming={(name) => renamingTarget(sheet, thing, name)} />
      <Coordinates label="Position" point={value.at} change={(to) => ({ ...value, at: allowedPoint(to) })} />
      {row("Target radius", (radius) => ({ radius: allowedRadius(Number(radius)) }), METRES, radiusOf(thing))}
      {row("Should be", expecting, EXPECTED, value.expect ?? "reachable")}
      <GateRow sheet={sheet} thing={thing} />
      <Wired label="Comes before" things={followersOf(sheet, thing)} />
      {row("Is an exit", (isOn) => ({ exit: isOn || undefined }), SWITCH, value.exit)}
      {value.exit && <p class="note">A place from which a player can get to an exit is no trap.</p>}
    </>
  );
}

function BoundsRows({ bounds }: { bounds: Region }): JSX.Element {
  const size = sizeOf(bounds).map(tidy) as Vector;
  const region = (min: Vector, across: Vector): Region => allowedRegion({ min, max: shifted(min, across) });
  return (
    <>
      <Coordinates label="Corner" point={bounds.min} change={(to) => region(to, size)} />
      <Coordinates label="Size" point={size} change={(to) => region(bounds.min, to)} />
      <p class="note">To come to rest outside this box is an escape.</p>
    </>
  );
}

export function AuditRows({ sheet, thing }: RowsProps<"spawn" | "target" | "bounds">): JSX.Element {
  if (thing.kind === "target") return <TargetRows sheet={sheet} thing={thing} />;
  if (thing.kind === "bounds") return <BoundsRows bounds={thing.value} />;
  return <Coordinates label="Position" point={thing.value} change={allowedPoint} />;
}
