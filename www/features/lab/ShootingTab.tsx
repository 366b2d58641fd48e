// How the fighters on show shoot, over many seeds. It runs by itself for as long as it is open.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useId, useLayoutEffect, useMemo } from "preact/hooks";
import { fightSampleRow, type Cast } from "../../engine/fighters.js";
import { Scores, shootersOf, type Score } from "../../engine/scores.js";
import type { FightSample } from "../../engine/types.js";
import { session, type Draft, type Origin } from "../../shell/session.js";
import { EveryAim } from "../../shell/settings/EveryAim.js";
import { Button } from "../../ui/Button.js";
import { NumberInput } from "../../ui/Field.js";
import { count } from "../../ui/format.js";
import { Complaint } from "../../ui/Tabbed.js";
import { useSummaries } from "./clerk.js";
import { DifficultyPlot } from "./DifficultyPlot.js";
import { MOST_SEEDS, nextOf, tableOrder, trialOf, usualSeeds, type Fights, type Trial } from "./shooting.js";
import { Hits, Kills, Published } from "./ShootingTables.js";
import { Heading, Progress } from "./SweepParts.js";

/** Milliseconds without an edit before the sweep starts again, so that a drag does not start workers at every step. */
const SETTLING = 350;

/** The seeds that were asked for, and for which scenario. */
const entered = signal<{ seeds: number; origin: Origin; isRefused: boolean }>();
/** It outlives the tab. */
const latest = signal<Trial>();

function useScores({ samples: { value: samples } }: Fights, cast: Cast): Score[] {
  const gathered = useMemo(() => new Scores(cast).add(samples), [cast, samples]);
  const known = useSummaries(gathered);
  return known?.subject.cast === cast ? known.subject.from(known.summaries) : [];
}

/** As the engine ran them. */
function aimsOf(samples: FightSample[]): string {
  const shooters = samples.filter(({ shots }) => shots > 0);
  const aims = new Set(
    shooters.map(({ difficulty, lead }) => `difficulty ${difficulty} ${lead ? "with" : "without"} lead`),
  );
  return aims.size > 0 ? ` Aim: ${[...aims].join(", ")}.` : "";
}

function Results({ trial: { draft, cast, table, plot }, isStale }: { trial: Trial; isStale: boolean }): JSX.Element {
  const [scores, plotted] = [useScores(table, cast), useScores(plot, cast)];
  const { title, reference } = draft.scenario;
  const shooters = shootersOf(scores);
  const settings = `Scenario: ${title || "untitled"}. Level: ${table.provenance.level}.`;
  const common = {
    staleness: isStale ? "It is about to run again." : undefined,
    rowOf: (sample: FightSample) => fightSampleRow(sample, cast),
  };
  return (
    <>
      <section>
        <Heading
          title="Simulated"
          sweep={table}
          settings={settings + aimsOf(table.samples.value)}
          ending="-shooting.csv"
          {...common}
        />
        <Hits cast={cast} scores={scores} />
        {reference && <Published reference={reference} columns={shooters.length} />}
        <Kills cast={cast} scores={scores} />
      </section>
      {shooters.length > 0 && (
        <section>
          <Heading title="Against difficulty" sweep={plot} settings={settings} ending="-difficulty.csv" {...common} />
          <DifficultyPlot cast={cast} scores={scores} plotted={plotted} />
        </section>
      )}
    </>
  );
}

function Controls({ seeds, origin, sweep }: { seeds: number; origin: Origin; sweep?: Fights }): JSX.Element {
  const id = useId();
  const isRefused = entered.value?.origin === origin && entered.value.isRefused;
  const set = (value: unknown): void => {
    const isGood = typeof value === "number" && Number.isInteger(value) && value >= 1 && value <= MOST_SEEDS;
    entered.value = { origin, seeds: isGood ? value : seeds, isRefused: !isGood };
  };
  return (
    <section>
      <div class="launch">
        <label for={id}>Seeds</label>
        <NumberInput id={id} value={seeds} isRefused={isRefused} onChange={set} />
        {sweep?.isRunning.value && <Progress sweep={sweep} />}
        {sweep?.isRunning.value === false && (
          <Button label="Continue" onClick={() => void sweep.run({ isAsked: false })} />
        )}
      </div>
      <Complaint text={isRefused ? `Seeds are a whole number from 1 to ${count(MOST_SEEDS)}.` : sweep?.fault.value} />
    </section>
  );
}

export function ShootingTab({ draft }: { draft: Draft }): JSX.Element {
  const { scenario, origin } = draft;
  const seeds = entered.value?.origin === origin ? entered.value.seeds : usualSeeds(scenario);
  // Another scenario's results go at once. An edit's stay, marked, until it has settled.
  const trial = latest.value?.draft.origin === origin ? latest.value : undefined;
  const isStale = useMemo(() => !trial?.table.isOf(draft, tableOrder(seeds)), [trial, draft, seeds]);
  const sweep = trial && !isStale ? nextOf(trial) : undefined;
  useEffect(() => {
    if (!isStale) return;
    const timer = setTimeout(() => (latest.value = trialOf(draft, seeds)), trial ? SETTLING : 0);
    return () => clearTimeout(timer);
  }, [isStale, trial, draft, seeds]);
  useLayoutEffect(() => {
    void sweep?.run({ isAsked: false });
    return () => sweep?.stop();
  }, [sweep]);
  const edited = session.value.draft;
  return (
    <div class="shooting">
      <EveryAim scenario={edited?.origin === origin ? edited.scenario : scenario} />
      <Controls seeds={seeds} origin={origin} sweep={sweep} />
      {trial && <Results trial={trial} isStale={isStale} />}
    </div>
  );
}
