// `node examples/controllers/run.js`: exports a scene, has Detour plan across it, and runs that in Rapier and in Jolt.
import { readFileSync } from "node:fs";
import { exportAs, parseScenario, Simulation } from "wayleap";
import { Character } from "./character.js";
import * as Jolt from "./jolt.js";
import * as Rapier from "./rapier.js";
import { plannerFor, runStep } from "./route.js";

const scenario = parseScenario(readFileSync(new URL("../../scenes/pad.json", import.meta.url), "utf8"));
const [simulation, { start, checkpoints }] = [Simulation.create(scenario), scenario.course];

// A game would load these three from its files.
const file = JSON.parse(new TextDecoder().decode((await exportAs(simulation, "links-json")).bytes));
const plan = plannerFor((await exportAs(simulation, "detour")).bytes, file);
const triangles = simulation.exportSolids();

const steps = plan(start, simulation.nearestFloor(checkpoints.at(-1).at));
for (const [name, { controllerFor }] of Object.entries({ Rapier, Jolt })) {
  const character = new Character(controllerFor(triangles, file.body), file);
  character.place(start);
  const outcome = steps.every((step) => runStep(character, step, 1 / 60)) ? "arrived" : "missed";
  const place = character.position.map((value) => value.toFixed(2)).join(", ");
  console.log(`${name}: ${outcome} by ${steps.filter(({ link }) => link).length} links, at (${place})`);
}
