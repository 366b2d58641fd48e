// A pane's links as JSON that explains itself. docs/export.md is its reference.
import { DEFAULT_BODY } from "../../build/types/scenario.js";
import { paneScenarios } from "../engine/patch.js";
import { firstBody } from "../engine/places.js";
import type { LinkExport, Scenario } from "../engine/types.js";

/** Raised when a field is removed or changes its meaning. */
const VERSION = 1;

export function linksJson(links: LinkExport[], scenario: Scenario, pane: number): string {
  const seen = paneScenarios(scenario)[pane] ?? scenario;
  const file = {
    format: "wayleap-links",
    version: VERSION,
    units: { length: "metre", time: "second", angle: "degree" },
    axes: { up: "+y", handedness: "right" },
    mesh: seen.level?.mesh ?? undefined,
    body: { ...DEFAULT_BODY, ...firstBody(seen) },
    links,
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}
