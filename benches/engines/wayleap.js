// Every engine is handed its triangles in the form that it takes, before the clock starts.
import { Simulation } from "../../dist/library.js";

/** A game's map comes as a `file`, with its pads and its props. */
export function simulate(
  { triangles, body, url = "level.glb", file = { corners: triangles, hash: "" } },
  task,
  options,
) {
  return Simulation.create({ version: 1, level: { mesh: { url } }, body, ...task }, new Map([[url, file]]), options);
}

/** Our bake also builds the collision tree and finds the closed solids, for which the peers have no counterpart. */
export function baker(level, { method = "walk", reach = false, start } = {}) {
  const task = start
    ? { course: { start, checkpoints: [{ at: start }], method } }
    : { patrol: { nodes: { random: 1 }, method } };
  return () => {
    const simulation = simulate(level, task);
    // Reach, with the tight ways that it takes, is found when it is first asked for.
    if (reach) simulation.report();
    return {
      floor: (layer = "navmesh") => simulation.drawWorld()[layer].triangles,
      router: (search) => (from, to) => simulation.route(from, to, { search })?.corners,
      free: () => simulation.free(),
    };
  };
}

export const wanderers = (level, count) => simulate(level, { crowd: { count, method: "walk" }, duration: 3600 });

export function crowd(level, count) {
  const simulation = wanderers(level, count);
  return {
    tick: () => simulation.step(),
    positions: () => simulation.agents().map(({ position }) => position),
    free: () => simulation.free(),
  };
}
