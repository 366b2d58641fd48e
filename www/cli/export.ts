// Writes one file from a scenario. The file's extension says what goes in it.
import { extname } from "node:path";
import { Refusal, Simulation, type NavMeshExport, type Scenario } from "../library.js";
import { arcsIn, type Arc } from "../writers/arcs.js";
import { csvOf, type Row } from "../writers/csv.js";
import { arcsGlb, navMeshGlb } from "../writers/glb.js";
import { linksJson } from "../writers/links.js";
import { arcsObj, navMeshObj } from "../writers/obj.js";
import { paneSvg } from "../writers/svg/pane.js";
import { decisionRows, linkRows, RUN_TABLES } from "../writers/tables.js";
import { openScenario, paneNamed, readFiles } from "./input.js";
import { checkIsNoInput, save } from "./output.js";

const TABLES = [...Object.keys(RUN_TABLES), "decisions", "links"];

interface Options {
  out?: string;
  pane?: string;
  table?: string;
  arcs?: boolean;
}

interface Subject {
  simulation: Simulation;
  scenario: Scenario;
  /** Without one, a table of the run covers every pane, and anything else is of the pane in focus. */
  chosen?: number;
  pane: number;
  table: string;
  arcs?: boolean;
}

function navMeshOf({ simulation, pane }: Subject): NavMeshExport {
  const mesh = simulation.exportNavMesh(pane);
  if (!mesh) throw new Refusal("The scenario has no level, and so no navmesh and no links.");
  return mesh;
}

function arcsOf({ simulation, pane }: Subject): Arc[] {
  const arcs = arcsIn(simulation.drawWorld(pane));
  if (arcs.length === 0) throw new Refusal("There are no links here, and so no arcs.");
  return arcs;
}

function rowsOf({ simulation, chosen, pane, table }: Subject): Row[] {
  if (table === "links") return linkRows(simulation.exportLinks(pane));
  simulation.runToEnd();
  const report = simulation.report();
  return (report.panes ?? [report]).flatMap((one, index) => {
    if (index !== (chosen ?? index)) return [];
    if (table === "decisions") return decisionRows(one, simulation.decisions(0, Infinity, index));
    return RUN_TABLES[table as keyof typeof RUN_TABLES]([one]);
  });
}

const WRITERS: Record<string, (subject: Subject) => string | Promise<Uint8Array>> = {
  ".obj": (subject) => (subject.arcs ? arcsObj(arcsOf(subject)) : navMeshObj(navMeshOf(subject))),
  ".glb": async (subject) =>
    new Uint8Array(
      await (subject.arcs
        ? arcsGlb(arcsOf(subject), subject.simulation.exportLinks(subject.pane))
        : navMeshGlb(navMeshOf(subject))),
    ),
  ".json"(subject) {
    const [{ simulation, scenario, pane }, mesh] = [subject, navMeshOf(subject)];
    return linksJson(simulation.exportLinks(pane), mesh, scenario, pane, simulation.levelLists(pane));
  },
  ".csv"(subject) {
    const rows = rowsOf(subject);
    if (rows.length === 0) throw new Refusal(`The table "${subject.table}" has no rows for this scenario.`);
    return csvOf(rows);
  },
  ".svg": ({ simulation, scenario, pane }) => paneSvg(simulation, scenario, pane),
};

export async function exportFile(operand: string, { out = "", pane, table, arcs }: Options): Promise<void> {
  const extension = extname(out).toLowerCase();
  const write = WRITERS[extension];
  if (!write) throw new Refusal(`Give --out a file that ends in one of ${Object.keys(WRITERS).join(", ")}.`);
  if (table !== undefined && (extension !== ".csv" || !TABLES.includes(table)))
    throw new Refusal(`--table goes with a .csv file, and is one of ${TABLES.join(", ")}.`);
  if (arcs && extension !== ".obj" && extension !== ".glb")
    throw new Refusal("--arcs goes with an .obj or a .glb file.");
  const source = openScenario(operand);
  const { scenario } = source;
  const chosen = paneNamed(pane, scenario);
  const files = await readFiles(source);
  checkIsNoInput(out, operand, source, files);
  const simulation = Simulation.create(scenario, files);
  const focus = scenario.view?.focus ?? 0;
  const shown = chosen ?? (focus < simulation.paneCount ? focus : 0);
  const contents = await write({ simulation, scenario, chosen, pane: shown, table: table ?? "standings", arcs });
  save(out, contents);
}
