// The command `lap`: improves a course's planned run, and writes the scenario with the lap as a runner.
import { dirname } from "node:path";
import { LAST_SEED } from "../engine/limits.js";
import { LapSearch, Refusal, type LapReport } from "../library.js";
import { seconds } from "../ui/format.js";
import { openScenario, paneNamed, readFiles, wholeNumber } from "./input.js";
import { checkIsNoInput, checkIsWritable, save } from "./output.js";
import { carryOut, clearProgress } from "./progress.js";
import { moved, scenarioText } from "./replay.js";
import { jsonText, table } from "./text.js";

interface Options {
  pane?: string;
  seed?: string;
  effort?: string;
  out?: string;
  json?: boolean;
}

function effortOf(given?: string): number | undefined {
  if (given === undefined) return undefined;
  if (given.trim() !== "" && Number.isFinite(Number(given))) return Number(given);
  throw new Refusal(`--effort is a multiple of the usual work, such as 0.1 or 4, but is "${given}".`);
}

function lapText({ time, plannedTime, legs, plannedLegs, steps }: LapReport): string {
  const share = plannedTime > 0 ? `, or ${(time / plannedTime).toFixed(3)} of it` : "";
  const rows = legs.map((leg, index) => [String(index + 1), seconds(plannedLegs[index] ?? 0), seconds(leg)]);
  return [
    `The planned run takes ${seconds(plannedTime)}, and the record lap ${seconds(time)}${share}.`,
    `The search made ${(steps / 1e6).toFixed(1)} million steps of the mover.`,
    ...table([["leg", "planned", "record"], ...rows]),
  ].join("\n");
}

export async function lap(operand: string, { out, json, ...given }: Options): Promise<void> {
  const source = openScenario(operand);
  const [seed, effort] = [wholeNumber("--seed", given.seed, [0, LAST_SEED]), effortOf(given.effort)];
  const [pane, files] = [paneNamed(given.pane, source.scenario), await readFiles(source)];
  if (out !== undefined) checkIsNoInput(out, operand, source, files);
  if (out !== undefined) checkIsWritable(out);
  const search = new LapSearch(source.scenario, files, { pane, seed, effort });
  const news = (): string => {
    const time = search.report()?.time;
    return time === undefined ? "planning" : seconds(time);
  };
  await carryOut("Improving the lap", () => search.advance(), news).finally(clearProgress);
  const [report, scenario] = [search.report(), search.scenario()];
  if (!report || !scenario) throw new Error("The search ended with no lap.");
  if (out !== undefined) save(out, scenarioText(moved(scenario, source.folder, dirname(out))));
  console.log(json ? jsonText(report) : lapText(report));
}
