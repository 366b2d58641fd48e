// A patrol over many seeds. The sweep outlives the tab, and whatever is opened on the stage.
import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Source } from "../../engine/protocol.js";
import type { SweepPlan } from "../../engine/types.js";
import { isNarrow } from "../../shell/display.js";
import type { Draft, Origin } from "../../shell/session.js";
import { Button } from "../../ui/Button.js";
import { count } from "../../ui/format.js";
import { Complaint } from "../../ui/Tabbed.js";
import { isFromSweep, subjectOf, visitOf } from "./browsing.js";
import { Findings, type PatrolRuns } from "./findings.js";
import { formFor, MOST_SAMPLES, orderOf, runsOf, sweepablePanes, type Form } from "./request.js";
import { Sweep, type Order } from "./sweep.js";
import { SweepForm } from "./SweepForm.js";
import { Progress } from "./SweepParts.js";
import { SweepResults } from "./SweepResults.js";

/** What was last entered, and for which scenario. It also serves the seeds that are opened from a sweep. */
const entered = signal<{ form: Form; origin: Origin }>();

/** The latest, and the last before it that had results. Those stay until the latest has its own, as it may be refused. */
const sweeps = signal<{ latest?: PatrolRuns; earlier?: PatrolRuns }>({});

const findings = computed(() => {
  const { latest, earlier } = sweeps.value;
  const sweep = latest?.done.value ? latest : earlier;
  return sweep && new Findings(sweep, sweep.samples.value);
});

function start(source: Source, order: Order<SweepPlan>): void {
  const latest: PatrolRuns = new Sweep(source, order);
  sweeps.value = { latest, earlier: findings.value?.sweep };
  void latest.run({ isAsked: true });
}

function Launch({ source, order }: { source: Source; order: Order<SweepPlan> | string }): JSX.Element {
  const { latest } = sweeps.value;
  const isRefused = typeof order === "string";
  const hasResults = Boolean(latest?.done.value);
  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // On a phone the form fills the sheet, and would hide them.
    if (hasResults && isNarrow()) row.current?.scrollIntoView({ block: "start" });
  }, [hasResults]);
  return (
    <>
      <div class="launch" ref={row}>
        {latest?.isRunning.value ? (
          <Progress sweep={latest} />
        ) : (
          <>
            <Button label="Run the sweep" primary={!isRefused} onClick={() => isRefused || start(source, order)} />
            <small>{!isRefused && `Runs: ${count(runsOf(order))}, of ${count(MOST_SAMPLES)} at most`}</small>
          </>
        )}
      </div>
      <Complaint text={isRefused ? order : latest?.isOf(source, order) ? latest.fault.value : undefined} />
    </>
  );
}

export function SweepTab({ draft }: { draft: Draft }): JSX.Element {
  const [last, source, { origin }] = [entered.value, subjectOf(draft), draft];
  const kept = last && (last.origin === origin || isFromSweep(origin)) ? last.form : formFor(source.scenario);
  const panes = sweepablePanes(source.scenario);
  const form = { ...kept, pane: panes.includes(kept.pane) ? kept.pane : (panes[0] ?? 0) };
  const set = (change: Partial<Form>): void => void (entered.value = { form: { ...form, ...change }, origin });
  const order = orderOf(form);
  const found = findings.value;
  const isStale = typeof order === "string" || !found?.sweep.isOf(source, order);
  const visit = visitOf(draft);
  return (
    <>
      <section>
        <SweepForm scenario={source.scenario} form={form} set={set} />
        <Launch source={source} order={order} />
      </section>
      {found && (
        <SweepResults findings={found} isStale={isStale} visit={visit?.sweep === found.sweep ? visit : undefined} />
      )}
    </>
  );
}
