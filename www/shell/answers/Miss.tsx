// One checkpoint that is not reached: the obstacle, and a button for each fix.
import type { ComponentChildren, JSX } from "preact";
import type { Leg, Reason, ReasonKind } from "../../engine/types.js";
import { fineMetres, point } from "../../ui/format.js";
import { inScreenWords } from "../../ui/wording.js";
import { FixButtons } from "./FixButtons.js";

export interface Miss {
  leg: Leg;
  pane: number;
  runner: string;
  /** Under the method `voxel`, a leg fails only when the search runs out of its budget. */
  wasGivenUp: boolean;
  /** Counted from 1, as on the stage. */
  checkpoint: number;
}

const OBSTACLES: Record<ReasonKind, string> = {
  gap: "Too far",
  height: "Too high",
  drop: "Too deep",
  step: "Step too tall",
  slope: "Too steep",
  narrow: "Too narrow",
  blocked: "Blocked",
  hazard: "Deadly",
  locked: "Locked",
  "inside-solid": "Inside a solid",
};

const OUTCOMES: Record<Leg["status"], string> = {
  reached: "is reached",
  unreachable: "cannot be reached",
  failed: "has a route, but the body did not get there",
  pending: "is not reached before the run ends",
};

const obstacleOf = ({ kind, shortfall }: Reason): string =>
  shortfall ? `${OBSTACLES[kind]} by ${fineMetres(shortfall)}` : OBSTACLES[kind];

/** The advice is about settings, which an embed does not have. */
function withoutReason({ leg: { status, closest }, wasGivenUp }: Miss): [fact: string, advice?: string] {
  if (wasGivenUp) return ["There may still be a way.", "Raise the search budget, or set Method to Generated links."];
  if (status !== "unreachable") return [closest ? `It stopped at ${point(closest)}.` : ""];
  const nearest = closest ? `It gets no nearer than ${point(closest)}.` : "";
  return [nearest, "Set Method to Generated links for the reason, and a fix."];
}

interface MissProps {
  miss: Miss;
  /** False while an edit loads: a fix was verified only for the scenario before it. */
  isCurrent: boolean;
  /** From 0 to 1, while explanations are being worked out. */
  progress?: number;
  children?: ComponentChildren;
}

export function MissDetails({ miss, isCurrent, progress, children }: MissProps): JSX.Element {
  const { leg, pane, runner, checkpoint } = miss;
  const { status, reason, fix, levelFix } = leg;
  const isAwaited = status === "unreachable" && !reason && progress !== undefined;
  const explanation = isAwaited ? "Finding out why, and what would mend it…" : reason && inScreenWords(reason.message);
  const [fact, advice] = explanation ? [explanation] : withoutReason(miss);
  return (
    <>
      <div class="why">
        <header>
          <h2>
            {runner ? `${runner}: checkpoint` : "Checkpoint"} {checkpoint}{" "}
            {miss.wasGivenUp ? "was given up by the search" : OUTCOMES[status]}
          </h2>
          {reason && <span class="obstacle">{obstacleOf(reason)}</span>}
          {children}
        </header>
        <p>
          {fact} {advice && <span class="advice">{advice}</span>}
        </p>
      </div>
      <div class="fixes">
        {isAwaited && <progress value={progress} aria-label="Explanation" />}
        <FixButtons pane={pane} fix={fix} levelFix={levelFix} isCurrent={isCurrent} />
        {status === "unreachable" && reason && !fix && !levelFix && (
          <p class="note">No single change was found that opens a route.</p>
        )}
      </div>
    </>
  );
}
