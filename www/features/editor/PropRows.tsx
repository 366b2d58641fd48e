// The fields of a prop and of a switch. Only those that bear on it as it is set are shown.
import type { JSX } from "preact";
import { DEFAULT_PROP } from "../../../build/types/scenario.js";
import { valueAt } from "../../engine/patch.js";
import type { PropSettings, When } from "../../engine/types.js";
import { bench, changeSelected, commit } from "../../shell/editing/bench.js";
import {
  applies,
  cueOf,
  NEARED,
  offsetsOf,
  switchOf,
  withLoop,
  withOnePointMore,
  withTurn,
  withWhen,
  type Cue,
} from "../../shell/editing/props.js";
import { rounded } from "../../shell/editing/rounding.js";
import { pointOf } from "../../shell/editing/solids.js";
import { keyOf, radiusOf } from "../../shell/editing/things.js";
import { renamingSwitch, switchesIn, wiredTo, withNewSwitch, withProp } from "../../shell/editing/wiring.js";
import { SWITCH, typed } from "../../shell/settings/controls.js";
import { Button } from "../../ui/Button.js";
import { ChoiceField } from "../../ui/ChoiceField.js";
import type { Control } from "../../ui/control.js";
import { Coordinates, METRES, NameRow, pointRow, row, Wired, type RowsProps } from "./rows.js";

const SECONDS = typed("s");
const NEW_SWITCH = "new switch";
const CUES: Record<Exclude<Cue, "switch">, [When, label: string]> = {
  always: ["always", "Always"],
  ridden: ["ridden", "When ridden"],
  near: [NEARED, "When neared"],
  crumbles: [{ crumbles: 1 }, "Never: it crumbles"],
};

function CueRows({ sheet, thing }: RowsProps<"prop">): JSX.Element {
  const [prop, cue] = [thing.value, cueOf(thing.value)];
  const choices: [When | typeof NEW_SWITCH, string][] = [
    ...Object.values(CUES),
    ...switchesIn(sheet).map(({ name }): [When, string] => [{ switch: name }, `By switch ${name}`]),
    [NEW_SWITCH, "By a new switch"],
  ];
  const choose = (when: When | typeof NEW_SWITCH): void =>
    commit(when === NEW_SWITCH ? withNewSwitch(sheet, thing) : withProp(sheet, thing, withWhen(prop, when)));
  const amount = (label: string, control: Control): JSX.Element =>
    row(label, (chosen) => ({ when: { [cue]: chosen } }), control, valueAt(prop.when, [cue]));
  const value = cue === "switch" ? { switch: switchOf(prop) ?? "" } : CUES[cue][0];
  return (
    <>
      <ChoiceField label="Moves" choices={choices} value={value} onChange={choose} />
      <Wired label="Set off by" things={wiredTo(sheet, thing)} />
      {cue === "near" && amount("Within", METRES)}
      {cue === "crumbles" && amount("Crumbles after", SECONDS)}
    </>
  );
}

function PathRows({ sheet, thing }: RowsProps<"prop">): JSX.Element {
  const [prop, offsets] = [thing.value, offsetsOf(thing.value)];
  const addPoint = (): void => changeSelected(() => withOnePointMore(prop), thing);
  return (
    <>
      {offsets.map((offset, index) => {
        const [path, label] = [[...thing.path, "path", index], `Point ${index + 1}`];
        return (
          <div key={index} class="point" aria-current={keyOf(path) === keyOf(bench.value.selected)}>
            <Coordinates
              label={label}
              unit=""
              point={offset}
              change={(to) => ({ ...prop, path: offsets.with(index, to) })}
            />
            <Button icon="close" label={`Remove point ${index + 1}`} onClick={() => commit(sheet.removing(path))} />
          </div>
        );
      })}
      <Button label={offsets.length > 0 ? "Add a point to the path" : "Give it a path"} onClick={addPoint} />
    </>
  );
}

function TurnRows({ prop }: { prop: PropSettings }): JSX.Element {
  const hinged = (isOn: unknown): object => ({ pivot: isOn ? rounded(pointOf(prop, [-1, 1, -1])) : undefined });
  return (
    <>
      {row("Turns by", (turn) => withTurn(prop, Number(turn)), typed("°"), prop.turn ?? 0)}
      {Boolean(prop.turn) && (
        <>
          {row("Turn speed", "turnSpeed", typed("°/s"), prop.turnSpeed ?? DEFAULT_PROP.turnSpeed)}
          {row("Hinged", hinged, SWITCH, Boolean(prop.pivot))}
          {pointRow("Pivot", prop, "pivot")}
        </>
      )}
    </>
  );
}

export function PropRows({ sheet, thing }: RowsProps<"prop">): JSX.Element {
  const prop = thing.value;
  const hasPath = offsetsOf(prop).length > 0;
  const times = (key: keyof PropSettings): boolean => (hasPath || Boolean(prop.turn)) && applies(prop, key);
  const tick = (label: string, key: "ease" | "hazard" | "mesh"): JSX.Element =>
    row(label, (isOn) => ({ [key]: isOn || undefined }), SWITCH, prop[key]);
  return (
    <>
      <CueRows sheet={sheet} thing={thing} />
      {applies(prop, "path") && <PathRows sheet={sheet} thing={thing} />}
      {hasPath && row("Speed", "speed", typed("m/s"), prop.speed ?? DEFAULT_PROP.speed)}
      {applies(prop, "turn") && <TurnRows prop={prop} />}
      {times("wait") && row("Wait", "wait", SECONDS, prop.wait ?? 0)}
      {cueOf(prop) === "crumbles" && row("Back after", "wait", typed("s", "never"), prop.wait || undefined)}
      {times("phase") && row("Phase", "phase", SECONDS, prop.phase ?? 0)}
      {times("loop") && row("Loops", (isOn) => withLoop(prop, isOn === true), SWITCH, prop.loop)}
      {times("ease") && tick("Eases", "ease")}
      {applies(prop, "hazard") && tick("Kills on touch", "hazard")}
      {(sheet.seen.level?.mesh || prop.mesh) && tick("Part of the mesh", "mesh")}
      {prop.mesh && <p class="note">What moves is the mesh's faces that lie wholly in this box.</p>}
    </>
  );
}

export function SwitchRows({ sheet, thing }: RowsProps<"switch">): JSX.Element {
  const { value } = thing;
  return (
    <>
      <NameRow name={value.name} renaming={(name) => renamingSwitch(sheet, thing, name)} />
      <Wired label="Sets off" things={wiredTo(sheet, thing)} />
      {pointRow("Position", value, "at")}
      {row("Switch radius", "radius", METRES, radiusOf(thing))}
      {row("Stays thrown", "duration", typed("s", "for good"), value.duration || undefined)}
      {row("Starts thrown", (isOn) => ({ thrown: isOn || undefined }), SWITCH, value.thrown)}
    </>
  );
}
