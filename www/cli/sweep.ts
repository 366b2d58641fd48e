// Runs a patrol over many seeds, and writes a row for each run.
import { closeSync, openSync, writeFileSync } from "node:fs";
import { MEASURES, ruleName, ruleNamed, sampleRow } from "../engine/measures.js";
import { csvOf } from "../export/csv.js";
import { PatrolSweep, Refusal, summarise, type Sample } from "../library.js";
import { checkIsNoInput, openScenario, paneNamed, readFiles } from "./input.js";
import { table } from "./tables.js";

interface Options {
  seeds?: string;
  rules?: string;
  precision?: string;
  nodes?: string;
  pane?: string;
  out?: string;
}

const LAST_SEED = 2 ** 32 - 1;
/** More than a sweep takes, so that the engine's refusal is the one that is seen. */
const MOST_STEPS = 10_000;

function seedRange(text: string): [number, number] {
  const [, first = "", last = first] = /^(\d+)(?:(?:-|\.\.)(\d+))?$/.exec(text.trim()) ?? [];
  if (first && Number(first) <= Number(last) && Number(last) <= LAST_SEED) return [Number(first), Number(last)];
  throw new Refusal(`--seeds is a range from low to high, such as 0-999, within 0-${LAST_SEED}; it is "${text}".`);
}

const items = (text = ""): string[] => text.toLowerCase().match(/[^,\s]+/g) ?? [];

function numbers(flag: string, text?: string): number[] {
  return items(text).flatMap((item) => {
    const parts = item.split(":").map((part) => (part === "" ? NaN : Number(part)));
    const [from = NaN, to = NaN, step = NaN] = parts;
    if (parts.length === 1 && Number.isFinite(from)) return [from];
    const steps = Math.floor((to - from) / step + 1e-9);
    if (parts.length !== 3 || !(step > 0 && steps >= 0 && steps < MOST_STEPS))
      throw new Refusal(`${flag} takes numbers, as in 10,20,50, or from:to:step, as in 10:50:10; it has "${item}".`);
    return Array.from({ length: steps + 1 }, (_, index) => Number((from + index * step).toPrecision(12)));
  });
}

/** The values of each measure, for one rule at one setting. */
interface Group {
  labels: string[];
  columns: (number | undefined)[][];
}

function gather(groups: Group[], samples: Sample[]): void {
  for (const [index, sample] of samples.entries()) {
    const labels = [ruleName(sample.rule), String(sample.precision), String(sample.nodes)];
    const { columns } = (groups[index] ??= { labels, columns: MEASURES.map(() => []) });
    MEASURES.forEach((measure, column) => columns[column]?.push(measure.value(sample)));
  }
}

function meansTable(groups: Group[]): string {
  const lines = groups.flatMap(({ labels: [rule, precision, nodes], columns }) => {
    const rows = MEASURES.flatMap(({ heading }, column) => {
      const { mean, margin, count } = summarise(columns[column] ?? []) ?? {};
      if (mean === undefined) return [];
      return [[heading, mean.toFixed(5), margin == null ? "" : `± ${margin.toFixed(5)}`, `of ${count}`]];
    });
    return [`${rule}, precision ${precision}, ${nodes} nodes`, ...table(rows)];
  });
  return ["Means, with 95% confidence intervals", ...lines].join("\n");
}

function create(path: string): number {
  try {
    return openSync(path, "w");
  } catch (error) {
    throw new Refusal(`Cannot write ${path}: ${(error as Error).message}.`);
  }
}

export async function sweep(operand: string, options: Options): Promise<void> {
  const [first, last] = seedRange(options.seeds ?? "0-99");
  const source = openScenario(operand);
  const files = await readFiles(source);
  const sweep = new PatrolSweep(source.scenario, files, {
    pane: paneNamed(options.pane, source.scenario),
    rules: items(options.rules).map(ruleNamed),
    precisions: numbers("--precision", options.precision),
    nodes: numbers("--nodes", options.nodes),
  });
  if (options.out !== undefined) checkIsNoInput(options.out, operand, source, files);
  const [file, groups] = [options.out === undefined ? undefined : create(options.out), [] as Group[]];
  for (let seed = first; seed <= last; seed++) {
    const samples = sweep.samples(seed);
    const text = csvOf(samples.map(sampleRow), { hasHeader: seed === first });
    if (file === undefined) {
      // Waiting keeps a slow reader from filling memory, and hears of one that has gone.
      if (await new Promise((written) => process.stdout.once("error", written).write(text, written))) return;
      process.stdout.removeAllListeners("error");
    } else {
      writeFileSync(file, text);
      gather(groups, samples);
    }
  }
  if (file === undefined) return;
  closeSync(file);
  console.log(meansTable(groups));
}
