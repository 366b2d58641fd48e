import { Refusal, Simulation, type Scenario } from "../library.js";
import { readBytes } from "./input.js";

/** The text of an earlier report. The engine reads it against a tiny level, so a damaged one is refused before any bake. */
export function readBaseline(path: string): string {
  const bytes = readBytes(path);
  // Windows PowerShell's > writes UTF-16.
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
  const level = { boxes: [{ min: [-1, -1, -1], max: [1, 0, 1] }] } satisfies Scenario["level"];
  const reader = Simulation.create({ version: 1, level, audit: { spawns: [[0, 0, 0]] } });
  try {
    reader.auditChanges(text);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`${path}: ${error.message}`) : error;
  }
  reader.free();
  return text;
}
