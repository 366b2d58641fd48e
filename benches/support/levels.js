// The levels in WAYLEAP_CORPUS, or else built-in ones, each as bare triangles with a body that suits it.
import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { loadFiles, parseScenario, Simulation } from "../../dist/library.js";

export const BODY = { radius: 0.4, height: 1.8, stepHeight: 0.4, maxSlope: 45, runSpeed: 6, jumpSpeed: 8, maxDrop: 4 };
/** The same at a quarter of the size, with jumps to scale, for levels under `SMALL_LEVEL` metres wide. */
const SMALL_BODY = { radius: 0.1, height: 0.45, stepHeight: 0.1, maxSlope: 45, runSpeed: 3, jumpSpeed: 4, maxDrop: 1 };
const SMALL_LEVEL = 12;
const BUILT_IN = ["two-storeys", "obstacle-course", "crowd"];

async function load(name, level, read) {
  const body = { radius: 0.25, height: 0.5, stepHeight: 0.1 };
  const scenario = { version: 1, level, body, patrol: { nodes: { random: 1 }, method: "walk" } };
  const simulation = Simulation.create(scenario, await loadFiles(scenario, read));
  const { "level.solid": solid, "level.surface": surface } = simulation.drawWorld();
  simulation.free();
  const triangles = Float64Array.from([...(solid?.triangles ?? []), ...(surface?.triangles ?? [])]);
  const across = triangles.filter((_, index) => index % 3 === 0).sort();
  return { name, triangles, body: across.at(-1) - across[0] < SMALL_LEVEL ? SMALL_BODY : BODY };
}

export const bodyFor = async (url, read) => (await load(url, { mesh: { url } }, read)).body;

export function builtIn(name) {
  return load(name, parseScenario(readFileSync(new URL(`../../scenes/${name}.json`, import.meta.url), "utf8")).level);
}

export function levels() {
  if (!process.env.WAYLEAP_CORPUS) return Promise.all(BUILT_IN.map(builtIn));
  const folder = join(process.env.WAYLEAP_CORPUS, "levels");
  const urls = readdirSync(folder).filter((url) => /\.(obj|glb)$/.test(url));
  const read = (url) => readFileSync(join(folder, url));
  return Promise.all(urls.sort().map((url) => load(parse(url).name, { mesh: { url } }, read)));
}

/** A table with a row for each level. */
export async function byLevel(measure) {
  return Object.fromEntries((await levels()).map((level) => [level.name, measure(level)]));
}
