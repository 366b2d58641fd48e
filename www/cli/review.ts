// The command `review`: holds a navmesh and links that an engine made against the level.
import { KIND_TITLES, KINDS, nameOf, scopeOf, verdictOf } from "../engine/review-words.js";
import { Refusal, Simulation, type ReviewFinding, type ReviewReport } from "../library.js";
import { point } from "../ui/format.js";
import { EXIT } from "./exit.js";
import { openLevel, openScenario, paneInFocus, paneNamed, readBytes, readFiles } from "./input.js";
import { clearProgress, showProgress } from "./progress.js";
import { jsonText, printable } from "./text.js";

/** Of each kind. */
const MOST_PRINTED = 20;

interface Options {
  navmesh?: string;
  links?: string;
  scale?: string;
  axes?: string;
  map?: string;
  pane?: string;
  json?: boolean;
}

function scaleOf(given?: string): number | undefined {
  if (given === undefined || Number(given) > 0) return given === undefined ? undefined : Number(given);
  throw new Refusal("--scale is the metres in one unit of the navmesh, such as 0.01 for centimetres.");
}

const adviceOf = ({ fit: { message, better } }: ReviewReport): string =>
  `${message ?? ""}${better ? ` Try --scale ${better.scale} --axes=${better.axes}` : ""}`;

function lineOf(report: ReviewReport, { link, from, to, message, add = [] }: ReviewFinding): string {
  const which = link == null ? "" : `${nameOf(report, link)}, ${point(from)} to ${point(to)}: `;
  const steps =
    add.length > 1 ? add.map((step) => `    ${step.kind} from ${point(step.from)} to ${point(step.to)}`) : [];
  return [`  ${which}${printable(message)}`, ...steps].join("\n");
}

function reviewText(report: ReviewReport): string {
  const sections = KINDS.flatMap((kind) => {
    const lines = report.findings.filter((finding) => finding.kind === kind).map((finding) => lineOf(report, finding));
    const more =
      lines.length > MOST_PRINTED ? [`  ...and ${lines.length - MOST_PRINTED} more, which --json lists.`] : [];
    return lines.length > 0 ? ["", `== ${KIND_TITLES[kind]} ==`, ...lines.slice(0, MOST_PRINTED), ...more] : [];
  });
  return [verdictOf(report), scopeOf(report), ...sections].join("\n");
}

async function reviewed(operand: string, { navmesh, links, axes, ...options }: Options): Promise<ReviewReport> {
  if (navmesh === undefined) throw new Refusal("Give --navmesh a file in Detour's format, or an OBJ.");
  const [scale, source] = [scaleOf(options.scale), openLevel(operand, options.map) ?? openScenario(operand)];
  const pane = paneNamed(options.pane, source.scenario) ?? paneInFocus(source.scenario);
  const theirs = { navmesh: readBytes(navmesh), links: links === undefined ? undefined : readBytes(links) };
  const named = { ...theirs, names: { navmesh, links } };
  // A damaged file is refused before a bake that may take a minute.
  Simulation.checkNavMesh(named, { scale, axes });
  const [files, during] = [await readFiles(source), (job: string) => (share: number) => showProgress(job, share)];
  try {
    const simulation = await Simulation.prepare(source.scenario, files, { onProgress: during("Baking") });
    return await simulation.review(named, { scale, axes, pane, onProgress: during("Reviewing") });
  } finally {
    clearProgress();
  }
}

/** Gives the exit status. */
export async function review(operand: string, options: Options): Promise<number> {
  const report = await reviewed(operand, options);
  if (options.json) console.log(jsonText({ ...report, drawing: undefined }));
  if (!report.fit.liesOnLevel) throw new Refusal(`${options.navmesh} does not lie on the level. ${adviceOf(report)}`);
  if (report.fit.message) console.error(adviceOf(report));
  if (!options.json) console.log(reviewText(report));
  return report.success ? EXIT.success : EXIT.shortfall;
}
