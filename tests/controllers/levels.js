// Levels as a game would have them from an export.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { exportAs, loadFiles, Simulation } from "wayleap";
import { bodyFor } from "../../benches/support/levels.js";
import { floorInReach } from "./floor.js";

/** With no `starts`, it is judged from the one that its `reach` has. */
export async function exported(scenario, files, starts) {
  const simulation = Simulation.create(scenario, files);
  const { props = [], ...file } = JSON.parse(Buffer.from((await exportAs(simulation, "links-json")).bytes));
  const level = {
    ...file,
    props: props.map((prop, index) => ({ ...prop, triangles: simulation.exportSolids(0, index) })),
    solids: simulation.exportSolids(),
    mesh: simulation.exportNavMesh(),
    detour: (await exportAs(simulation, "detour")).bytes,
  };
  const drawn = () => [[...(simulation.drawWorld().start?.points ?? [])].slice(0, 3)];
  if (starts || scenario.reach) level.floor = floorInReach(simulation, level, starts ?? drawn());
  simulation.free();
  return level;
}

/** The real levels and the arenas in WAYLEAP_CORPUS. Each is exported when it is asked for. */
export function corpus() {
  const folder = (name) => join(process.env.WAYLEAP_CORPUS, name);
  const paths = ["levels", "arenas"].flatMap((name) => readdirSync(folder(name)).map((url) => [name, url]));
  async function load(name, url) {
    const scenario = { version: 1, level: { mesh: { url } } };
    const read = () => readFileSync(join(folder(name), url));
    // An arena has its own spawns and body.
    const asked = name === "arenas" ? {} : { body: await bodyFor(url, read), reach: {} };
    const facts = () => JSON.parse(readFileSync(join(folder(name), url.replace(/\.\w+$/, ".json"))));
    const starts = name === "arenas" ? facts().spawns : undefined;
    return exported({ ...scenario, ...asked }, await loadFiles(scenario, read), starts);
  }
  return paths.filter(([, url]) => !url.endsWith(".json")).map(([name, url]) => [url, () => load(name, url)]);
}
