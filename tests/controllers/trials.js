// An export's links and routes, tried by a character in Rapier or Jolt. Where that ends up is the judge, not the follower.
import assert from "node:assert/strict";
import { pickerOf } from "../../scripts/dice.js";
import { Character } from "../../examples/controllers/character.js";
import { plannerFor, runStep } from "../../examples/controllers/route.js";
import { flood, middleOf, waysOf } from "./floor.js";
import { propsIn } from "./props.js";

export const ENGINES = {
  Rapier: await import("../../examples/controllers/rapier.js"),
  Jolt: await import("../../examples/controllers/jolt.js"),
};
export const FRAME_RATES = [30, 60, 144];

/** On its feet, within two radii of a point in plan, and on that floor. */
function standsAt({ position, grounded, body }, [x, y, z]) {
  const apart = Math.hypot(position[0] - x, position[2] - z);
  return grounded && apart <= 2 * body.radius && Math.abs(position[1] - y) <= body.stepHeight + body.radius;
}

/** `level` has an export's `body` and `volumes`, its `solids`, and its `props` with their `triangles`. */
export function trialsIn(engine, level) {
  const controller = ENGINES[engine].controllerFor(level.solids, level.body);
  const [props, character] = [propsIn(controller, level.props), new Character(controller, level)];
  return {
    character,
    /** At the first try, from the link's start. */
    lands(link, rate) {
      const among = link.gate && props.among(character, link);
      character.place(link.path[0]);
      const hasArrived = runStep(among?.character ?? character, { link }, 1 / rate);
      const onto = link.timed?.toProp;
      const isThere = onto === undefined ? standsAt(character, link.to) : among.standsOn() === onto;
      among?.end();
      return hasArrived && isThere;
    },
    /** With no second try, and no new plan. Gives the step at which it failed, if it did. */
    failure({ from, to, steps }, rate) {
      // A navmesh may lie a little under the ground.
      character.place(from.with(1, from[1] + level.body.stepHeight));
      character.grounded = false;
      const failed = steps.find((step) => !runStep(character, step, 1 / rate));
      return failed ?? (standsAt(character, to) ? undefined : steps.at(-1));
    },
    free: () => controller.free(),
  };
}

/** Seeded pairs of places, each on floor that a link leaves or lands on, with Detour's route where that takes a link. */
export function routesIn({ mesh, detour, links, areas, body }, count) {
  const [plan, open] = [plannerFor(detour, { areas, links, body }), links.filter(({ gate }) => !gate)];
  const pick = pickerOf();
  const [routes, { anyhow }] = [[], waysOf({ mesh, links: open })];
  const leadsTo = (polygon) => flood([polygon], anyhow);
  for (let tries = 0; tries < 30 * count && routes.length < count && open.length > 0; tries++) {
    const ends = [pick(open).fromPolygon, pick(open).toPolygon];
    const [from, to] = ends.map((polygon) => middleOf(mesh, polygon));
    const steps = plan(from, to);
    assert.equal(Boolean(steps), leadsTo(ends[0]).has(ends[1]), `Detour's plan from ${from} to ${to}`);
    if (steps?.some(({ link }) => link)) routes.push({ from, to, steps });
  }
  return routes;
}
