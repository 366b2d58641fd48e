// Writes one file from a scenario or a level. The file's extension says what goes in it, unless --for does.
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { exportAs, Refusal, Simulation, type ExportedFile, type ExportFormat } from "../library.js";
import { csvOf } from "../writers/csv.js";
import { FORMATS } from "../writers/formats.js";
import { paneSvg } from "../writers/svg/pane.js";
import { decisionRows, RUN_TABLES } from "../writers/tables.js";
import { openLevel, openScenario, paneInFocus, paneNamed, readFiles } from "./input.js";
import { checkIsNoInput, save } from "./output.js";

const TABLES = [...Object.keys(RUN_TABLES), "decisions", "links"];
const NAMES = Object.keys(FORMATS) as ExportFormat[];
const ENGINES = NAMES.filter((name) => FORMATS[name].isEngine);

const extensionOf = (name: ExportFormat): string => extname(`file${FORMATS[name].ending}`);
const EXTENSIONS = [...new Set([...NAMES.map(extensionOf), ".svg"])];

interface Options {
  out?: string;
  for?: string;
  pane?: string;
  map?: string;
  table?: string;
  arcs?: boolean;
  cells?: boolean;
  tight?: boolean;
  unreachable?: boolean;
}

/** Detour's files go by many names. Any other extension that is known here must be the engine's own. */
function engineNamed(given: string, extension: string): ExportFormat {
  const engine = ENGINES.find((name) => name === given);
  if (!engine) throw new Refusal(`--for is one of ${ENGINES.join(", ")}.`);
  if (EXTENSIONS.includes(extension) && extension !== extensionOf(engine))
    throw new Refusal(`--for ${engine} writes a ${extensionOf(engine)} file, and not a ${extension}.`);
  return engine;
}

/** Nothing for the plan, or for a table of the run. */
function formatOf(extension: string, { for: engine, table, arcs, cells }: Options): ExportFormat | undefined {
  if (table !== undefined && (extension !== ".csv" || !TABLES.includes(table)))
    throw new Refusal(`--table goes with a .csv file, and is one of ${TABLES.join(", ")}.`);
  if (arcs && extension !== ".obj" && extension !== ".glb")
    throw new Refusal("--arcs goes with an .obj or a .glb file.");
  if (cells && (arcs || engine !== undefined || (extension !== ".json" && extension !== ".obj")))
    throw new Refusal("--cells goes with a .json or an .obj file, and with neither --arcs nor --for.");
  if (cells) return extension === ".json" ? "cells-json" : "cells-obj";
  if (engine !== undefined) return engineNamed(engine, extension);
  if (!EXTENSIONS.includes(extension))
    throw new Refusal(`Give --out a file that ends in one of ${EXTENSIONS.join(", ")}.`);
  if (extension === ".csv" && table !== "links") return undefined;
  const fitting = NAMES.filter((name) => extensionOf(name) === extension && (!arcs || name.startsWith("arcs")));
  return fitting.find((name) => !FORMATS[name].isEngine) ?? fitting[0];
}

/** It covers every pane, unless one is chosen. */
function runTable(simulation: Simulation, table: string, chosen?: number): string {
  simulation.runToEnd();
  const report = simulation.report();
  const rows = (report.panes ?? [report]).flatMap((one, index) => {
    if (index !== (chosen ?? index)) return [];
    if (table === "decisions") return decisionRows(one, simulation.decisions(0, Infinity, index));
    return RUN_TABLES[table as keyof typeof RUN_TABLES]([one]);
  });
  if (rows.length === 0) throw new Refusal(`The table "${table}" has no rows for this scenario.`);
  return csvOf(rows);
}

function tell(format: ExportFormat, { written, unreachable, tight, onProps }: ExportedFile["links"]): void {
  const reasons = [
    unreachable > 0 && `${unreachable} out of reach (--unreachable keeps them)`,
    tight > 0 && `${tight} tight (--tight keeps them)`,
    onProps > 0 && `${onProps} with an end on a prop (a .json has them)`,
  ].filter(Boolean);
  const all = written + unreachable + tight + onProps;
  if (reasons.length > 0) console.error(`Wrote ${written} of ${all} links. Left out: ${reasons.join(", ")}.`);
  const { importer } = FORMATS[format];
  if (importer) console.error(`Import it with ${fileURLToPath(new URL(`../engines/${importer}`, import.meta.url))}`);
}

export async function exportFile(operand: string, options: Options): Promise<void> {
  const { out = "", table = "standings", tight, unreachable } = options;
  if (!out) throw new Refusal("Give --out the file to write.");
  const extension = extname(out).toLowerCase();
  const format = formatOf(extension, options);
  if ((tight || unreachable) && (!format || FORMATS[format].links === "none"))
    throw new Refusal("--tight and --unreachable go with a file that has links.");
  const source = openLevel(operand, options.map) ?? openScenario(operand);
  const { scenario } = source;
  const chosen = paneNamed(options.pane, scenario);
  const files = await readFiles(source);
  checkIsNoInput(out, operand, source, files);
  const simulation = Simulation.create(scenario, files);
  const pane = chosen ?? paneInFocus(scenario);
  if (!format)
    return save(out, extension === ".svg" ? paneSvg(simulation, scenario, pane) : runTable(simulation, table, chosen));
  const { bytes, links } = await exportAs(simulation, format, { pane, tight, unreachable });
  save(out, bytes);
  tell(format, links);
}
