// The record lap at the usual effort, against the planned run and against a bot that only jumps.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { LapSearch, loadFiles } from "../dist/library.js";

const SCENES = ["obstacle-course", "record-lap", "every-move", "ferries"];
const ARENA = "oa_dm7";
const JUMPER = "Generated links";

/** From its first spawn through its weapons, in the order of its file: those that the game's own bots walk to. */
async function arenaCourse(folder) {
  const { spawns, pickups } = JSON.parse(readFileSync(join(folder, `${ARENA}.json`), "utf8"));
  const weapons = pickups.filter((pickup) => pickup.bots === "basic" && pickup.class.startsWith("weapon_"));
  const checkpoints = weapons.map(({ floor: [x, y, z] }) => ({ at: [x, y + 0.5, z] }));
  const scenario = { version: 1, level: { mesh: { url: `${ARENA}.bsp` } }, course: { start: spawns[0], checkpoints } };
  return [scenario, await loadFiles(scenario, (url) => readFileSync(join(folder, url)))];
}

/** Where the scenario has a runner that only jumps. */
function jumpingTime(scenario, files) {
  const pane = scenario.panes?.findIndex(({ name }) => name === JUMPER) ?? -1;
  if (pane < 0) return undefined;
  const search = new LapSearch(scenario, files, { pane, effort: 0 });
  while (!search.advance().done);
  const { plannedTime } = search.report();
  search.free();
  return plannedTime;
}

function measure(scenario, files) {
  const [before, search] = [process.cpuUsage(), new LapSearch(scenario, files)];
  while (!search.advance().done);
  const [{ user, system }, { plannedTime, time, steps, recording }] = [process.cpuUsage(before), search.report()];
  const jumping = jumpingTime(scenario, files);
  search.free();
  return {
    "jumping s": jumping?.toFixed(2),
    "planned s": plannedTime.toFixed(2),
    "record s": time.toFixed(2),
    "record / planned": time / plannedTime,
    "record / jumping": jumping && time / jumping,
    "million steps": steps / 1e6,
    "CPU s": (user + system) / 1e6,
    characters: recording.inputs.length,
  };
}

export default async function () {
  const [rows, corpus] = [{}, process.env.WAYLEAP_CORPUS];
  for (const name of SCENES) rows[name] = measure(JSON.parse(readFileSync(`scenes/${name}.json`, "utf8")));
  rows[ARENA] = corpus
    ? measure(...(await arenaCourse(join(corpus, "arenas"))))
    : { skipped: "it needs WAYLEAP_CORPUS" };
  return rows;
}
