// What a game's commands cost, asked for from JavaScript. Ours have links for every move; Detour only walks.
import * as recast from "./engines/recast.js";
import * as wayleap from "./engines/wayleap.js";
import { byLevel } from "./support/levels.js";
import { scatter } from "./support/shapes.js";
import { mapValues, median, medians, sum, time, withMeans } from "./support/timing.js";

const PAIRS = 200;
const PASSES = 3;
const MOVES_PER_ROUND = 8;
/** Metres across. */
const LARGE = 50;

const boxOn = ([x, y, z]) => ({ min: [x - 0.5, y, z - 0.5], max: [x + 0.5, y + 1, z + 0.5] });

function across({ triangles }) {
  const span = (axis) => {
    const values = triangles.filter((_, index) => index % 3 === axis).sort();
    return values.at(-1) - values[0];
  };
  return Math.max(span(0), span(2));
}

/** Each agent stands at the start of its pair, so that every search is between the same points. */
function sender(simulation, pairs, method) {
  const errands = pairs.map(([at, to]) => ({ id: simulation.spawn({ at, method }), to }));
  return () => {
    for (const { id, to } of errands) if (!simulation.setGoal(id, to)) throw new Error("A goal has no route.");
  };
}

/** By default a goal takes the exact search over every link. A* on foot is the search that Detour makes. */
function goals(level, game, detour, places, rounds) {
  const onFoot = wayleap.simulate(level, { search: "a-star", patrol: { nodes: { random: 1 }, method: "walk" } });
  const drawn = Array.from({ length: PAIRS }, (_, pair) => places.slice(2 * pair, 2 * pair + 2));
  const pairs = drawn.filter((ends) => detour(...ends) && onFoot.route(...ends));
  if (pairs.length === 0) throw new Error(`${level.name} has no route that both engines complete.`);
  const passes = {
    goal: sender(game, pairs, "generated"),
    route: () => pairs.forEach(([from, to]) => game.route(from, to)),
    walk: sender(onFoot, pairs, "walk"),
    detour: () => pairs.forEach(([from, to]) => detour(from, to)),
  };
  const jobs = mapValues(passes, (pass) => () => Array.from({ length: PASSES }, pass));
  const each = mapValues(medians(jobs, 2 * rounds), (ms) => (1000 * ms) / (PASSES * pairs.length));
  game.agents().forEach(({ id }) => game.remove(id));
  onFoot.free();
  return {
    "goal µs": each.goal,
    "route µs": each.route,
    "A* goal on foot µs": each.walk,
    "Detour route µs": each.detour,
    "goal / route": each.goal / each.route,
    "on foot / Detour": each.walk / each.detour,
  };
}

function agents(game, crowd, places, rounds) {
  const ours = { spawn: (at) => game.spawn({ at }), remove: (id) => game.remove(id) };
  function microseconds({ spawn, remove }) {
    const ids = [];
    const ms = time(() => places.forEach((at) => ids.push(spawn(at))));
    ids.forEach(remove);
    return (1000 * ms) / places.length;
  }
  const turns = Array.from({ length: 3 * rounds + 1 }, () => mapValues({ ours, crowd }, microseconds)).slice(1);
  crowd.free();
  return {
    "agent µs": median(turns.map((turn) => turn.ours)),
    "Detour agent µs": median(turns.map((turn) => turn.crowd)),
  };
}

/** The mean of moves by a metre, from floor to floor. Each is at a new place, so that nothing remembered can serve it. */
function boxMoves(game, level, places, rounds) {
  const shifts = places.map(([x, y, z]) => [
    [x, y, z],
    [x + 1, y, z],
  ]);
  const onFloor = shifts.filter((ends) => game.straightWalk(...ends)?.arrives).slice(0, 1 + MOVES_PER_ROUND * rounds);
  const [cache, id] = [recast.obstacles(level), game.addBox(boxOn(places[0]))];
  const movers = { ours: (box) => game.moveBox(id, box), detour: cache.place };
  const turns = onFloor.map(([from, to]) =>
    mapValues(movers, (move) => {
      move(boxOn(from));
      return time(() => move(boxOn(to)));
    }),
  );
  cache.free();
  return mapValues(movers, (_, name) => sum(turns.slice(1).map((turn) => turn[name])) / (turns.length - 1));
}

/** Either way the collision tree is built first, which is no part of a saved bake. The engine times that stage itself. */
function bakes(level, bake, rounds) {
  const trees = [];
  function load() {
    const loaded = wayleap.simulate(level, {}, { bake });
    if (!loaded.usedSavedBake) throw new Error(`${level.name} was baked again.`);
    trees.push(performance.getEntriesByName("Wayleap: level").at(-1).duration);
    loaded.free();
  }
  return { ...medians({ full: () => wayleap.simulate(level).free(), load }, rounds), tree: median(trees) };
}

function measure(level, rounds) {
  const [game, walking, detour] = [wayleap.simulate(level), wayleap.baker(level)(), recast.baker(level)()];
  const scattered = scatter(walking.floor("reach.there-and-back"), 2 * PAIRS);
  const [places, bake] = [scattered.map((at) => game.nearestFloor(at)), game.saveBake()];
  const row = {
    "m across": Math.round(across(level)),
    ...goals(level, game, detour.router(), places, rounds),
    ...agents(game, detour.spawner(places.length), places, rounds),
  };
  const [box, { full, load, tree }] = [boxMoves(game, level, places, rounds), bakes(level, bake, rounds)];
  [game, walking, detour].forEach((one) => one.free());
  return {
    ...row,
    "bake ms": full,
    "box ms": box.ours,
    "Detour box ms": box.detour,
    "box / bake": box.ours / full,
    "saved kB": bake.length / 1000,
    "load ms": load,
    "of that, tree ms": tree,
    "bake / load": full / load,
    "net bake / load": (full - tree) / (load - tree),
  };
}

export default async function table({ rounds }) {
  const rows = await byLevel((level) => measure(level, rounds));
  const large = Object.entries(rows).filter(([, row]) => row["m across"] > LARGE);
  if (large.length === 0) return withMeans(rows);
  return { ...withMeans(rows), [`of those over ${LARGE} m`]: withMeans(Object.fromEntries(large))["geometric mean"] };
}
