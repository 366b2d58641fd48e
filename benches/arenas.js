// A shipped map's bake, links, routes and whole audit, against Recast's bare bake of its solid triangles, and Detour.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadFiles, Simulation } from "../dist/library.js";
import * as recast from "./engines/recast.js";
import * as wayleap from "./engines/wayleap.js";
import { callAlone } from "./support/memory.js";
import { PAIRS, timeRoutes } from "./support/routing.js";
import { mapValues, medians, time, withMeans } from "./support/timing.js";

/** One pair in so many is also asked for over links, and only once, since what is proved for it is kept. */
const SHARE_LINKED = 10;

const folder = join(process.env.WAYLEAP_CORPUS ?? "", "arenas");
const scenarioOf = (url) => ({ version: 1, level: { mesh: { url } }, audit: {} });
const filesOf = (url) => loadFiles(scenarioOf(url), () => readFileSync(join(folder, url)));

function audited(url, files) {
  const start = performance.now();
  const simulation = Simulation.create(scenarioOf(url), files);
  while (!simulation.audit().done);
  const { targets, findings } = simulation.auditReport();
  simulation.free();
  const reached = targets.filter(({ status }) => status === "reachable").map(({ at }) => at);
  return {
    reached,
    targets: `${reached.length} of ${targets.length}`,
    findings: findings.length,
    wall: performance.now() - start,
  };
}

export const auditAlone = async (url) => audited(url, await filesOf(url));

/** Between the map's pickups and spawns, where both engines have a way on foot. Both have only its solid triangles. */
function routes(level, places, rounds) {
  const [ours, links] = ["walk", "generated"].map((method) => wayleap.baker(level, { start: places[0], method })());
  const baked = { ours, links, recast: recast.baker(level)() };
  const all = places.flatMap((from) => places.filter((to) => to !== from).map((to) => [from, to]));
  const points = Array.from({ length: PAIRS }, (_, pair) => all[Math.floor((pair * all.length) / PAIRS)]).flat();
  const routers = { funnel: baked.ours.router("a-star"), detour: baked.recast.router() };
  const { pairs, each } = timeRoutes(routers, points, rounds);
  const [few, exact] = [pairs.filter((_, index) => index % SHARE_LINKED === 0), baked.links.router("exact")];
  const linked = (1000 * time(() => few.forEach((ends) => exact(...ends)))) / few.length;
  Object.values(baked).forEach((one) => one.free());
  return { "Detour / A*": each.detour / each.funnel, "exact with links / Detour": linked / each.detour };
}

async function measure(url, rounds) {
  const start = performance.now();
  const [files, reading] = [await filesOf(url), performance.now() - start];
  const { corners, nodes, body } = files.get(url);
  const solids = nodes.filter(({ matter }) => matter !== "air");
  const triangles = Float64Array.from(solids.flatMap(({ faces }) => [...corners.subarray(9 * faces[0], 9 * faces[1])]));
  const level = { triangles, body, url, file: files.get(url) };
  const { result, megabytes } = callAlone(import.meta.url, "auditAlone", url);
  const bakers = {
    ours: wayleap.baker(level, { start: result.reached[0] }),
    links: wayleap.baker(level, { start: result.reached[0], method: "generated" }),
    recast: recast.baker(level),
    coarse: recast.baker(level, { cells: 2 }),
  };
  const bakes = mapValues(bakers, (bake) => () => bake().free());
  const ms = medians({ ...bakes, audit: () => audited(url, files) }, rounds, 0);
  return {
    targets: result.targets,
    findings: result.findings,
    "Recast ms": ms.recast,
    "audit ms": ms.audit + reading,
    "audit's wall ms": result.wall + reading,
    "Recast / bake": ms.recast / ms.ours,
    "coarse / bake": ms.coarse / ms.ours,
    "with links / Recast": ms.links / ms.recast,
    "audit / Recast": (ms.audit + reading) / ms.recast,
    ...routes({ triangles, body }, result.reached, rounds),
    MB: megabytes,
  };
}

export default async function ({ rounds }) {
  if (!process.env.WAYLEAP_CORPUS) return { skipped: { because: "it needs WAYLEAP_CORPUS" } };
  const [rows, urls] = [{}, readdirSync(folder).filter((url) => !url.endsWith(".json"))];
  // The first is measured twice, and that warms up the engines for all.
  for (const url of [urls[0], ...urls]) rows[url] = await measure(url, rounds);
  return withMeans(rows);
}
