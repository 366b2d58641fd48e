// A learner's strength, its habits beside its enemy's, and the tree that copies it.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { CONTENDERS, habitRows, keptText, leadOf, withTree, type Learner } from "../../engine/learners.js";
import { meanText } from "../../engine/scores.js";
import type { Drawn, Tactics } from "../../engine/types.js";
import { focusOn } from "../../shell/display.js";
import { open } from "../../shell/registry.js";
import { load, type Draft } from "../../shell/session.js";
import { Button } from "../../ui/Button.js";
import { Field } from "../../ui/Field.js";
import { count } from "../../ui/format.js";
import { Segments } from "../../ui/Segments.js";
import { Complaint } from "../../ui/Tabbed.js";
import { Table, type Cell } from "../../ui/Table.js";
import { appraisalOf, appraise, giveUp } from "./appraisal.js";
import { places } from "./places.js";
import { isTraining } from "./school.js";

type Spell = Parameters<typeof habitRows>[1];
const SPELLS: [Spell, string][] = [
  ["fighting", "Seeing an enemy"],
  ["share", "All its life"],
];

const spell = signal<Spell>("fighting");
const showsPlaces = signal(true);

const barred = (share: number): Cell => ({ figure: `${(100 * share).toFixed(0)}%`, share });

const Strength = ({ tactics: { contenders, generation } }: { tactics: Tactics }): JSX.Element => (
  <section>
    <h2>Strength</h2>
    <Table
      label="Strength"
      headings={["Of the kills", "Kills", "Deaths", "Reward"]}
      rows={contenders.map(({ kind, share, kills, deaths, reward }) => ({
        name: CONTENDERS[kind],
        cells: [share == null ? "–" : barred(share), count(kills), count(deaths), meanText(reward)],
      }))}
    />
    <p class="note">
      Generation {generation}, on {contenders[0]?.reward.count} seeds that it never trained on.
    </p>
  </section>
);

function Habits({ tactics }: { tactics: Drawn<Tactics> }): JSX.Element {
  const [of, isShown, { pane, drawing }] = [spell.value, showsPlaces.value, tactics];
  useEffect(() => {
    places.value = isShown ? { pane, drawing } : undefined;
    return () => void (places.value = undefined);
  }, [isShown, pane, drawing]);
  return (
    <section>
      <h2>Habits</h2>
      <Segments label="Time counted" choices={SPELLS} value={of} onChange={(key) => (spell.value = key)} />
      <Table
        label="Time spent on each action"
        kind="habits"
        headings={tactics.habits.map(({ name }) => name)}
        rows={habitRows(tactics, of)
          .filter(([, shares]) => Math.max(...shares) >= 0.005)
          .map(([name, shares]) => ({ name, cells: shares.map(barred) }))}
      />
      <Field
        label="Show where each spends its time"
        control={{ kind: "switch" }}
        value={isShown}
        isRefused={false}
        onChange={(isOn) => (showsPlaces.value = isOn === true)}
      />
    </section>
  );
}

function Tree({ draft, tactics }: { draft: Draft; tactics: Tactics }): JSX.Element {
  async function run(): Promise<void> {
    const scenario = withTree(draft.scenario, tactics);
    if ((await load({ ...draft, scenario }, true))?.kind !== "loaded") return;
    focusOn((scenario.panes?.length ?? 1) - 1);
    open("Debugger");
  }
  return (
    <section>
      <h2>As a behaviour tree</h2>
      {tactics.rules.map((branch, index) => (
        <ul class="branch" key={index} aria-label={`Branch ${index + 1}`}>
          {branch.map((rule, place) => (
            <li key={place}>
              <span>{leadOf(rule, place)}</span> <b>{rule.action}</b>
            </li>
          ))}
        </ul>
      ))}
      <p class="note">The branches run side by side. {keptText(tactics)}</p>
      <div class="launch">
        <Button label="Run and edit the tree" onClick={() => void run()} />
      </div>
    </section>
  );
}

export function Found({ draft, learner }: { draft: Draft; learner: Learner }): JSX.Element {
  const { subject, share, tactics, fault } = appraisalOf(draft, learner);
  const isReady = !isTraining.value && learner.settings.policy != null;
  useEffect(
    () => void (isReady && subject === undefined && appraise(draft, learner)),
    [isReady, subject, draft, learner],
  );
  useEffect(() => giveUp, []);
  if (tactics) {
    return (
      <>
        <Strength tactics={tactics} />
        <Tree draft={draft} tactics={tactics} />
        <Habits tactics={tactics} />
      </>
    );
  }
  const waiting = isTraining.value ? "This waits for the training to end or be stopped." : "Train it first.";
  return (
    <section>
      <Complaint text={fault} />
      {!fault && <p role="status">{isReady ? "It is fighting new bouts, and being copied into a tree…" : waiting}</p>}
      {share !== undefined && (
        <div class="launch">
          <progress aria-label="Progress of the bouts" value={share} />
        </div>
      )}
    </section>
  );
}
