// Writes a scenario file for each witness of an audit.
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import type { AuditReport, Finding, PaneAudit, Scenario, Simulation, TargetReport } from "../library.js";
import { panesOf } from "../writers/audit/causes.js";
import { save } from "./output.js";
import { moved, scenarioText } from "./replay.js";

/** In letters, each of up to four bytes. Disks take 255 bytes. */
const [PANE_LETTERS, OWN_LETTERS] = [16, 40];
const WITNESS_FIELDS = ["version", "seed", "level", "body", "course"];

function plain(name: string, most: number): string {
  const words = name.normalize().match(/[\p{L}\p{M}\p{N}_]+/gu) ?? [];
  // Windows keeps these names for its devices.
  return [...words.join("-")]
    .slice(0, most)
    .join("")
    .replace(/^(con|prn|aux|nul|(com|lpt)\p{N})$/iu, "$&_");
}

/** A name is a user's text, and may be that of the scenario or of package.json. Only an earlier witness is replaced. */
function isFree(path: string): boolean {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return !stats;
    const old = JSON.parse(readFileSync(path, "utf8")) as Scenario;
    return Boolean(old.course?.recording) && Object.keys(old).every((key) => WITNESS_FIELDS.includes(key));
  } catch {
    // If the folder itself is at fault, writing will say so.
    return !existsSync(path);
  }
}

/** Gives paths in a folder that differ even on a disk that ignores case. */
function namer(folder: string): (stem: string) => string {
  const taken = new Set<string>();
  return (stem) => {
    for (let copy = 1; ; copy++) {
      const name = `${stem}${copy > 1 ? `-${copy}` : ""}.json`;
      const key = name.normalize("NFKC").toLowerCase().toUpperCase();
      if (taken.has(key)) continue;
      taken.add(key);
      if (isFree(join(folder, name))) return join(folder, name);
    }
  };
}

/** Gives the report with each file's path as a `witness`. The scenario's urls are relative to `from`. */
export function writeWitnesses(simulation: Simulation, report: AuditReport, from: string, folder: string): AuditReport {
  const pathFor = namer(folder);
  const panes = panesOf(report).map((audit): PaneAudit => {
    const { pane, name, targets, findings, accepted } = audit;
    const prefix = report.panes?.length ? `${plain(name ?? "", PANE_LETTERS) || `pane-${pane}`}-` : "";
    const filed = <Claim extends TargetReport | Finding>(claim: Claim): Claim & { witness?: string } => {
      const witness = simulation.witness(claim.id, pane);
      if (!witness) return claim;
      const path = pathFor(prefix + (("name" in claim && plain(claim.name, OWN_LETTERS)) || claim.id));
      save(path, scenarioText(moved(witness, from, folder)));
      return { ...claim, witness: path.replaceAll(sep, "/") };
    };
    return { ...audit, targets: targets.map(filed), findings: findings.map(filed), accepted: accepted.map(filed) };
  });
  return { ...report, ...panes[0], ...(report.panes?.length && { panes }) };
}
