// The inspector's settings for a path.
import { DEFAULT_BODY } from "../../../build/types/scenario.js";
import { overrides, paneScenarios, valueAt, written, type Binding } from "../../engine/patch.js";
import { bodyOf } from "../../engine/places.js";
import { AIR_MAPS, GRIDS, hasFunnel, hasOneEstimate, HEURISTICS, isFlat } from "../../engine/representations.js";
import { isInAir, isOnPolygons, MAPS, pathOf, type Variation } from "../../engine/representations.js";
import type { Scenario } from "../../engine/types.js";
import { choice, slider, type Control } from "../../ui/control.js";
import { edit, session } from "../session.js";
import { withFlight } from "./body.js";
import { SWITCH, typed } from "./controls.js";
import { inTask, where, writtenForAll, type Locate } from "./locate.js";
import type { Sections } from "./setting.js";

/** A setting that only some maps use has one row for them all, unless a pane has a value of its own. */
export const inPath =
  (key: string, isUsed: (path: Variation) => boolean = () => true): Locate =>
  (seen, agent) => {
    const place = inTask("path", ...key.split("."))(seen, agent);
    const usesIt = (pane: Scenario): boolean => [pathOf(pane, agent)].some((path) => path && isUsed(path));
    if (!place || usesIt(seen)) return place;
    const isShared = !seen.panes?.some(({ patch }) => overrides(patch, place));
    return isShared && paneScenarios(seen).some(usesIt) ? place : undefined;
  };

/** The view's slice also chooses the storey of any flat maps. */
export function sliceMaps(height?: number): void {
  const scenario = session.value.draft?.scenario;
  const sliced = scenario && writtenForAll(scenario, inPath("slice", isFlat), height);
  if (sliced && sliced !== scenario) edit(() => sliced);
}

const isGrid = ({ map }: Variation): boolean => GRIDS.some((grid) => grid === map);
const hasWaypoints = ({ map }: Variation): boolean => map === "waypoints";
export const isScattered = (path: Variation): boolean =>
  hasWaypoints(path) && !(path.waypoints && "points" in path.waypoints);
const canNarrow = (path: Variation = {}): boolean =>
  isOnPolygons(path) && (path.through ?? "midpoints") === "midpoints" && path.radius !== 0;

/** To the exact search, and in the air, every estimate is the straight way. */
function heuristicsFor(seen: Scenario, agent: number): Control {
  const hasOne = paneScenarios(seen).every((pane) => hasOneEstimate(pathOf(pane, agent) ?? {}));
  return choice(...HEURISTICS.filter(([heuristic]) => !hasOne || heuristic === "euclidean" || heuristic === "none"));
}

/** Portals are narrowed only on the way through their midpoints. */
function withBakedSizing(scenario: Scenario, { path, pane, value }: Binding): Scenario {
  const sizing = [...path.slice(0, -1), "sizing"];
  return paneScenarios(scenario).reduce((next, seen, index) => {
    const isInTheWay = value !== "midpoints" && index === (pane ?? index) && valueAt(seen, sizing) === "portals";
    return isInTheWay ? written(next, sizing, "baked", scenario.panes?.length ? index : undefined) : next;
  }, scenario);
}

export const PATH_SECTIONS: Sections = {
  Representation: [
    { label: "Map", locate: inPath("map"), control: choice(...MAPS, ...AIR_MAPS), prepare: withFlight },
    { label: "Cell size", locate: inPath("cell", isGrid), control: slider(0.25, 4, 0.25, "m") },
    { label: "Depth", locate: inPath("depth", ({ map }) => map === "quadtree"), control: slider(1, 10, 1) },
    { label: "Waypoints", locate: inPath("waypoints.random", isScattered), fallback: 60, control: slider(0, 400, 5) },
    { label: "Reach", locate: inPath("reach", hasWaypoints), control: typed("m", "any") },
    { label: "Storey under", locate: inPath("slice", isFlat), control: typed("m", "the start's") },
    {
      label: "Sizing",
      // Not shared, since a pane that goes through anything else would be refused.
      locate: where((seen, agent) => canNarrow(pathOf(seen, agent)), inPath("sizing")),
      fallback: "baked",
      control: choice(["baked", "Baked for the radius"], ["portals", "Narrowed portals"]),
    },
    {
      label: "Path radius",
      locate: inPath("radius"),
      control: slider(0, 0.9, 0.05, "m"),
      fallback: (seen, agent) => bodyOf(seen, agent)?.radius ?? DEFAULT_BODY.radius,
    },
  ],
  "Path search": [
    {
      label: "Through",
      locate: inPath("through", isOnPolygons),
      fallback: "midpoints",
      control: choice(
        ["centres", "Polygons' centres"],
        ["midpoints", "Portals' midpoints"],
        ["corners", "Corners"],
        ["exact", "Cones (exact)"],
      ),
      prepare: withBakedSizing,
    },
    { label: "Funnel", locate: inPath("funnel", (path) => hasFunnel(path) || isInAir(path)), control: SWITCH },
    { label: "Heuristic", locate: inPath("heuristic"), fallback: "euclidean", control: heuristicsFor },
    {
      label: "Weight",
      locate: inPath("weight", ({ heuristic }) => heuristic !== "none"),
      control: slider(0, 5, 0.1),
    },
    { label: "Pace", locate: inPath("pace"), control: typed("expansions/s", "auto") },
  ],
};
