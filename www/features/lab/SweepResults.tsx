// What a patrol's sweep has found so far.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { sampleRow } from "../../engine/measures.js";
import { ChoiceField } from "../../ui/ChoiceField.js";
import { count } from "../../ui/format.js";
import { Slider } from "../../ui/Slider.js";
import { Table } from "../../ui/Table.js";
import { ChartKey, Named } from "../../shell/charts/Glyph.js";
import { Histograms } from "../../shell/charts/Histograms.js";
import { LineChart } from "../../shell/charts/LineChart.js";
import { useSummaries, type Summarised } from "./clerk.js";
import type { Findings } from "./findings.js";
import { TradeOff, Wins } from "./SeedBrowsers.js";
import { Heading } from "./SweepParts.js";
import { axisOf, lookOf, termFor, TERMS, withUnit, written, type Term } from "./terms.js";

const chosenKey = signal("length");
const chosenStep = signal(0);

const stepIn = ({ steps }: Findings): number => Math.min(chosenStep.value, steps - 1);

interface Measure {
  findings: Findings;
  term: Term;
  /** By step, and then by rule. */
  columns: (number | null)[][];
}

function measureOf(findings: Findings, term: Term): Measure {
  const steps = [...Array(findings.steps).keys()];
  const columns = steps.flatMap((step) => findings.plan.rules.map((_, rule) => findings.column(term, step, rule)));
  return { findings, term, columns };
}

function Trend({ subject: { findings, term }, summaries }: Summarised<Measure>): JSX.Element | null {
  const [{ range, units, plan }, step] = [findings, stepIn(findings)];
  if (!range) return null;
  const { name, unit, values } = range;
  const lines = plan.rules.map((rule, place) => ({
    ...lookOf(rule),
    means: summaries.filter((_, column) => column % plan.rules.length === place),
  }));
  const reading = withUnit(String(values[step]), unit);
  return (
    <>
      <LineChart
        title={`${term.heading} against ${name.toLowerCase()}`}
        x={{ label: unit ? `${name} (${unit})` : name, isWhole: name === "Nodes" }}
        y={{ ...axisOf(term, units), isWhole: false }}
        xs={values}
        lines={lines}
        cursor={values[step]}
      />
      <ChartKey looks={lines} />
      <p class="note">Means, with 95% confidence intervals.</p>
      <div class="field step">
        <span>
          Shown below: <b>{name === "Nodes" ? `${reading} nodes` : `precision ${reading}`}</b>
        </span>
        <Slider
          label={`${name} on show`}
          range={[0, values.length - 1, 1]}
          value={step}
          spoken={reading}
          onInput={(at) => (chosenStep.value = at)}
        />
      </div>
    </>
  );
}

function Spread({ subject: { findings, term, columns }, summaries }: Summarised<Measure>): JSX.Element {
  const { units, plan } = findings;
  const rules = plan.rules.map((rule, place) => {
    const column = stepIn(findings) * plan.rules.length + place;
    return { ...lookOf(rule), values: columns[column] ?? [], summary: summaries[column] };
  });
  const rows = rules.map(({ summary, ...look }) => ({
    name: <Named look={look} />,
    cells: [
      { figure: <b>{written(term, summary?.mean, units)}</b> },
      summary?.margin == null ? "–" : `± ${written(term, summary.margin, units)}`,
      written(term, summary?.quartiles[2], units),
      count(summary?.count ?? 0),
    ],
  }));
  return (
    <>
      <Histograms title={`${term.heading}: its distribution for each rule`} x={axisOf(term, units)} rows={rules} />
      <p class="note">Bars count seeds. Under them: the mean and its 95% interval.</p>
      <Table label="Means" headings={["Mean", "95% interval", "Median", "Seeds"]} rows={rows} />
    </>
  );
}

/** Whatever was not swept is the same in every sample. */
function settingsOf({ sweep: { provenance }, samples, range, units }: Findings): string {
  const { level, node_source, metric, closed, loop, method } = provenance;
  const span = range && `${range.values[0]} to ${range.values.at(-1)}`;
  const settings = [
    `${range?.name === "Nodes" ? span : samples[0]?.nodes} nodes (${node_source})`,
    `precision ${withUnit(String(range?.name === "Precision" ? span : samples[0]?.precision), units.precision)}`,
    `${metric} metric`,
    closed ? "returning to the start" : "not returning to the start",
    loop && "going round and round",
    method && `method ${method}`,
  ];
  return `Level: ${level}. Patrol: ${settings.filter(Boolean).join(", ")}.`;
}

interface ResultsProps {
  findings: Findings;
  isStale: boolean;
  /** The run of this sweep that is on the stage. */
  visit?: { step: number; offset: number };
}

export function SweepResults({ findings, isStale, visit }: ResultsProps): JSX.Element {
  const [{ sweep, plan, samples }, step] = [findings, stepIn(findings)];
  const terms = TERMS.filter(({ key }) => key !== "ratio_to_best" || plan.rules.includes("best"));
  const term = terms.find(({ key }) => key === chosenKey.value) ?? termFor("length");
  const choices = terms.map(({ key, heading }): [string, string] => [key, heading]);
  const measure = useMemo(() => measureOf(findings, term), [findings, term]);
  const summarised = useSummaries(measure);
  const unproven = samples.filter(({ rule, best }) => rule === "best" && best?.exact === false).length;
  const slice = { findings, step, shown: visit?.step === step ? visit.offset : undefined };
  return (
    <>
      <section aria-busy={summarised?.subject !== measure}>
        <Heading
          title={sweep.source.scenario.title || "Untitled scenario"}
          sweep={sweep}
          settings={settingsOf(findings)}
          staleness={isStale ? "The settings have changed, so run the sweep again." : undefined}
          rowOf={sampleRow}
          ending="-sweep.csv"
        />
        {unproven > 0 && (
          <p class="note">In {count(unproven)} of its runs, Best is the shortest route found, and is not proven.</p>
        )}
        <ChoiceField label="Measure" choices={choices} value={term.key} onChange={(key) => (chosenKey.value = key)} />
        <p class="note">{term.definition}</p>
        {summarised && <Trend {...summarised} />}
        {summarised && <Spread {...summarised} />}
      </section>
      <TradeOff {...slice} />
      {plan.rules.length > 1 && <Wins {...slice} />}
    </>
  );
}
