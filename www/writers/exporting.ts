// A simulation's navmesh and links, as a file.
import { withBodyUnder } from "../engine/file-body.js";
import { Refusal } from "../engine/refusal.js";
import type { Simulation } from "../engine/simulation.js";
import { fileOf, FORMATS, type ExportedFile, type ExportFormat } from "./formats.js";
import { settingOf, type Wanted } from "./subject.js";

export interface ExportOptions extends Wanted {
  pane?: number;
}

/** Agent 0's navmesh and links as they are now. Rejects with a `Refusal` if the format cannot hold them. */
export async function exportAs(
  simulation: Simulation,
  name: ExportFormat,
  { pane = 0, ...wanted }: ExportOptions = {},
): Promise<ExportedFile> {
  if (!Object.hasOwn(FORMATS, name))
    throw new RangeError(`There is no format "${name}". There are ${Object.keys(FORMATS).join(", ")}.`);
  const [format, mesh] = [FORMATS[name], simulation.exportNavMesh(pane)];
  if (!mesh) throw new Refusal("The scenario has no level, and so no navmesh and no links.");
  const scenario = withBodyUnder(simulation.scenario(), simulation.fileBody);
  const links = format.links === "none" ? [] : simulation.exportLinks(pane);
  const volume = format.hasCells ? simulation.exportVolume(pane) : undefined;
  return fileOf(format, { mesh, links, volume, ...settingOf(scenario, pane, simulation.levelLists(pane)) }, wanted);
}
