// What the inspector and the crowd's panel offer for a crowd.
import { LIMITS } from "../../../build/types/constants.js";
import { DEFAULT_BODY } from "../../../build/types/scenario.js";
import { paneScenarios, writtenEverywhere } from "../../engine/patch.js";
import type { PaneReport, Scenario } from "../../engine/types.js";
import { edit } from "../session.js";
import type { Locate } from "./locate.js";

/** The engine's limits, for one crowd and for those of all panes. */
const [MOST, MOST_IN_ALL] = [LIMITS.agents, LIMITS.crowds];
/** The floor that an agent needs for all to find a start at random, in square radii. */
const ROOM = 8;
const COUNTS = [1, 2, 5, ...[10, 100].flatMap((unit) => [1, 1.5, 2, 3, 4, 5, 6, 8].map((count) => count * unit))];
const ALL_COUNTS = [...COUNTS, 1000, 1500, 2000, 2500, 3000, 4000, 5000, 7500, MOST];

export const inCrowd =
  (key: "count" | "method" | "avoidance"): Locate =>
  ({ crowd }) =>
    crowd ? ["crowd", key] : undefined;

export const setForCrowds = (key: "count" | "avoidance", value: unknown): void =>
  edit((scenario) => writtenEverywhere(scenario, (seen) => inCrowd(key)(seen, 0), value));

function roomFor({ crowd, body }: Scenario, report?: PaneReport): number {
  const stations = crowd?.stations ?? [];
  const floor = report?.reach?.thereAndBack ?? report?.navmesh?.area ?? Infinity;
  // Each station is dealt an equal share, so the smallest is full first.
  const atStations = Math.min(...stations.map(({ radius = 0.5 }) => stations.length * Math.PI * radius ** 2));
  return Math.min(floor, atStations) / (ROOM * (body?.radius ?? DEFAULT_BODY.radius) ** 2);
}

/** The slider's stops, up to about as many as there is room for. Of a number that is typed, the engine is the judge. */
export function countsFor(scenario: Scenario, reports: PaneReport[]): number[] {
  const rooms = paneScenarios(scenario).flatMap((seen, pane) => (seen.crowd ? roomFor(seen, reports[pane]) : []));
  const most = Math.max(Math.min(MOST_IN_ALL / rooms.length, ...rooms), 2);
  return ALL_COUNTS.filter((count) => count <= most);
}
