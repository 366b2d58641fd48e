// What a file for an engine is made from.
import { DEFAULT_BODY, DEFAULT_PROP, DEFAULT_RADIUS } from "../../build/types/scenario.js";
import { furnished, type Lists } from "../engine/furnished.js";
import { EXTRA_MOVES, valueIn } from "../engine/moves.js";
import { paneScenarios } from "../engine/patch.js";
import { firstBody } from "../engine/places.js";
import type { Body, LevelSettings, LinkExport, NavMeshExport, Scenario, VolumeExport } from "../engine/types.js";

/** With a number for every field, those that follow another too. */
export type WholeBody = Record<keyof Body, number>;

export interface Subject {
  mesh: NavMeshExport;
  links: LinkExport[];
  /** For a format that has its cells. */
  volume?: VolumeExport;
  body: WholeBody;
  /** With what its file adds. */
  level: LevelSettings;
}

/** Which of the links that are otherwise left out to keep. */
export interface Wanted {
  /** Those that lack the usual margin. */
  tight?: boolean;
  /** Those whose start the body cannot get to from any spawn. */
  unreachable?: boolean;
}

export const isWanted = (link: LinkExport, { tight = false, unreachable = false }: Wanted): boolean =>
  (tight || !link.tight) && (unreachable || link.reachable);

function spelledOut(body?: Body): WholeBody {
  const values = EXTRA_MOVES.flatMap((move) => move.values).map((value) => [value.name, valueIn(body, value)] as const);
  return { ...DEFAULT_BODY, ...body, ...Object.fromEntries(values) } as WholeBody;
}

/** A pane's body and level. The scenario has its file's body written out. */
export function settingOf(scenario: Scenario, pane: number, lists?: Lists): Pick<Subject, "body" | "level"> {
  const seen = paneScenarios(scenario)[pane] ?? scenario;
  return { body: spelledOut(firstBody(seen)), level: withLengths(furnished(seen.level, lists)) };
}

/** With the defaults that are lengths written out, since a game knows none of ours. */
const withLengths = (level: LevelSettings): LevelSettings => ({
  ...level,
  pads: level.pads?.map((one) => ({ radius: DEFAULT_RADIUS.pad, ...one })),
  props: level.props?.map((one) => ({ speed: DEFAULT_PROP.speed, ...one })),
  switches: level.switches?.map((one) => ({ radius: DEFAULT_RADIUS.switch, ...one })),
});
