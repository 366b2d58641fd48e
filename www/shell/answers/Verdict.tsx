// Whether the course can be run: a line if it can, and if not, why, with the changes that would open it.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { agentName } from "../../engine/places.js";
import type { CourseReport, LinksReport, PaneReport } from "../../engine/types.js";
import { pointsOf } from "../../stage/buffers.js";
import { Button } from "../../ui/Button.js";
import { count, errorOf, seconds } from "../../ui/format.js";
import { display, focusAmong } from "../display.js";
import { runOnShow, session } from "../session.js";
import { Slot } from "../Slot.js";
import { AppliedFix, Outdated } from "./FixButtons.js";
import { MissDetails, type Miss } from "./Miss.js";
import { stepLink } from "./selection.js";
import { verdicts } from "./verdicts.js";

interface Course extends CourseReport {
  pane: number;
  /** The pane and the agent, where there are several. */
  runner: string;
}

function coursesIn(report: PaneReport, pane: number): Course[] {
  return (report.agents ?? [report]).flatMap(({ name, course }, agent) => {
    const runner = [report.name, report.agents && agentName(name, agent)].filter(Boolean).join(", ");
    return course ? [{ ...course, pane, runner }] : [];
  });
}

const missesOf = ({ legs, method, pane, runner }: Course): Miss[] =>
  legs.flatMap((leg, index) => {
    const wasGivenUp = method === "voxel" && leg.status === "failed" && !leg.reason;
    return leg.status === "reached" ? [] : [{ leg, pane, runner, checkpoint: index + 1, wasGivenUp }];
  });

function Success({ courses }: { courses: Course[] }): JSX.Element {
  const time = Math.max(...courses.map((course) => course.time));
  return (
    <h2 class="success">
      Every checkpoint is reached, {courses.length > 1 ? "within" : "in"} {seconds(time)}
    </h2>
  );
}

function TightLegs({ courses }: { courses: Course[] }): JSX.Element | null {
  const tight = courses.flatMap(({ legs }) =>
    legs.flatMap(({ tolerance }, index) => (tolerance == null ? [] : { tolerance, checkpoint: index + 1 })),
  );
  const [hardest] = tight.sort((a, b) => a.tolerance - b.tolerance);
  if (!hardest) return null;
  return (
    <p class="tight">
      <span class="obstacle">{tight.length > 1 ? `${count(tight.length)} tight legs` : "Tight"}</span>{" "}
      {tight.length > 1 ? "The hardest is the way" : "No way keeps the usual margin"} to checkpoint {hardest.checkpoint}
      : {errorOf(hardest.tolerance)}.
    </p>
  );
}

function LinkCounts({ links: { proposed, proven, kept } }: { links: LinksReport }): JSX.Element {
  const timed = new Set(pointsOf(runOnShow.value?.worlds[0]?.drawing["link.timed"]).map(({ index }) => index)).size;
  return (
    <button
      type="button"
      class="counts"
      title="Look through the links (])"
      disabled={kept + timed === 0}
      onClick={() => stepLink(1)}
    >
      <b>{count(proposed)}</b> proposed, <b>{count(proven)}</b> proven, <b>{count(kept)}</b> kept
      {timed > 0 && (
        <>
          , <b>{count(timed)}</b> timed
        </>
      )}
    </button>
  );
}

function Pager({ at, of, onTurn }: { at: number; of: number; onTurn: (to: number) => void }): JSX.Element {
  return (
    <div class="pager">
      <Button icon="back" label="Previous miss" onClick={() => onTurn((at + of - 1) % of)} />
      {count(at + 1)} of {count(of)}
      <Button icon="forward" label="Next miss" onClick={() => onTurn((at + 1) % of)} />
    </div>
  );
}

export function Verdict(): JSX.Element | null {
  const verdict = verdicts.value;
  const { run, draft } = session.value;
  const [page, turnTo] = useState(0);
  const { ghosts } = display.value;
  // In a race it is about the runner in focus, unless that is a person, whose misses have no cause to find.
  const isJudged = ({ pane, method }: Course): boolean => !ghosts || (pane === focusAmong(verdict?.panes) && !!method);
  const courses = verdict?.panes.flatMap(coursesIn).filter(isJudged) ?? [];
  if (!verdict || !run || verdict.run.draft.origin !== run.draft.origin || courses.length === 0) return null;
  if (run.witness) return null;
  const misses = courses.flatMap(missesOf);
  const at = page < misses.length ? page : 0;
  const miss = misses[at];
  const links = verdict.panes[0]?.links;
  const isCurrent = verdict.run.draft === draft;
  const pager = misses.length > 1 && <Pager at={at} of={misses.length} onTurn={turnTo} />;
  return (
    <section
      class={miss ? "verdict missed" : "verdict"}
      aria-label="Verdict"
      aria-live="polite"
      aria-busy={!isCurrent || !verdict.done}
    >
      {!isCurrent && <Outdated />}
      {miss ? (
        <MissDetails miss={miss} isCurrent={isCurrent} progress={verdict.done ? undefined : verdict.share}>
          {pager}
        </MissDetails>
      ) : (
        <Success courses={courses} />
      )}
      {!miss && <TightLegs courses={courses} />}
      {!miss && links && verdict.panes.length === 1 && <LinkCounts links={links} />}
      {!ghosts && <Slot name="verdict" />}
      <AppliedFix />
    </section>
  );
}
