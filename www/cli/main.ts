import { basename } from "node:path";
import { parseArgs, type ParseArgsConfig } from "node:util";
import manifest from "../../package.json";
import { hasCrowd } from "../engine/crowds.js";
import { LEVELS_IN_WORDS } from "../engine/kinds.js";
import { inspect, linkTo, Refusal, Simulation, type Files, type Report, type Scenario } from "../library.js";
import { audit } from "./audit.js";
import { comparisonOf } from "./comparison.js";
import { timeCourses } from "./costs.js";
import { EXIT } from "./exit.js";
import { exportFile } from "./export.js";
import { decisionsOf, logTable } from "./fights.js";
import { advise, openLevel, openScenario, readFile, readFiles, withMeshHash, type Source } from "./input.js";
import { lap } from "./lap.js";
import { checkIsNoInput } from "./output.js";
import { everyMap, pathAcross, proposalLine, timePaths, timesOf } from "./paths.js";
import { agentNamed, writeReplay } from "./replay.js";
import { review } from "./review.js";
import { sceneTable, sceneText } from "./scenes.js";
import { DEFAULT_BASE, serve } from "./serve.js";
import { sweep } from "./sweep.js";
import { comparisonTable, measuresTable, reportTable, summaryTable } from "./tables.js";
import { tactics } from "./tactics.js";
import { jsonText, printable, referenceLines } from "./text.js";
import { runWithTrace } from "./trace.js";
import { train } from "./train.js";

const USAGE = `Usage:
  wayleap audit SCENARIO [--json]                Find what a player cannot reach, and his traps, escapes and skips
                [--fixes]                        ...and search for a change that mends each
                [--baseline REPORT]              ...and list what differs from an earlier --json report
                [--witnesses DIR]                ...and write a scenario that replays each claim
                [--markdown FILE] [--base URL]   ...and a summary for a pull request, with a plan and links
                [--html FILE]                    ...and one page with the summary and the replays
  wayleap audit LEVEL [--map NAME]               The same, from the spawns and targets that the file names
  wayleap run SCENARIO [--json] [--trace FILE]   Run it to its end, and print the report
              [--measures]                       ...and each patrol's measures
              [--log]                            ...and the fighters' decisions
              [--replay FILE] [--agent N]        ...and write a scenario that replays one agent's run
  wayleap compare SCENARIO [--json]              Compare its panes, or else every method, patrol rule or map
  wayleap compare LEVEL [--json]                 Compare every map across a level
  wayleap sweep SCENARIO [--seeds 0-99]          Write a patrol's measures as CSV, a row for each seed and setting
                [--rules best,nearest,lag-3] [--precision 0:0.4:0.1] [--nodes 10,30] [--pane N] [--out FILE]
                [--difficulty 0:1:0.25]          ...or fighters' hits, kills and deaths
                [--lead | --no-lead]
  wayleap lap SCENARIO [--json] [--pane N]       Improve a course's planned run, and print the record lap
              [--seed N] [--effort X]            ...from another seed, or with X times the usual work
              [--out FILE]                       ...and write the scenario with that lap as a runner
  wayleap train SCENARIO --out FILE [--seed N]   Train each learner, and write the scenario with what was learnt
                [--afresh] [--workers N]         ...from nothing, and on so many threads
  wayleap tactics SCENARIO [--json] [--seeds N]  Show a learner's strength and habits, and distil it into a tree
                  [--pane N] [--agent N]         ...for that learner
                  [--out FILE]                   ...and write the scenario with a pane for the tree
  wayleap link SCENARIO [--base URL]             Print the share link
  wayleap export SCENARIO --out FILE [--pane N]  Write the navmesh (.obj, .glb), the links (.json), the plan (.svg)
                 [--table NAME]                  or a table (.csv): standings, splits, legs, patrol, fighters,
                                                 decisions or links
                 [--arcs]                        ...or the links' arcs as lines (.obj, .glb)
                 [--cells]                       ...or the cells of the 3D navmesh (.json, .obj)
                 [--for ENGINE]                  ...or the navmesh and links for detour, navcat, godot, unity or unreal
                 [--tight] [--unreachable]       ...with the links that are otherwise left out
  wayleap export LEVEL --out FILE [--map NAME]   The same, from the spawns that the file names
  wayleap review SCENARIO|LEVEL --navmesh FILE   Try an engine's navmesh, Detour's or an OBJ: its broken links, and
                 [--json] [--map NAME]           the floor and jumps that it is missing
                 [--links FILE] [--pane N]       ...with its links in JSON
                 [--scale N] [--axes x,z,-y]     ...in other units and axes
  wayleap inspect FILE [--json] [--map NAME]     Summarise a level or a point file
  wayleap scenes [NAME]                          List the built-in scenes, or print one to start from
  wayleap serve [--port N]                       Serve the page on 127.0.0.1
  wayleap serve LEVEL|SCENARIO [--port N]        ...with that file open, and run it again on each save

SCENARIO is a file, a share link, or the name of a built-in scene.
LEVEL is a file: ${LEVELS_IN_WORDS}.
--map names one of the maps in a .pk3.

Exit status: 0 when every checkpoint was reached and there are no problems,
1 when the run finished otherwise, 2 when the input was refused,
3 when memory ran out or Wayleap met a fault of its own.
An audit gives 1 if there is a finding, or with --baseline, a new one.
A review gives 1 if there is a finding, and 2 if the navmesh does not lie on the level.`;

const flag = { type: "boolean" } as const;
const json = flag;
const text = { type: "string" } as const;

function parse<Options extends ParseArgsConfig["options"]>(
  args: string[],
  options: Options,
  operand?: string,
  isOptional = false,
) {
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: operand !== undefined });
    if (operand && positionals.length !== 1 && !(isOptional && positionals.length === 0))
      throw new Error(`Give exactly one ${operand}.`);
    return { values, operand: positionals[0] ?? "" };
  } catch (error) {
    throw new Refusal(`${(error as Error).message}\n\n${USAGE}`);
  }
}

/** The report, with the measures of any patrols and the log of decisions if they are asked for. Gives the exit status. */
function print(
  simulation: Simulation,
  scenario: Scenario,
  options: { json?: boolean; measures?: boolean; log?: boolean; times?: object[]; tickTimes?: object[] },
  tabled: (report: Report) => string,
): number {
  const report = simulation.report();
  while (options.measures && !simulation.measure().done);
  const studies = Array.from({ length: simulation.paneCount }, (_, pane) => simulation.study(pane));
  const figures = studies.some(Boolean) ? studies.map((study) => study && { ...study, drawing: undefined }) : undefined;
  const decisions = options.log ? decisionsOf(simulation) : undefined;
  if (options.json)
    console.log(
      jsonText({ ...report, studies: figures, decisions, times: options.times, tickTimes: options.tickTimes }),
    );
  else console.log(tabled(report) + (figures ? `\n\n${measuresTable(report, figures)}` : ""));
  if (decisions && !options.json) console.log(logTable(decisions, scenario));
  return report.success ? EXIT.success : EXIT.shortfall;
}

async function compareMaps(scenario: Scenario, files: Files, asJson?: boolean): Promise<number> {
  const { panes, paths } = await everyMap(scenario, files);
  const success = panes.every(({ problems }) => problems.length === 0);
  if (asJson) console.log(jsonText({ success, path: scenario.path, panes, times: timesOf(paths) }));
  else console.log(comparisonTable(panes, scenario, paths));
  return success ? EXIT.success : EXIT.shortfall;
}

async function compareMapsAcross(level: Source, asJson?: boolean): Promise<number> {
  const files = await readFiles(level);
  const path = pathAcross(level.scenario, files);
  if (!asJson) console.log(proposalLine(path));
  return compareMaps({ ...level.scenario, path }, files, asJson);
}

const commands: Record<string, (args: string[]) => number | Promise<number>> = {
  audit(args) {
    const options = { json, fixes: flag, baseline: text, witnesses: text, markdown: text, html: text, base: text };
    const { values, operand } = parse(args, { ...options, map: text }, "scenario or level");
    return audit(operand, values);
  },

  async run(args) {
    const options = { json, trace: text, measures: flag, log: flag, replay: text, agent: text };
    const { values, operand } = parse(args, options, "scenario");
    const [agent, source] = [agentNamed(values), openScenario(operand)];
    const files = await readFiles(source);
    for (const out of [values.trace, values.replay]) if (out !== undefined) checkIsNoInput(out, operand, source, files);
    const simulation = Simulation.create(source.scenario, files);
    if (values.trace !== undefined) runWithTrace(simulation, values.trace);
    simulation.runToEnd();
    if (values.replay !== undefined) writeReplay(simulation, source, agent, values.replay);
    return print(simulation, source.scenario, values, reportTable);
  },

  async compare(args) {
    const { values, operand } = parse(args, { json }, "scenario");
    const level = openLevel(operand);
    if (level) return compareMapsAcross(level, values.json);
    const source = openScenario(operand);
    const files = await readFiles(source);
    if (source.scenario.path && !source.scenario.panes?.length) return compareMaps(source.scenario, files, values.json);
    const scenario = comparisonOf(source.scenario, files);
    const simulation = Simulation.create(scenario, files);
    if (hasCrowd(scenario)) simulation.timeTicks();
    simulation.seek(Infinity);
    const tickTimes = hasCrowd(scenario)
      ? Array.from({ length: simulation.paneCount }, (_, pane) => simulation.takeTickTimes(pane))
      : undefined;
    const [paths, courses] = [timePaths(simulation, scenario), timeCourses(simulation)];
    const timed = [...paths, ...courses.map((costs) => ({ ...costs, agent: 0 }))];
    const times = timed.length > 0 ? timesOf(timed) : undefined;
    return print(simulation, scenario, { ...values, measures: true, times, tickTimes }, (report) =>
      scenario.panes?.length || times || tickTimes
        ? comparisonTable(report.panes ?? [report], source.scenario, paths, courses, tickTimes)
        : [reportTable(report), ...referenceLines(scenario).map(printable)].join("\n"),
    );
  },

  async sweep(args) {
    const options = { seeds: text, rules: text, precision: text, nodes: text, pane: text, out: text };
    const { values, operand } = parse(args, { ...options, difficulty: text, lead: flag, "no-lead": flag }, "scenario");
    await sweep(operand, values);
    return EXIT.success;
  },

  async lap(args) {
    const { values, operand } = parse(args, { json, pane: text, seed: text, effort: text, out: text }, "scenario");
    await lap(operand, values);
    return EXIT.success;
  },

  train(args) {
    const { values, operand } = parse(args, { seed: text, out: text, workers: text, afresh: flag }, "scenario");
    return train(operand, values);
  },

  async tactics(args) {
    const { values, operand } = parse(args, { json, seeds: text, pane: text, agent: text, out: text }, "scenario");
    await tactics(operand, values);
    return EXIT.success;
  },

  async link(args) {
    const { values, operand } = parse(args, { base: text }, "scenario");
    console.log(linkTo(await withMeshHash(openScenario(operand)), values.base ?? DEFAULT_BASE));
    return EXIT.success;
  },

  async export(args) {
    const choices = { for: text, arcs: flag, cells: flag, tight: flag, unreachable: flag };
    const { values, operand } = parse(args, { out: text, pane: text, map: text, table: text, ...choices }, "scenario");
    await exportFile(operand, values);
    return EXIT.success;
  },

  review(args) {
    const options = { navmesh: text, links: text, scale: text, axes: text, map: text, pane: text, json };
    const { values, operand } = parse(args, options, "scenario or level");
    return review(operand, values);
  },

  async inspect(args) {
    const { values, operand } = parse(args, { json, map: text }, "file");
    const level = openLevel(operand, values.map);
    const file = await readFile(operand, values.map);
    const summary = inspect(operand, file);
    const [url, leftOut] = [basename(operand), "corners" in file && file.leftOut?.length ? file.leftOut : undefined];
    if (level) advise(level.scenario, new Map([[url, file]]));
    console.log(values.json ? jsonText({ ...summary, leftOut }) : summaryTable(summary));
    return EXIT.success;
  },

  scenes(args) {
    console.log(args.length > 0 ? sceneText(parse(args, {}, "scene").operand).trimEnd() : sceneTable());
    return EXIT.success;
  },

  async serve(args) {
    const { values, operand } = parse(args, { port: text }, "level or scenario", true);
    console.log(`Wayleap is at ${await serve(values.port, operand || undefined)}`);
    return EXIT.success;
  },
};

export async function main([name = "", ...args]: string[]): Promise<number> {
  if (name === "help" || [name, ...args].some((arg) => arg === "--help" || arg === "-h")) {
    console.log(USAGE);
    return EXIT.success;
  }
  if (name === "--version") {
    console.log(manifest.version);
    return EXIT.success;
  }
  try {
    const command = Object.hasOwn(commands, name) ? commands[name] : undefined;
    if (!command) throw new Refusal(name ? `There is no command "${name}".\n\n${USAGE}` : USAGE);
    return await command(args);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    console.error(error.message.split("\n").map(printable).join("\n"));
    return EXIT.refused;
  }
}
