// How the lab words each measure, and how it marks each rule.
import { MEASURES, type MeasureColumn } from "../../engine/measures.js";
import type { Rule } from "../../engine/types.js";
import { capitalised } from "../../engine/units.js";
import { display } from "../../shell/display.js";
import { ruleTitle, type Units } from "../../shell/settings/rules.js";
import { PALETTES, runnerColour, type Colour } from "../../stage/palette.js";
import type { Axis } from "../../shell/charts/Chart.js";
import { GLYPHS, type Look } from "../../shell/charts/marks.js";

type Quantity = "length" | "time" | "share" | "count" | "degrees" | "ratio";

export interface Term extends MeasureColumn {
  quantity: Quantity;
  definition: string;
}

const MEANINGS: Record<string, [Quantity, string]> = {
  length: ["length", "Of the first lap, from node to node by the metric. On a level, the body may walk more or less."],
  ratio_to_best: ["ratio", "The first lap's length over that of the best route through the same nodes."],
  stops: ["count", "On the first lap. The others are searched from within the precision."],
  time_to_cover: ["time", "Until every node has been searched. There is none if some node never is."],
  seen: ["share", "The share of the floor that the enemy saw at any time."],
  longest_unvisited: [
    "time",
    "The longest that any node waits to be searched. In a single lap, that is the whole run.",
  ],
  turning: ["degrees", "The sum of the first lap's changes of heading, left and right alike."],
  crossings: ["count", "How often the first lap crosses itself, seen from above."],
  predictability: ["share", "How often a watcher who knows the recent moves guesses the next node."],
};

export const TERMS: Term[] = MEASURES.map((column) => {
  const [quantity, definition] = MEANINGS[column.key] ?? ["ratio", ""];
  return { ...column, quantity, definition, heading: capitalised(column.heading) };
});

export const termFor = (key: string): Term => TERMS.find((term) => term.key === key) as Term;

const unitOf = ({ quantity }: Term, units: Units): string | undefined =>
  quantity === "length" || quantity === "time" ? units[quantity] : undefined;

export const withUnit = (text: string, unit?: string): string => (unit ? `${text} ${unit}` : text);

/** With its unit, or a dash if there is none. Four decimals suit the unit square, but not metres. */
export function written(term: Term, value: number | null | undefined, units: Units): string {
  if (value == null) return "–";
  const unit = unitOf(term, units);
  return withUnit(unit || (term.quantity === "length" && value >= 1000) ? value.toFixed(1) : term.format(value), unit);
}

export function axisOf(term: Term, units: Units): Axis {
  const { heading, quantity } = term;
  const unit = unitOf(term, units) ?? (quantity === "time" ? "length walked" : undefined);
  const label = unit ? `${heading} (${unit})` : heading;
  return {
    label,
    isShare: quantity === "share",
    isWhole: quantity === "count",
    suffix: quantity === "degrees" ? "°" : "",
  };
}

const MARKS: Record<Extract<Rule, string> | "lag", [Colour, Look["glyph"]]> = {
  nearest: ["blue", "disc"],
  "one-step-back": ["orange", "triangle"],
  lag: ["pink", "diamond"],
  random: ["muted", "plus"],
  "game-search": ["red", "square"],
  best: ["green", "star"],
};

export function paneLook(name: string, pane: number): Look {
  const glyphs = Object.keys(GLYPHS) as Look["glyph"][];
  return {
    name,
    colour: PALETTES[display.value.theme][runnerColour(pane)],
    glyph: glyphs[pane % glyphs.length] ?? "disc",
  };
}

export function lookOf(rule: Rule): Look {
  const [colour, glyph] = MARKS[typeof rule === "string" ? rule : "lag"];
  return { name: ruleTitle(rule), colour: PALETTES[display.value.theme][colour], glyph };
}
