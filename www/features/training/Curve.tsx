// Starts and stops the training, and shows its curve with a slider over the generations.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import {
  generationOf,
  isSameLearner,
  lastGenerationOf,
  learnersIn,
  NO_KILLS,
  type Learner,
} from "../../engine/learners.js";
import { meanText } from "../../engine/scores.js";
import type { Generation } from "../../engine/types.js";
import { LineChart } from "../../shell/charts/LineChart.js";
import { display } from "../../shell/display.js";
import type { Draft } from "../../shell/session.js";
import { PALETTES } from "../../stage/palette.js";
import { Button } from "../../ui/Button.js";
import { Slider } from "../../ui/Slider.js";
import { Segments } from "../../ui/Segments.js";
import { Complaint } from "../../ui/Tabbed.js";
import { curveOf, fault, isCurrent, isTraining, learntIn, pick, progress, stop, train } from "./school.js";

const MEASURES = { reward: "Reward of a bout", share: "Share of the kills" };

/** Generations. */
const AHEAD = 80;

const measure = signal<keyof typeof MEASURES>("reward");

function Launch({ draft }: { draft: Draft }): JSX.Element {
  const learners = learnersIn(learntIn(draft.scenario));
  const [hasBegun, hasMore] = [
    learners.some(generationOf),
    learners.some((one) => generationOf(one) < lastGenerationOf(one)),
  ];
  if (isTraining.value) {
    return (
      <div class="launch">
        <Button label="Stop" onClick={() => stop()} />
        <progress aria-label="Progress of the training" value={progress.value} />
        <small>{progress.value > 0 ? `${Math.floor(100 * progress.value)}%` : "Starting…"}</small>
      </div>
    );
  }
  return (
    <div class="launch">
      {hasMore && <Button primary label={hasBegun ? "Go on" : "Train"} onClick={() => void train(draft, false)} />}
      {hasBegun && <Button primary={!hasMore} label="Train afresh" onClick={() => void train(draft, true)} />}
    </div>
  );
}

function Plot({ curve, learner }: { curve: Generation[]; learner: Learner }): JSX.Element {
  const [of, shown, first] = [measure.value, generationOf(learner), curve[0]?.policy.generation ?? 0];
  const line = { name: learner.name, colour: PALETTES[display.value.theme].blue, glyph: "disc" as const };
  const [present, last] = [curve[shown - first], first + curve.length - 1];
  // It makes room ahead, but not so much that the curve is lost in it.
  const end = Math.max(Math.min(lastGenerationOf(learner), 2 * last + AHEAD), last);
  return (
    <>
      <Segments
        label="Measure"
        choices={(["reward", "share"] as const).map((key) => [key, MEASURES[key]])}
        value={of}
        onChange={(key) => (measure.value = key)}
      />
      <LineChart
        title={`${MEASURES[of]}, by generation`}
        x={{ label: "Generation", isWhole: true, extent: [first, end] }}
        y={{ label: MEASURES[of], ...(of === "share" && { isShare: true, extent: [0, 1] }) }}
        xs={curve.map(({ policy }) => policy.generation)}
        lines={[{ ...line, means: curve.map((generation) => generation[of] ?? undefined) }]}
        cursor={present && shown}
        isBanded
      />
      <div class="field generations">
        <span>On the stage</span>
        <Slider
          label="Generation on the stage"
          range={[first, last, 1]}
          value={shown}
          onInput={(wanted) => curve.slice(wanted - first, wanted - first + 1).forEach(pick)}
        />
        <b>{shown}</b>
      </div>
      <p class="note">
        {present && `Generation ${shown} earns ${meanText(present.reward)} a bout. `}
        The line is the mean of {curve[0]?.reward.count} test bouts, and the band its 95% interval.
        {!isCurrent.value && " The scenario has been changed since."}
        {curve.length > 5 && !curve.at(-1)?.share && ` ${NO_KILLS}`}
      </p>
    </>
  );
}

export function Curve({ draft, learner }: { draft: Draft; learner: Learner }): JSX.Element {
  const curve = curveOf(learner);
  const generation = generationOf(
    learnersIn(learntIn(draft.scenario)).find((one) => isSameLearner(one, learner)) ?? learner,
  );
  return (
    <section>
      <p role="status" aria-busy={isTraining.value}>
        <b>{learner.name}</b>{" "}
        {generation > 0
          ? `has had ${generation} of ${lastGenerationOf(learner)} generations.`
          : "has learnt nothing yet."}
      </p>
      <Launch draft={draft} />
      <Complaint text={fault.value} />
      {curve.length > 0 ? (
        <Plot curve={curve} learner={learner} />
      ) : (
        <p class="note">
          Each generation tries small changes to its preferences in a few dozen bouts, and keeps what earned more. It
          takes a minute or two, in this browser.
        </p>
      )}
    </section>
  );
}
