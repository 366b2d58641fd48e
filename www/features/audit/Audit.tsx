// The audit's panel: the verdict, the findings, the targets, and how hard it looked.
import type { JSX } from "preact";
import type { Thoroughness } from "../../engine/types.js";
import { TICKS_PER_SECOND } from "../../engine/types.js";
import { paneInFocus } from "../../shell/audit/choice.js";
import { Headline, isSettled } from "../../shell/audit/Headline.js";
import { audited } from "../../shell/audit/state.js";
import { hasQuestion } from "../../shell/answers/why.js";
import type { Run } from "../../shell/session.js";
import { Slot } from "../../shell/Slot.js";
import { Figures } from "../../ui/Figures.js";
import { count, squareMetres } from "../../ui/format.js";
import { AddBody, Bodies } from "./Bodies.js";
import { Accepted, Findings } from "./Findings.js";
import { Targets } from "./Targets.js";
import "./audit.css";

function Searched({ searched }: { searched: Thoroughness }): JSX.Element {
  const { reached, floor, crossings, tightCrossings, starts, outings, ticks, finds } = searched;
  return (
    <details>
      <summary>How hard it looked</summary>
      <Figures
        figures={[
          ["Floor covered", `${squareMetres(reached)} of ${squareMetres(floor)}`],
          ["Crossings proven", count(crossings)],
          ["Without the usual margin", count(tightCrossings)],
          ["Random tries", `${count(outings)}, from ${count(starts)} places`],
          ["Time played in them", `${count(Math.round(ticks / TICKS_PER_SECOND))} s`],
          ["Found only by them", count(finds)],
        ]}
      />
      <p class="note">
        What a player can do is shown by a replay. What is said to be impossible has survived all this.
      </p>
    </details>
  );
}

export function Audit({ run }: { run: Run }): JSX.Element {
  const [audit, panes] = [paneInFocus.value, audited.value?.panes ?? []];
  const { scenario } = run.draft;
  return (
    <section
      class={hasQuestion(scenario) ? "panel audit asking" : "panel audit"}
      aria-label="Audit"
      aria-busy={!isSettled()}
    >
      <Headline />
      {audit && (
        <div class="scrolled">
          {panes.length > 1 && <Bodies panes={panes} focus={audit.pane} />}
          <Findings audit={audit} />
          <Accepted audit={audit} />
          <Slot name="level file" />
          <Targets panes={panes} focus={audit} />
          <Slot name="audit" />
          <AddBody scenario={scenario} />
          {audited.value?.finished && <Searched searched={audit.searched} />}
        </div>
      )}
    </section>
  );
}
