// An audit and a fix against a bake with links, ten times a level against one, and a generated level 800 m square.
import { readFileSync } from "node:fs";
import { diceOf } from "../scripts/dice.js";
import { parseScenario, Simulation } from "../dist/library.js";
import { baker } from "./engines/wayleap.js";
import { byLevel } from "./support/levels.js";
import { callAlone } from "./support/memory.js";
import { repeated, scatter } from "./support/shapes.js";
import { median, medians, time, withMeans } from "./support/timing.js";

const [TARGETS, FIXES] = [30, 5];
const filesOf = ({ triangles }) => new Map([["level.glb", { corners: triangles, hash: "" }]]);

/** A spawn where a player would most likely be, and targets spread over all the floor, whether in reach or not. */
function scenarioOf(level, count = TARGETS) {
  const base = { version: 1, level: { mesh: { url: "level.glb" } }, body: level.body };
  const survey = Simulation.create({ ...base, reach: {} }, filesOf(level));
  const [{ start }, { navmesh }] = [survey.report().reach.findings, survey.drawWorld()];
  survey.free();
  const lift = level.body.height / 3;
  const targets = scatter(navmesh.triangles, count).map(([x, y, z]) => ({
    name: "",
    at: [x, y + lift, z],
    radius: lift,
  }));
  return { ...base, audit: { spawns: [start], targets } };
}

function audited(scenario, files) {
  const simulation = Simulation.create(scenario, files);
  while (!simulation.audit().done);
  return simulation;
}

/** Times each in turn, so that the first ones warm the compiler for the last. */
export const auditEach = (...cases) =>
  cases.map(([scenario, level]) => time(() => audited(scenario, level && filesOf(level)).free()));

function measure(scenario, files, bake, rounds) {
  const jobs = { bake: () => bake().free(), audit: () => audited(scenario, files).free() };
  const [ms, simulation] = [medians(jobs, rounds), audited(scenario, files)];
  const findings = simulation.auditReport().findings.filter(({ sameAs, fixSought }) => !sameAs && !fixSought);
  const fixes = findings.slice(0, FIXES).map(({ id }) =>
    time(() => {
      while (!simulation.mend(id).done);
    }),
  );
  const sought = findings.slice(0, FIXES).map(({ id }) => id);
  const mended = simulation
    .auditReport()
    .findings.filter(({ id, levelFix, fix }) => sought.includes(id) && (levelFix ?? fix)).length;
  simulation.free();
  return {
    "audit ms": ms.audit,
    "audit / bake": ms.audit / ms.bake,
    causes: findings.length,
    fixed: `${mended} of ${fixes.length}`,
    "median fix, in bakes": fixes.length > 0 ? median(fixes) / ms.bake : undefined,
    "slowest fix, in bakes": fixes.length > 0 ? Math.max(...fixes) / ms.bake : undefined,
  };
}

/** Ten copies side by side, each with a spawn and targets of its own. */
function tenfold([scenario, level]) {
  const ten = { ...level, triangles: repeated(level.triangles, 10) };
  const shift = (copy) => (at) =>
    at.map((value, axis) => value + ten.triangles[copy * level.triangles.length + axis] - ten.triangles[axis]);
  const copies = Array.from({ length: 10 }, (_, copy) => shift(copy));
  const spawns = copies.flatMap((moved) => scenario.audit.spawns.map(moved));
  const targets = copies.flatMap((moved) =>
    scenario.audit.targets.map((target) => ({ ...target, at: moved(target.at) })),
  );
  return [{ ...scenario, audit: { spawns, targets } }, ten];
}

function growth(one) {
  const alone = callAlone(import.meta.url, "auditEach", one).megabytes;
  const { result, megabytes } = callAlone(import.meta.url, "auditEach", one, one, tenfold(one));
  return { MB: alone, "time, ten / one": result[2] / result[1], "memory, ten / one": megabytes / alone };
}

/** Walled in, with two buildings, two crates and a pickup in each square of 40 m. Every other pickup is on a roof. */
function town(side) {
  const unit = diceOf();
  const between = (low, high) => low + (high - low) * unit();
  const box = ([x, z], [width, height, depth], yaw = 0) => ({
    min: [x, 0, z],
    max: [x + width, height, z + depth],
    yaw,
  });
  const walls = [
    box([-1, 0], [1, 12, side]),
    box([side, 0], [1, 12, side]),
    box([0, -1], [side, 12, 1]),
    box([0, side], [side, 12, 1]),
  ];
  const [boxes, targets] = [[{ min: [0, -1, 0], max: [side, 0, side] }, ...walls], []];
  for (let x = 0; x < side; x += 40) {
    for (let z = 0; z < side; z += 40) {
      const [height, width] = [between(2, 5), between(8, 16)];
      boxes.push(
        box([x + 6, z + 6], [width, height, 12]),
        box([x + 24, z + 22], [between(6, 10), between(5, 9), 8], between(0, 90)),
      );
      boxes.push(box([x + 8, z + 19], [2, between(0.8, 1.6), 2]), box([x + 12, z + 19], [2, between(1.6, 3), 2]));
      targets.push({ name: "", at: targets.length % 2 ? [x + 10, height + 0.5, z + 12] : [x + 10, 0.5, z + 30] });
    }
  }
  return { version: 1, level: { boxes }, audit: { spawns: [[side / 2 + 2, 0, side / 2 + 2]], targets } };
}

export default async function ({ rounds }) {
  const rows = await byLevel((level) => {
    const [scenario, bake] = [scenarioOf(level), baker(level, { method: "generated" })];
    return { ...measure(scenario, filesOf(level), bake, rounds), ...growth([scenario, level]) };
  });
  const scene = parseScenario(readFileSync(new URL("../scenes/audit.json", import.meta.url), "utf8"));
  const { result, megabytes } = callAlone(import.meta.url, "auditEach", [town(800)]);
  return {
    ...withMeans(rows),
    "the audit scene": measure(scene, undefined, () => Simulation.create(scene), rounds),
    "800 m square": { "audit ms": result[0], MB: megabytes },
  };
}
