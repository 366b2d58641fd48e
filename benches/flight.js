// The 3D navmesh against the octree and the dense grid, against a walker's bake, and against ten times the level.
import { readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { diceOf } from "../scripts/dice.js";
import { loadFiles, Simulation } from "../dist/library.js";
import { simulate } from "./engines/wayleap.js";
import { BODY } from "./support/levels.js";
import { repeated } from "./support/shapes.js";
import { mapValues, medians, sum, time } from "./support/timing.js";

const SEARCHED = ["arenas/oa_dm1.bsp", "arenas/aggressor.bsp", "levels/recast_nav_test.obj"];
const ONLY_BUILT = ["levels/recast_dungeon.obj", "levels/recast_undulating.obj"];
const BALL = { radius: 0.4, height: 0.8, crouchHeight: 0, flySpeed: 6 };
const VOXELS = [0.5, 0.25];
const PAIRS = 500;
/** Ours is pulled taut as well. The voxels are only searched, since to straighten their ways costs more again. */
const MAPS = { volume: { funnel: true }, octree: { funnel: false }, dense: { funnel: false } };

const minus = (a, b) => a.map((value, axis) => value - b[axis]);
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];
const dot = ([a, b, c], [x, y, z]) => a * x + b * y + c * z;

/** As outward normals, each with its offset. */
function planesOf({ vertices, faces }) {
  return faces.map((face) => {
    const corners = face.map((corner) => vertices[corner]);
    const fan = corners
      .slice(2)
      .map((corner, at) => cross(minus(corners[at + 1], corners[0]), minus(corner, corners[0])));
    const normal = [0, 1, 2].map((axis) => sum(fan.map((part) => part[axis])));
    return [normal, dot(normal, corners[0])];
  });
}

/** Seeded places for the feet, spread evenly over the island with most cells, within the level's bounds. */
function scatter({ cells, middle }, triangles, count) {
  const sizes = cells.reduce((found, { island }) => found.set(island, (found.get(island) ?? 0) + 1), new Map());
  const [[largest]] = [...sizes].sort((a, b) => b[1] - a[1]);
  const solids = cells.filter(({ island, props }) => island === largest && props.length === 0).map(planesOf);
  const spans = [0, 1, 2].map((axis) => triangles.filter((_, index) => index % 3 === axis).sort());
  const places = [];
  const unit = diceOf();
  while (places.length < count) {
    const at = spans.map((span) => span[0] + unit() * (span.at(-1) - span[0]));
    if (solids.some((planes) => planes.every(([normal, offset]) => dot(normal, at) < offset)))
      places.push(minus(at, [0, middle, 0]));
  }
  return places;
}

async function searches(scenario, files, places) {
  const maps = Object.entries(MAPS);
  const panes = maps.map(([map, settings]) => ({ name: map, patch: { path: { map, ...settings } } }));
  const runs = [];
  let simulation;
  for (let pair = 0; pair < PAIRS; pair++) {
    const [earlier, path] = [simulation, { from: places[2 * pair], to: places[2 * pair + 1] }];
    simulation = await Simulation.prepare({ ...scenario, path, panes }, files, { earlier });
    earlier?.free();
    const timed = ({ path }, pane) => ({ ...path, ms: time(() => simulation.repeat("query", 1, 0, pane)) });
    runs.push(simulation.report().panes.map(timed));
  }
  const built = maps.map((_, pane) => time(() => simulation.repeat("build", 1, 0, pane)));
  simulation.free();
  const joined = runs.filter((run) => run.every(({ length }) => length > 0));
  const mean = (pane, field) => sum(joined.map((run) => run[pane][field])) / joined.length;
  return maps.map(([map], pane) => ({
    map,
    nodes: runs[0][pane].nodes,
    MB: runs[0][pane].bytes / 1e6,
    "build ms": built[pane],
    joined: runs.filter((run) => run[pane].length > 0).length,
    expansions: mean(pane, "expansions"),
    "search ms": mean(pane, "ms"),
    "search / ours": mean(pane, "ms") / mean(0, "ms"),
  }));
}

/** Each is all that its body needs, with the collision tree. */
function builds(triangles, rounds) {
  const open = (triangles, body, method) => simulate({ triangles, body }, { patrol: { nodes: { random: 1 }, method } });
  const copies = repeated(triangles, 10);
  const makers = {
    one: () => open(triangles, BALL, "volume"),
    ten: () => open(copies, BALL, "volume"),
    walker: () => open(triangles, BODY, "generated"),
  };
  const ms = medians(
    mapValues(makers, (make) => () => make().free()),
    rounds,
  );
  const [small, large] = [makers.one(), makers.ten()].map((simulation) => {
    const { volume } = simulation.report();
    simulation.free();
    return volume;
  });
  return {
    nodes: small.cells,
    MB: small.bytes / 1e6,
    "build ms": ms.one,
    "build / walker's": ms.one / ms.walker,
    "time, ten / one": ms.ten / ms.one,
    "memory, ten / one": large.bytes / small.bytes,
  };
}

export default async function ({ rounds }) {
  const [rows, corpus] = [{}, process.env.WAYLEAP_CORPUS];
  if (!corpus) return { all: { skipped: "it needs WAYLEAP_CORPUS" } };
  for (const url of [...SEARCHED, ...ONLY_BUILT]) {
    const scenario = { version: 1, level: { mesh: { url } }, body: BALL };
    const [files, { name }] = [await loadFiles(scenario, () => readFileSync(join(corpus, url))), parse(url)];
    const level = Simulation.create({ ...scenario, patrol: { nodes: { random: 1 }, method: "volume" } }, files);
    const [triangles, volume] = [Float64Array.from(level.exportSolids()), level.exportVolume()];
    level.free();
    rows[name] = builds(triangles, rounds);
    if (!SEARCHED.includes(url)) continue;
    const places = scatter(volume, triangles, 2 * PAIRS);
    for (const cell of VOXELS)
      for (const { map, ...row } of await searches({ ...scenario, voxels: { cell } }, files, places))
        rows[`${name}, ${cell} m, ${map}`] = row;
  }
  return rows;
}
