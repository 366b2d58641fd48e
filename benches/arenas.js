// A shipped map's whole audit, from its bytes, against Recast's bare bake of its solid triangles.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadFiles, Simulation } from "../dist/library.js";
import * as recast from "./engines/recast.js";
import { callAlone } from "./support/memory.js";
import { medians, withMeans } from "./support/timing.js";

const folder = join(process.env.WAYLEAP_CORPUS ?? "", "arenas");
const scenarioOf = (url) => ({ version: 1, level: { mesh: { url } }, audit: {} });
const filesOf = (url) => loadFiles(scenarioOf(url), () => readFileSync(join(folder, url)));

function audited(url, files) {
  const simulation = Simulation.create(scenarioOf(url), files);
  while (!simulation.audit().done);
  const { targets, findings } = simulation.auditReport();
  simulation.free();
  const reached = targets.filter(({ status }) => status === "reachable").length;
  return { targets: `${reached} of ${targets.length}`, findings: findings.length };
}

export const auditAlone = async (url) => audited(url, await filesOf(url));

async function measure(url, rounds) {
  const start = performance.now();
  const [files, reading] = [await filesOf(url), performance.now() - start];
  const { corners, nodes, body } = files.get(url);
  const solids = nodes.filter(({ matter }) => matter !== "air");
  const triangles = Float64Array.from(solids.flatMap(({ faces }) => [...corners.subarray(9 * faces[0], 9 * faces[1])]));
  const bake = recast.baker({ triangles, body });
  const ms = medians({ audit: () => audited(url, files), recast: () => bake().free() }, rounds);
  const [{ result, megabytes }, whole] = [callAlone(import.meta.url, "auditAlone", url), ms.audit + reading];
  return { ...result, "audit ms": whole, "Recast ms": ms.recast, "audit / Recast": whole / ms.recast, MB: megabytes };
}

export default async function ({ rounds }) {
  if (!process.env.WAYLEAP_CORPUS) return { skipped: { because: "it needs WAYLEAP_CORPUS" } };
  const rows = {};
  for (const url of readdirSync(folder).filter((url) => !url.endsWith(".json"))) rows[url] = await measure(url, rounds);
  return withMeans(rows);
}
