// The kinds of row that the selection's fields are made of.
import type { JSX } from "preact";
import type { Path } from "../../engine/patch.js";
import type { Vector } from "../../engine/types.js";
import { update } from "../../reactive/update.js";
import { bench, changeSelected, commit, selectedThing } from "../../shell/editing/bench.js";
import type { Sheet } from "../../shell/editing/sheet.js";
import { keyOf, wholeOf, type Thing, type ThingOf, type Value } from "../../shell/editing/things.js";
import { Button } from "../../ui/Button.js";
import type { Control } from "../../ui/control.js";
import { Field, NumberInput } from "../../ui/Field.js";

export interface RowsProps<Kind extends Thing["kind"]> {
  sheet: Sheet;
  thing: ThingOf<Kind>;
}

export const METRES: Control = { kind: "number", unit: "m" };

/** With a point of a path selected, the fields are still its prop's. */
function changeWhole(change: (thing: Thing) => Value): void {
  const thing = selectedThing();
  changeSelected(change, thing && wholeOf(thing));
}

interface CoordinatesProps<Point> {
  label: string;
  unit?: string;
  point: Point;
  change: (point: Point) => Value;
}

export function Coordinates<Point extends number[]>(props: CoordinatesProps<Point>): JSX.Element {
  const { label, unit = "m", point, change } = props;
  return (
    <div class="field coordinates">
      <span>
        {label} {point.length > 2 && <small>{unit}</small>}
      </span>
      {point.map((value, axis) => (
        <span key={axis} data-axis={"xyz"[axis]}>
          <NumberInput
            label={`${label} ${"xyz"[axis]}`}
            value={value}
            isRefused={false}
            onChange={(typed) => changeWhole(() => change(point.with(axis, Number(typed)) as Point))}
          />
        </span>
      ))}
    </div>
  );
}

/** A row for the selection's own fields. A choice that sets several gives them by a function. */
export function row(
  label: string,
  key: string | ((chosen: unknown) => object),
  control: Control,
  value: unknown,
): JSX.Element {
  const onChange = (chosen: unknown): void =>
    changeWhole((thing) => ({ ...thing.value, ...(typeof key === "string" ? { [key]: chosen } : key(chosen)) }));
  return <Field label={label} control={control} value={value} isRefused={false} onChange={onChange} />;
}

/** A row for one of its points, if it has that. */
export function pointRow<Given extends Exclude<Value, number[]>>(
  label: string,
  value: Given,
  key: keyof Given,
): JSX.Element | undefined {
  const point = value[key] as Vector | null | undefined;
  const unit = key === "launch" ? "m/s" : "m";
  return point ? (
    <Coordinates label={label} unit={unit} point={point} change={(to) => ({ ...value, [key]: to })} />
  ) : undefined;
}

/** For a name that others refer to, which cannot be left blank. */
export function NameRow({ name, renaming }: { name: string; renaming: (name: string) => Sheet }): JSX.Element {
  const rename = (typed: unknown): void => void (typeof typed === "string" && commit(renaming(typed)));
  return <Field label="Name" control={{ kind: "text", blank: "" }} value={name} isRefused={false} onChange={rename} />;
}

const select = (selected: Path): void => update(bench, { selected, tool: undefined });

/** What is at the other end of its wires, each a press away. */
export function Wired({ label, things }: { label: string; things: Thing[] }): JSX.Element | null {
  if (things.length === 0) return null;
  return (
    <div class="field wired" role="group" aria-label={label}>
      <span>{label}</span>
      {things.map(({ name, path }) => (
        <Button key={keyOf(path)} label={name} onClick={() => select(path)} />
      ))}
    </div>
  );
}
