// Keeps props and switches in step, since the engine refuses either without the other.
import type { PropSettings, SwitchSettings, Vector } from "../../engine/types.js";
import { distance, plus, raised, yawed } from "../../stage/vectors.js";
import { sizeOf } from "../../stage/world.js";
import { runOnShow } from "../session.js";
import { freeName, freshName } from "./names.js";
import { NEARED, switchOf, withWhen } from "./props.js";
import { rounded } from "./rounding.js";
import { unlessEmpty, type Sheet } from "./sheet.js";
import { pointOf } from "./solids.js";
import { Surfaces } from "./surfaces.js";
import { indexOf, placeOf, type Shape, type Thing, type ThingOf } from "./things.js";

const PROPS = ["level", "props"];
const SWITCHES = ["level", "switches"];
/** Metres: how far a new switch is above the floor, and from its prop. */
const [HAND_HIGH, ASIDE] = [1, 3];

const propsIn = (sheet: Sheet): PropSettings[] => sheet.list(PROPS) as PropSettings[];
export const switchesIn = (sheet: Sheet): SwitchSettings[] => sheet.list(SWITCHES) as SwitchSettings[];

/** A switch's props, or a prop's switch. */
export function wiredTo({ things }: Sheet, shape: Shape): Thing[] {
  const nameOf = ({ kind, value }: Shape): string | undefined =>
    kind === "prop" ? switchOf(value) : kind === "switch" ? value.name : undefined;
  const name = nameOf(shape);
  return name === undefined ? [] : things.filter((other) => other.kind !== shape.kind && nameOf(other) === name);
}

/** Writes both lists, less the switches that no prop names. */
function rewired(sheet: Sheet, props: PropSettings[], switches = switchesIn(sheet)): Sheet {
  const names = (list: PropSettings[]): string =>
    JSON.stringify([...new Set(list.flatMap((prop) => switchOf(prop) ?? []))].sort());
  if (names(props) === names(propsIn(sheet))) return sheet.with(PROPS, unlessEmpty(props));
  const named = switches.filter(({ name }) => props.some((prop) => switchOf(prop) === name));
  return sheet.pairing(PROPS, SWITCHES).with(PROPS, unlessEmpty(props)).with(SWITCHES, unlessEmpty(named));
}

/** Replaces a prop, or with none, deletes it. */
export const withProp = (sheet: Sheet, thing: Thing, ...prop: [] | [PropSettings]): Sheet =>
  rewired(sheet, propsIn(sheet).toSpliced(indexOf(thing), 1, ...prop));

export function withoutSwitch(sheet: Sheet, { name }: SwitchSettings): Sheet {
  return rewired(
    sheet,
    propsIn(sheet).map((prop) => (switchOf(prop) === name ? withWhen(prop, NEARED) : prop)),
  );
}

export function renamingSwitch(sheet: Sheet, thing: ThingOf<"switch">, wanted: string): Sheet {
  const name = freeName(switchesIn(sheet).toSpliced(indexOf(thing), 1), wanted);
  return rewired(
    sheet,
    propsIn(sheet).map((prop) => (switchOf(prop) === thing.value.name ? { ...prop, when: { switch: name } } : prop)),
    switchesIn(sheet).with(indexOf(thing), { ...thing.value, name }),
  );
}

export const switchOn = (sheet: Sheet, floor: Vector): SwitchSettings => ({
  name: freshName(switchesIn(sheet)),
  at: rounded(raised(floor, HAND_HIGH)),
});

/** A prop has one switch and a switch needs a prop, so a copy comes with props of its own. It is the last. */
export function withCopiedSwitch(sheet: Sheet, copy: SwitchSettings, copies: PropSettings[]): Sheet {
  const name = freeName(switchesIn(sheet), copy.name);
  const props = copies.map((prop) => ({ ...prop, when: { switch: name } }));
  return rewired(sheet, [...propsIn(sheet), ...props], [...switchesIn(sheet), { ...copy, name }]);
}

/** Before one of its broad faces, where there is floor, and on the side of the start, so that a door can be opened. */
function floorBeside(sheet: Sheet, prop: PropSettings): Vector {
  const [[width, , depth], foot, run] = [sizeOf(prop), pointOf(prop, [0, -1, 0]), runOnShow.value];
  const across = yawed(width <= depth ? [1, 0, 0] : [0, 0, 1], prop.yaw ?? 0);
  const start = sheet.things.find(({ kind }) => kind === "start" || kind === "end" || kind === "spawn");
  const away = (spot: Vector): number => distance(spot, start ? placeOf(start) : foot);
  const reach = Math.min(width, depth) / 2 + ASIDE;
  const spots = [-reach, reach].map((by) => plus(foot, across, by)).sort((a, b) => away(a) - away(b));
  const floorAt = (spot: Vector): Vector | undefined =>
    run && new Surfaces(sheet, run).floorUnder(raised(spot, HAND_HIGH), ASIDE);
  return spots.map(floorAt).find((floor) => floor) ?? spots[0] ?? foot;
}

/** The new switch is the last. */
export function withNewSwitch(
  sheet: Sheet,
  thing: Pick<ThingOf<"prop">, "path" | "value">,
  added = switchOn(sheet, floorBeside(sheet, thing.value)),
): Sheet {
  const props = propsIn(sheet).with(indexOf(thing), withWhen(thing.value, { switch: added.name }));
  return rewired(sheet, props, [...switchesIn(sheet), added]);
}
