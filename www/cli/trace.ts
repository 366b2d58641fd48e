import { closeSync, writeFileSync } from "node:fs";
import type { Simulation } from "../library.js";
import { create } from "./output.js";

const ROWS_PER_WRITE = 4096;

/** Runs to the end, writing the first pane's agents as a CSV row each per tick. */
export function runWithTrace(simulation: Simulation, path: string): void {
  const file = create(path);
  const rows = ["tick,agent,x,y,z,grounded\n"];
  for (let last = false; !last;) {
    for (const { id, position, grounded } of simulation.agents()) {
      rows.push(`${simulation.tick},${id},${position.map((value) => value.toFixed(6)).join()},${Number(grounded)}\n`);
    }
    last = simulation.finished;
    if (last || rows.length >= ROWS_PER_WRITE) writeFileSync(file, rows.splice(0).join(""));
    if (!last) simulation.step();
  }
  closeSync(file);
}
