// A pane's links as JSON that explains itself. docs/sharing.md is its reference.
import { DEFAULT_BODY } from "../../build/types/scenario.js";
import { furnished, type Lists } from "../engine/furnished.js";
import { EXTRA_MOVES, valueIn } from "../engine/moves.js";
import { paneScenarios } from "../engine/patch.js";
import { firstBody } from "../engine/places.js";
import type { Body, LevelSettings, LinkExport, NavMeshExport, Scenario } from "../engine/types.js";

/** Raised when a field is removed or changes its meaning. */
const VERSION = 1;

const VOLUMES = ["ladders", "water", "hazards", "areas", "triggers"] as const;

/** Those lists that are not empty, as the level has them. */
export const volumesIn = (level?: LevelSettings | null): Partial<LevelSettings> =>
  Object.fromEntries(VOLUMES.flatMap((list) => (level?.[list]?.length ? [[list, level[list]]] : [])));

/** With a number for every field, those that follow another too. */
function spelledOut(body?: Body): Body {
  const values = EXTRA_MOVES.flatMap((move) => move.values).map((value) => [value.name, valueIn(body, value)] as const);
  return { ...DEFAULT_BODY, ...body, ...Object.fromEntries(values) };
}

export function linksJson(
  links: LinkExport[],
  { patches }: NavMeshExport,
  scenario: Scenario,
  pane: number,
  lists?: Lists,
): string {
  const seen = paneScenarios(scenario)[pane] ?? scenario;
  const level = furnished(seen.level, lists);
  const file = {
    format: "wayleap-links",
    version: VERSION,
    units: { length: "metre", time: "second", angle: "degree" },
    axes: { up: "+y", handedness: "right" },
    mesh: level.mesh ?? undefined,
    body: spelledOut(firstBody(seen)),
    volumes: volumesIn(level),
    props: level.props,
    switches: level.switches,
    patches,
    links,
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}
