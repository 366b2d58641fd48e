// The command `audit`: checks all that it was given, does the work, and then writes and prints.
import { Simulation, type AuditReport, type Files, type Scenario } from "../library.js";
import { causesOf, panesOf } from "../writers/audit/causes.js";
import { summaryOf } from "../writers/audit/summary.js";
import { prepareOutputs, writeDocuments, type Outputs } from "./audit-files.js";
import { newsPrinter, summaryText } from "./audit-text.js";
import { openAudited } from "./audited.js";
import { readBaseline } from "./baseline.js";
import { EXIT } from "./exit.js";
import { carryOut, clearProgress, showProgress } from "./progress.js";
import { jsonText } from "./text.js";
import { writeWitnesses } from "./witnesses.js";

interface Options extends Outputs {
  json?: boolean;
  fixes?: boolean;
  map?: string;
}

/** For one finding of each cause. */
async function searchFixes(simulation: Simulation, report: AuditReport): Promise<void> {
  const wanted = panesOf(report).flatMap(({ pane, findings }) =>
    causesOf(findings).map(({ first }) => ({ id: first.id, pane })),
  );
  for (const [index, { id, pane }] of wanted.entries())
    await carryOut(`Searching for fix ${index + 1} of ${wanted.length}`, () => simulation.mend(id, pane));
}

async function audited(scenario: Scenario, files: Files, { json, fixes }: Options): Promise<Simulation> {
  try {
    showProgress("Baking", 0);
    const simulation = await Simulation.prepare(scenario, files, {
      onProgress: (share) => showProgress("Baking", share),
    });
    await carryOut("Auditing", () => simulation.audit(), json ? undefined : newsPrinter(simulation));
    if (fixes) await searchFixes(simulation, simulation.auditReport());
    return simulation;
  } finally {
    clearProgress();
  }
}

/** Gives the exit status. */
export async function audit(operand: string, options: Options): Promise<number> {
  const baseline = options.baseline === undefined ? undefined : readBaseline(options.baseline);
  const { source, files, bytes } = await openAudited(operand, options.map);
  const { scenario, folder } = source;
  prepareOutputs(options, operand, source, bytes);

  const simulation = await audited(scenario, files, options);
  const found = simulation.auditReport();
  const changes = baseline === undefined ? undefined : simulation.auditChanges(baseline);
  const summary = summaryOf(found, scenario.title, changes);
  await writeDocuments(options, { simulation, source, bytes, summary });
  // After the documents, so that no witness takes the name of one.
  const report = options.witnesses === undefined ? found : writeWitnesses(simulation, found, folder, options.witnesses);
  console.log(options.json ? jsonText({ ...report, changes }) : summaryText(summary));
  return (changes ?? report).success ? EXIT.success : EXIT.shortfall;
}
