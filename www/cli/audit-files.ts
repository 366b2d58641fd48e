// An audit's documents: the Markdown with its plans, and the HTML file.
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { runInNewContext } from "node:vm";
import { paneScenarios } from "../engine/patch.js";
import { remembered } from "../engine/remembered.js";
import { linkTo, Refusal, type Files, type PaneAudit, type Simulation } from "../library.js";
import type { Block, Claim } from "../writers/audit/blocks.js";
import { auditHtml } from "../writers/audit/html.js";
import { auditMarkdown } from "../writers/audit/markdown.js";
import { replaysOf } from "../writers/audit/replays.js";
import type { Parts } from "../writers/standalone.js";
import { auditSvg } from "../writers/svg/audit.js";
import { withMeshHash, type Source } from "./input.js";
import { checkIsNoInput, isSameFile, makeFolder, save } from "./output.js";
import { DEFAULT_BASE, SITE } from "./serve.js";

export interface Outputs {
  baseline?: string;
  witnesses?: string;
  markdown?: string;
  html?: string;
  base?: string;
}

interface Subject {
  simulation: Simulation;
  source: Source;
  /** The scenario's files as they are on disk. */
  bytes: Map<string, Uint8Array>;
  summary: Block[];
}

const planPath = (markdown: string, pane: number): string =>
  join(dirname(markdown), `${basename(markdown, extname(markdown))}${pane > 0 ? `-${pane}` : ""}.svg`);

/** Refuses what could not or must not be written, and makes the folders, before the work is done. */
export function prepareOutputs(outputs: Outputs, operand: string, source: Source, files: Files): void {
  const { baseline, witnesses, markdown, html, base } = outputs;
  if (base !== undefined && (markdown ?? html) === undefined)
    throw new Refusal("--base goes with --markdown or --html.");
  if (base !== undefined && !URL.canParse(base))
    throw new Refusal(`--base is the page's whole address, such as ${DEFAULT_BASE}; it is "${base}".`);
  const plans = paneScenarios(source.scenario).flatMap(({ audit }, pane) =>
    audit && markdown !== undefined ? [planPath(markdown, pane)] : [],
  );
  const paths = [markdown, ...plans, html].filter((path) => path !== undefined);
  for (const [index, path] of paths.entries()) {
    checkIsNoInput(path, operand, source, files);
    if (baseline !== undefined && isSameFile(path, baseline))
      throw new Refusal(`${path} is the baseline. Choose another name.`);
    if (paths.slice(0, index).some((other) => isSameFile(path, other)))
      throw new Refusal(`${path} would be written twice. Choose another name.`);
    if (existsSync(path || ".") && statSync(path || ".").isDirectory())
      throw new Refusal(`"${path}" is a folder. Name a file in it.`);
  }
  for (const folder of [witnesses, ...paths.map(dirname)]) if (folder !== undefined) makeFolder(folder);
}

const built = (name: string): string => readFileSync(join(SITE, name), "utf8");

/** The site has them as a script that announces them. */
function embedParts(): Parts {
  const document = { currentScript: { dispatchEvent: ({ detail }: CustomEvent<Parts>) => detail } };
  return runInNewContext(built("embed-parts.js"), { document, CustomEvent }) as Parts;
}

export async function writeDocuments({ markdown, html, base }: Outputs, subject: Subject): Promise<void> {
  const { simulation, source, bytes, summary } = subject;
  const planOf = remembered((audit: PaneAudit) => auditSvg(simulation, source.scenario, audit));
  if (markdown !== undefined) {
    const scenario = await withMeshHash(source);
    const link = ({ id, pane }: Claim): string =>
      linkTo({ ...scenario, view: { finding: id, focus: pane } }, base ?? DEFAULT_BASE);
    for (const block of summary) if (block.kind === "plan") save(planPath(markdown, block.of.pane), planOf(block.of));
    save(markdown, auditMarkdown(summary, { link, plan: (pane) => basename(planPath(markdown, pane)) }));
  }
  if (html !== undefined) {
    const files = [...bytes].map(([url, file]): [string, string] => [url, Buffer.from(file).toString("base64")]);
    const [own, embed] = [{ scripts: [built("report.js")], styles: [built("report.css")] }, embedParts()];
    save(html, auditHtml(summary, { replays: replaysOf(simulation), planOf, files, site: base }, { own, embed }));
  }
}
