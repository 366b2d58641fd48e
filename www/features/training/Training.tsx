// The way into the training, so that it loads as one piece.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { isSameLearner, learnersIn, type Whom } from "../../engine/learners.js";
import { close } from "../../shell/registry.js";
import { session, type Run } from "../../shell/session.js";
import { ChoiceField } from "../../ui/ChoiceField.js";
import { Tabbed } from "../../ui/Tabbed.js";
import "./training.css";
import { Curve } from "./Curve.js";
import { Found } from "./Found.js";
import { Enrol, Lesson } from "./Lesson.js";

const TABS = ["Train", "What it found"] as const;

const tab = signal<(typeof TABS)[number]>("Train");
const chosen = signal<Whom>();

export function Training({ run }: { run: Run }): JSX.Element {
  const { draft: tried } = session.value;
  const draft = tried?.origin === run.draft.origin ? tried : run.draft;
  const learners = learnersIn(draft.scenario);
  const learner = learners.find((one) => isSameLearner(one, chosen.value)) ?? learners[0];
  const choices = learners.map(({ pane, name }, index): [number, string] => {
    return [index, [draft.scenario.panes?.[pane]?.name, name].filter(Boolean).join(": ")];
  });
  return (
    <Tabbed
      name="Training"
      shortcut="T"
      tabs={learner ? TABS : ["Train"]}
      tab={learner ? tab.value : "Train"}
      onChoose={(name) => (tab.value = name)}
      onClose={() => close("Training")}
    >
      {learner && learners.length > 1 && (
        <section>
          <ChoiceField
            label="Learner"
            choices={choices}
            value={learners.indexOf(learner)}
            onChange={(index) => (chosen.value = learners[index])}
          />
        </section>
      )}
      {!learner && <Enrol scenario={draft.scenario} />}
      {learner && tab.value === "Train" && (
        <>
          <Curve draft={draft} learner={learner} />
          <Lesson scenario={draft.scenario} learner={learner} />
        </>
      )}
      {learner && tab.value === "What it found" && <Found draft={draft} learner={learner} />}
    </Tabbed>
  );
}
