// Prints what a learner found, and writes the scenario with its tree.
import { dirname } from "node:path";
import { CONTENDERS, habitRows, keptText, leadOf, withTree } from "../engine/learners.js";
import { meanText } from "../engine/scores.js";
import { percent, several } from "../engine/units.js";
import { appraise, type Tactics } from "../library.js";
import { openScenario, paneNamed, readFiles, wholeNumber } from "./input.js";
import { checkIsNoInput, checkIsWritable, save } from "./output.js";
import { clearProgress, showProgress } from "./progress.js";
import { moved, scenarioText } from "./replay.js";
import { jsonText, printable, table } from "./text.js";

interface Options {
  seeds?: string;
  pane?: string;
  agent?: string;
  out?: string;
  json?: boolean;
}

function linesOf(tactics: Tactics): string[] {
  const { generation, contenders, habits, rules } = tactics;
  const names = habits.map(({ name }) => name);
  const strengths = contenders.map(({ kind, kills, deaths, share, reward }) => {
    return [CONTENDERS[kind], `${kills}`, `${deaths}`, share == null ? "-" : percent(share), meanText(reward)];
  });
  const fighting = habitRows(tactics, "fighting");
  const uses = habitRows(tactics, "share").map(([action, shares], row) => {
    return [action, ...[...shares, ...(fighting[row]?.[1] ?? [])].map(percent)];
  });
  return [
    `${names[0]} at generation ${generation}, on ${several(contenders[0]?.reward.count ?? 0, "seed")} that it never trained on`,
    ...table([["", "kills", "deaths", "of the kills", "reward of a bout"], ...strengths]),
    "",
    "Time spent on each action",
    ...table([["", ...names, ...names.map((name) => `${name}, seeing an enemy`)], ...uses]),
    "",
    "Its tree, whose branches run side by side",
    ...table(
      rules.flatMap((branch, index) =>
        branch.map((rule, place) => [place ? "" : `${index + 1}.`, leadOf(rule, place), rule.action]),
      ),
    ),
    keptText(tactics),
  ];
}

export async function tactics(operand: string, { out, json, ...numbers }: Options): Promise<void> {
  const source = openScenario(operand);
  const [seeds, agent] = [wholeNumber("--seeds", numbers.seeds), wholeNumber("--agent", numbers.agent)];
  const [{ scenario }, pane, files] = [source, paneNamed(numbers.pane, source.scenario), await readFiles(source)];
  if (out !== undefined) checkIsNoInput(out, operand, source, files);
  if (out !== undefined) checkIsWritable(out);
  const onProgress = (share: number): void => showProgress("Fighting", share);
  const found = await appraise(scenario, files, { seeds, pane, agent, onProgress }).finally(clearProgress);
  console.log(json ? jsonText({ ...found, drawing: undefined }) : linesOf(found).map(printable).join("\n"));
  if (out !== undefined) save(out, scenarioText(moved(withTree(scenario, found), source.folder, dirname(out))));
}
