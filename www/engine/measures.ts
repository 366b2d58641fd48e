// The measures of a patrol as columns. The page, the command line and the CSV all take them from here.
import type { Measures, Rule, Sample } from "./types.js";
import { percent } from "./units.js";

export interface MeasureColumn {
  /** Its heading in a CSV file. */
  key: string;
  heading: string;
  value(measures: Measures): number | undefined;
  format(value: number): string;
}

const fixed = (digits: number) => (value: number) => value.toFixed(digits);

/** Counts are whole, but their means are not. */
const count = (value: number): string => value.toFixed(Number.isInteger(value) ? 0 : 2);

function column(key: string, heading: string, field: Exclude<keyof Measures, "best">, format: MeasureColumn["format"]) {
  return { key, heading, format, value: (measures: Measures) => measures[field] ?? undefined };
}

export const MEASURES: MeasureColumn[] = [
  column("length", "length", "length", fixed(4)),
  column("ratio_to_best", "ratio to best", "ratio", fixed(3)),
  column("stops", "nodes walked to", "stops", count),
  column("time_to_cover", "time to cover", "timeToCover", fixed(2)),
  column("seen", "floor seen", "seen", percent),
  column("longest_unvisited", "longest unvisited", "longestUnvisited", fixed(2)),
  column("turning", "turning", "turning", (degrees) => `${degrees.toFixed(0)}°`),
  column("crossings", "crossings", "crossings", count),
  column("predictability", "predictability", "predictability", percent),
];

/** A rule as one word, as the command line takes it: `nearest`, or `lag-3`. */
export const ruleName = (rule: Rule): string => (typeof rule === "string" ? rule : `lag-${rule.lag}`);

/** The engine refuses a name that is no rule. */
export function ruleNamed(name: string): Rule {
  const lag = /^lag-(\d+)$/.exec(name)?.[1];
  return lag === undefined ? (name as Rule) : { lag: Number(lag) };
}

export function sampleRow(sample: Sample): Record<string, string | number | boolean | undefined> {
  const { seed, rule, precision, nodes, best } = sample;
  const measures = Object.fromEntries(MEASURES.map((column) => [column.key, column.value(sample)]));
  return { seed, rule: ruleName(rule), precision, nodes, ...measures, best_is_exact: best?.exact };
}
