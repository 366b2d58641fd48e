// Asks the engine all that the page does of a family's scenarios, until the reader changes something. It runs in a
// process of its own, with a module that marks the code that has run. It saves the marks, and prints the scenarios' words.
import { readFileSync, writeFileSync } from "node:fs";
import { hasFighters } from "../../www/engine/fighters.js";
import { hasAudit } from "../../www/engine/places.js";
import { wordsOf } from "../../www/engine/words.js";
import { service } from "../../www/engine/service.js";
import { initSync, WasmFaceTree } from "../../build/wasm/wayleap.js";

/** @typedef {import("../../www/engine/types.js").Scenario} Scenario */
/** @typedef {Scenario | { link: Scenario }} Opened */

/** More than the module has marks. */
const MARKS = 1 << 19;
/** A crowd runs for minutes, and does nothing new after this. */
const LAST_TICK = 1200;
/** After that. Until then every tick is shown, since the page may ask for any. */
const TICKS_BETWEEN_FRAMES = 7;
/** Links that are pointed at, in each pane. */
const POINTED_AT = 60;

let revision = 0;

// Work is sliced by the clock. With one that runs by calls, every build cuts the same engines.
let now = 0;
performance.now = () => (now += 3);

/**
 * @param {Scenario} scenario
 * @param {import("../../www/engine/protocol.js").AuditItem} [witness]
 */
async function play(scenario, witness) {
  const loaded = await service.load({ scenario, files: new Map() }, [++revision, revision - 1], 0, () => {}, witness);
  if (loaded.kind !== "loaded") throw new Error(`${scenario.title} did not load: ${JSON.stringify(loaded)}`);
  // The page may ask for a report after any slice.
  for (let isDone = !hasAudit(scenario); !isDone; service.frame(revision, 0, [])) {
    isDone = /** @type {{ done: boolean }} */ (service.ask(revision, "audit", [])).done;
    service.ask(revision, "auditReport", []);
  }
  if (loaded.crowdsEnd === undefined) {
    while (!service.lookAhead(revision)?.isEnd);
    while (!service.explain(revision)?.done);
    while (!service.measure(revision)?.done);
  }
  const end = loaded.crowdsEnd === undefined ? (service.lookAhead(revision)?.tick ?? 0) : LAST_TICK;
  for (let tick = 0; tick < end; tick += tick < LAST_TICK ? 1 : TICKS_BETWEEN_FRAMES) service.frame(revision, tick, []);
  if (hasFighters(scenario)) debug(end, loaded.worlds.length);
  [end, 1].forEach((tick) => service.frame(revision, tick, []));
  loaded.worlds.forEach((world, pane) => point(world?.drawing["navmesh.wall"]?.lines ?? [], pane));
}

/**
 * The debugger opens with a fight.
 * @param {number} end
 * @param {number} panes
 */
function debug(end, panes) {
  service.decisions(revision, 0, end);
  service.watch(Array.from({ length: panes }, () => 0));
  for (let tick = 0; tick < Math.min(end, LAST_TICK); tick += TICKS_BETWEEN_FRAMES) service.frame(revision, tick, []);
  service.watch([]);
}

/**
 * A pointer that only passes over the stage must not send for the whole engine.
 * @param {ArrayLike<number>} walls
 * @param {number} pane
 */
function point(walls, pane) {
  for (let at = 0; at < walls.length; at += 3 * Math.ceil(walls.length / 3 / POINTED_AT)) {
    const [x = 0, y = 0, z = 0] = Array.from({ length: 3 }, (_, axis) => walls[at + axis]);
    // From overhead, as in plan, and from all round, as in 3D. The last passes wide.
    for (const [turn, wide] of [0, 0, 0.5, 3, 100].entries()) {
      const [dx, dz] = [Math.cos(at) * 15 * turn, Math.sin(at) * 15 * turn];
      service.ask(revision, "candidates", [[x + wide + dx, y + 30, z + dz], [x + wide - dx, y - 30, z - dz], pane]);
    }
  }
}

/** @param {string} link */
function scenarioIn(link) {
  const read = service.read("link", link);
  if (read.kind !== "read") throw new Error(read.message);
  return read.scenario;
}

/** @param {Opened} given */
async function rehearse(given) {
  const own = "link" in given ? given.link : given;
  const link = service.linkTo(own, service.linkTo(own, "https://example.org/wayleap/"));
  const scenario = "link" in given ? scenarioIn(link) : own;
  if (scenario.view?.ghosts) await service.level({ scenario, files: new Map() });
  await play(scenario);
  for (const { id } of (hasAudit(scenario) && service.audit(revision)?.report.findings) || []) {
    service.ask(revision, "drawFinding", [id, 0]);
    if (service.ask(revision, "witness", [id, 0])) await play(scenario, { id, pane: 0 });
  }
}

const [, , watched = "", out = ""] = process.argv;
/** @type {Opened[]} */
const scenarios = JSON.parse(readFileSync(0, "utf8"));
await service.start(readFileSync(watched), () => Promise.reject(new Error("It names a file.")));
for (const scenario of scenarios) await rehearse(scenario);
// The page casts its own rays. What that calls through a pointer cannot be kept by its name.
const storeys = new WasmFaceTree(Float32Array.from([1, 3, 2, 2].flatMap((y) => [0, y, 0, 0, y, 4, 4, y, 0])));
storeys.hits(Float64Array.of(1, 9, 1), Float64Array.of(1, 0, 1), true);

const { memory } = initSync({ module: new Uint8Array() });
writeFileSync(out, new Uint8Array(memory.buffer, 0, MARKS));
console.log(JSON.stringify(wordsOf(scenarios)));
