// Sets generated links against the voxel search: on both built-in courses, and on a game's level if it is at hand.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { inspect, loadFile } from "../dist/library.js";

/** @typedef {import("../dist/library.js").Vector} Vector */

/** Metres. Anchors are two thirds of the hook's range apart, and as far over the mean pickup as on the obstacle course. */
const [SPACING, OVERHEAD] = [10, 9];
const EVERY_MOVE = { hookRange: 15, bounceSpeed: 13 };
const OBSTACLE_COURSE = JSON.parse(readFileSync("scenes/obstacle-course.json", "utf8"));

/**
 * A runner that misses a checkpoint makes the command's status 1, and is a result like any other.
 * @param {string[]} args
 */
function compare(...args) {
  try {
    return execFileSync(process.execPath, ["dist/cli.js", "compare", ...args], { encoding: "utf8" });
  } catch (error) {
    const { status, stdout } = /** @type {{ status: number, stdout: string }} */ (error);
    if (status !== 1) throw error;
    return stdout;
  }
}

/**
 * @param {number} from
 * @param {number} to
 */
function multiplesBetween(from, to) {
  const [first, last] = [Math.ceil(from / SPACING), Math.floor(to / SPACING)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * SPACING);
}

/**
 * From the game's first spawn, through its pickups in the order of its file, with the obstacle course's body.
 * @param {string} levels
 */
async function diveCourse(levels) {
  const [url, game] = [
    resolve(levels, "dive_level.glb"),
    JSON.parse(readFileSync(join(levels, "dive_level.json"), "utf8")),
  ];
  /** @type {Vector[]} */
  const pickups = [
    ...game.healthPackSpawningPoints,
    ...game.shotgunSpawningPoints,
    ...game.assaultRilflesSpawningPoints,
  ];
  const { min, max } = /** @type {{ min: Vector, max: Vector }} */ (inspect(url, await loadFile(url, readFileSync)));
  const height = Math.round(pickups.reduce((sum, [, y]) => sum + y, 0) / pickups.length + OVERHEAD);
  const anchors = multiplesBetween(min[0], max[0]).flatMap((x) =>
    multiplesBetween(min[2], max[2]).map((z) => ({ at: [x, height, z] })),
  );
  console.log(`dive_level.glb, with ${anchors.length} anchors at a height of ${height} m`);
  return {
    version: 1,
    level: { mesh: { url }, anchors },
    body: OBSTACLE_COURSE.body,
    course: {
      start: game.competitorSpawningPoints[0].position,
      checkpoints: pickups.map((at) => ({ at, radius: 0.8 })),
    },
    panes: ["generated", "voxel"].flatMap((method) => [
      { name: `${method}, jumping only`, patch: { course: { method } } },
      { name: `${method}, every move`, patch: { course: { method }, body: EVERY_MOVE } },
    ]),
  };
}

/** @param {object} scenario */
function printRace(scenario) {
  const folder = mkdtempSync(join(tmpdir(), "wayleap-"));
  const file = join(folder, "race.json");
  writeFileSync(file, JSON.stringify(scenario));
  console.log(compare(file));
  rmSync(folder, { recursive: true });
}

console.log("obstacle-course.json");
// It takes the place of the record lap, which is no bot's.
const jumpingVoxels = { name: "Voxel, jumping only", patch: { course: { method: "voxel" } } };
printRace({ ...OBSTACLE_COURSE, panes: [...OBSTACLE_COURSE.panes.slice(0, -1), jumpingVoxels] });
console.log(`chasm.json\n${compare("scenes/chasm.json")}`);
const corpus = process.env.WAYLEAP_CORPUS;
if (corpus) printRace(await diveCourse(join(corpus, "levels")));
else console.log("dive_level.glb: skipped, since it needs WAYLEAP_CORPUS");
