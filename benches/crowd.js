// Wandering crowds, from the same starts: ours, which moves each body against the triangles, and Detour's, at its
// default quality of avoidance and at its lowest.
import * as recast from "./engines/recast.js";
import * as wayleap from "./engines/wayleap.js";
import { byLevel } from "./support/levels.js";
import { planArea, planDistance, scatter } from "./support/shapes.js";
import { mapValues, median, sum, time, withMeans } from "./support/timing.js";

const MOST_AGENTS = 1000;
/** The floor that each agent has at least, in square radii: 8 m² for the usual body. */
const ROOM = 50;
/** The crowds take turns of so many ticks. The first turns are not counted. */
const TICKS = 10;
const TURNS_TO_SETTLE = 12;
const TURNS_PER_ROUND = 12;

/** The share of the agents that overlap another by more than half a radius. */
function overlapping(positions, { radius, height }) {
  const overlap = (a, b) => a !== b && Math.abs(a[1] - b[1]) < height && planDistance(a, b) < 1.5 * radius;
  return positions.filter((a) => positions.some((b) => overlap(a, b))).length / positions.length;
}

function turn(crowd, body) {
  crowd.redirect?.();
  const before = crowd.positions();
  const ms = time(() => Array.from({ length: TICKS }, crowd.tick)) / TICKS;
  const after = crowd.positions();
  const metres = sum(after.map((at, agent) => planDistance(at, before[agent]))) / after.length;
  return { ms, overlap: overlapping(after, body), speed: (metres * 60) / TICKS };
}

function measure(level, rounds) {
  const baked = mapValues({ wayleap, recast }, (engine) => engine.baker(level)());
  const floor = baked.wayleap.floor("reach.there-and-back");
  const agents = Math.min(MOST_AGENTS, Math.ceil(planArea(floor) / (ROOM * level.body.radius ** 2)));
  const ours = wayleap.crowd(level, agents);
  const goals = scatter(floor, 4 * agents);
  const [detour, lowest] = [{}, recast.LOWEST_AVOIDANCE].map((own) => baked.recast.crowd(ours.positions(), goals, own));
  const turns = Array.from({ length: TURNS_TO_SETTLE + TURNS_PER_ROUND * rounds }, () =>
    mapValues({ ours, detour, lowest }, (crowd) => turn(crowd, level.body)),
  ).slice(TURNS_TO_SETTLE);
  [ours, detour, lowest, baked.wayleap, baked.recast].forEach((one) => one.free());

  const ms = (engine) => median(turns.map((both) => both[engine].ms));
  const mean = (engine, figure) => sum(turns.map((both) => both[engine][figure])) / turns.length;
  return {
    agents,
    "ours ms": ms("ours"),
    "Detour ms": ms("detour"),
    "lowest ms": ms("lowest"),
    "Detour / ours": ms("detour") / ms("ours"),
    "lowest / ours": ms("lowest") / ms("ours"),
    "ours % overlap": 100 * mean("ours", "overlap"),
    "Detour % overlap": 100 * mean("detour", "overlap"),
    "lowest % overlap": 100 * mean("lowest", "overlap"),
    "ours m/s": mean("ours", "speed"),
    "Detour m/s": mean("detour", "speed"),
    "lowest m/s": mean("lowest", "speed"),
  };
}

export default async ({ rounds }) => withMeans(await byLevel((level) => measure(level, rounds)));
