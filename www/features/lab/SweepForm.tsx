// Says what to sweep.
import type { JSX } from "preact";
import { paneScenarios } from "../../engine/patch.js";
import { agentPlaces, patrollers } from "../../engine/places.js";
import type { Scenario } from "../../engine/types.js";
import { everyRule, lagOf } from "../../shell/settings/rules.js";
import { ChoiceField } from "../../ui/ChoiceField.js";
import { slider } from "../../ui/control.js";
import { Field, NumberInput } from "../../ui/Field.js";
import { Named } from "../../shell/charts/Glyph.js";
import { sweepablePanes, type Form } from "./request.js";
import { lookOf } from "./terms.js";

const VARIED: [Form["varied"], string][] = [
  ["nothing", "Nothing"],
  ["precisions", "Precision"],
  ["nodes", "Node count"],
];

interface PartProps {
  form: Form;
  set: (change: Partial<Form>) => void;
}

function Rules({ form: { rules, lag }, set }: PartProps): JSX.Element {
  const toggle = (place: number): void =>
    set({ rules: rules.includes(place) ? rules.filter((other) => other !== place) : [...rules, place] });
  const hasLag = everyRule().some((rule, place) => lagOf(rule) !== undefined && rules.includes(place));
  return (
    <>
      <div class="chips" role="group" aria-label="Rules">
        {everyRule(lag).map((rule, place) => (
          <button key={place} type="button" aria-pressed={rules.includes(place)} onClick={() => toggle(place)}>
            <Named look={lookOf(rule)} />
          </button>
        ))}
      </div>
      {hasLag && (
        <Field
          label="Lag"
          control={slider(2, 10, 1)}
          value={lag}
          isRefused={false}
          onChange={(steps) => set({ lag: Number(steps) })}
        />
      )}
    </>
  );
}

interface NumbersProps<Values> {
  title: string;
  labels: string[];
  values: Values;
  onChange: (values: Values) => void;
}

function Numbers<Values extends number[]>({ title, labels, values, onChange }: NumbersProps<Values>): JSX.Element {
  return (
    <div class="field numbers">
      <span>{title}</span>
      {labels.map((label, index) => (
        <>
          <small>{["from", "to", "by"][index]}</small>
          <NumberInput
            label={label}
            value={values[index]}
            isRefused={false}
            onChange={(value) => onChange(values.with(index, Number(value)) as Values)}
          />
        </>
      ))}
    </div>
  );
}

function Ranges({ form, set, canVaryNodes }: PartProps & { canVaryNodes: boolean }): JSX.Element {
  const { seeds, varied } = form;
  const choices = VARIED.filter(([what]) => what !== "nodes" || canVaryNodes || varied === "nodes");
  return (
    <>
      <Numbers title="Seeds" labels={["First seed", "Last seed"]} values={seeds} onChange={(seeds) => set({ seeds })} />
      <ChoiceField label="Also vary" choices={choices} value={varied} onChange={(varied) => set({ varied })} />
      {varied !== "nothing" && (
        <Numbers
          title="Range"
          labels={["Range from", "Range to", "Range step"]}
          values={form[varied]}
          onChange={(span) => set({ [varied]: span })}
        />
      )}
    </>
  );
}

export function SweepForm({ scenario, form, set }: PartProps & { scenario: Scenario }): JSX.Element {
  const panes = sweepablePanes(scenario).map((pane): [number, string] => [pane, scenario.panes?.[pane]?.name ?? ""]);
  const seen = paneScenarios(scenario)[form.pane] ?? scenario;
  const [patrol] = patrollers(seen);
  return (
    <>
      <h2>Sweep {agentPlaces(seen).length > 1 && `${patrol?.name}'s patrol, alone`}</h2>
      <Rules form={form} set={set} />
      {panes.length > 1 && (
        <ChoiceField label="Settings of" choices={panes} value={form.pane} onChange={(pane) => set({ pane })} />
      )}
      <Ranges form={form} set={set} canVaryNodes={patrol !== undefined && "random" in patrol.settings.nodes} />
    </>
  );
}
