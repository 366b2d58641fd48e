// Names for panes that find paths. They are made from what each pane runs, and say only what tells it from the others.
import { DEFAULT_BODY } from "../../build/types/scenario.js";
import { paneScenarios } from "./patch.js";
import { AIR_MAPS, hasFunnel, HEURISTICS, isOnPolygons, mapName, MAPS, searchName } from "./representations.js";
import type { Variation } from "./representations.js";
import type { Scenario } from "./types.js";
import { capitalised } from "./units.js";

/** The usual navmesh needs no more than that word, unless it is among others of its kind. */
function mapAmong(path: Variation, all: Variation[]): string {
  const isUsual = (other: Variation): boolean => mapName(other) === mapName({});
  return isUsual(path) && all.filter(hasFunnel).every(isUsual) ? "Navmesh" : mapName(path);
}

const FACETS: ((path: Variation, all: Variation[]) => string | undefined)[] = [
  mapAmong,
  searchName,
  ({ radius }) => `radius ${radius} m`,
  (path) => (!isOnPolygons(path) ? undefined : path.sizing === "portals" ? "narrowed portals" : "baked"),
];

/** One for each pane. A pane with no path of its own has none. */
function pathNames(scenario: Scenario): (string | undefined)[] {
  const paths = paneScenarios(scenario).map(
    ({ path, body }) => path && { ...path, radius: path.radius ?? body?.radius ?? DEFAULT_BODY.radius },
  );
  const all = paths.filter((path) => path != null);
  const telling = FACETS.filter((facet) => new Set(all.flatMap((path) => facet(path, all) ?? [])).size > 1);
  const nameOf = (path: Variation): string => telling.flatMap((facet) => facet(path, all) ?? []).join(", ");
  return paths.map((path) => (path ? capitalised(nameOf(path) || mapAmong(path, all)) : undefined));
}

/** Each part that a name can be made of, and those that the scenes of format version 1 have. */
const WORDS = new Set(
  [...MAPS, ...AIR_MAPS, ...HEURISTICS]
    .map(([, label]) => label)
    .concat("Polygons", "Exact", "Dijkstra", "Baked", "Narrowed portals", "Weighted"),
);
const PHRASE =
  /^(By (centres|midpoints|corners)|Radius [\d.]+ m|(Weighted )?(Octile |Manhattan |Chebyshev )?A\*( ×[\d.]+)?)$/;

const isMade = (name: string): boolean =>
  name
    .replace(/^(Small|Large), (?=baked|narrowed)/, "")
    .split(", ")
    .map(capitalised)
    .every((part) => WORDS.has(part) || PHRASE.test(part));

/** Names every pane afresh that is named after what it runs, or not at all. A name in the user's own words is left alone. */
export function withTrueNames(scenario: Scenario): Scenario {
  const names = pathNames(scenario);
  const panes = scenario.panes?.map((pane, index) =>
    pane.name === "" || isMade(pane.name) ? { ...pane, name: names[index] ?? pane.name } : pane,
  );
  return panes ? { ...scenario, panes } : scenario;
}
