// The targets' names on the level, as many as there is room for, by which a designer knows where she is.
import type { JSX } from "preact";
import { remembered } from "../../engine/remembered.js";
import type { TargetReport } from "../../engine/types.js";
import { audited } from "../../shell/audit/state.js";
import { display } from "../../shell/display.js";
import { paneIn, stage } from "../../shell/staging.js";
import { holds } from "../../stage/picture.js";
import type { Sight } from "../../stage/stage.js";
import { clipped } from "../../writers/audit/blocks.js";
import "./target-names.css";

/** Pixels of a letter's width and of a line's height, and those of a pane for each name. */
const [LETTER, LINE, ROOM] = [6, 18, 20_000];
const LONGEST = 24;

interface Label {
  id: string;
  text: string;
  x: number;
  y: number;
}

/** Those out of reach come first, and then those whose names are rare: a railgun is a landmark, and a coin is not. */
const ranked = remembered((targets: TargetReport[]): TargetReport[] => {
  const [counts, stemOf] = [new Map<string, number>(), (name: string) => name.replace(/[\d\W_]+$/, "")];
  for (const { name } of targets) counts.set(stemOf(name), (counts.get(stemOf(name)) ?? 0) + 1);
  const rank = ({ name, status }: TargetReport) => (status === "unreachable" ? 0 : (counts.get(stemOf(name)) ?? 0));
  return targets.toSorted((a, b) => rank(a) - rank(b));
});

const overlap = (a: Label, b: Label): boolean =>
  Math.abs(a.y - b.y) < LINE && Math.abs(a.x - b.x) < (LETTER * (a.text.length + b.text.length + 2)) / 2;

function labelsOf(targets: TargetReport[], { project, pane: { frame, slice } }: Sight): Label[] {
  const labels: Label[] = [];
  for (const { id, name, at } of ranked(targets)) {
    if (labels.length * ROOM > frame.width * frame.height) break;
    const [across, down, depth] = project(at);
    const label = { id, text: clipped(name, LONGEST), x: across / depth, y: down / depth };
    const isSeen = depth > 0 && at[1] <= slice && holds(frame, label.x, label.y);
    if (isSeen && !labels.some((other) => overlap(label, other))) labels.push(label);
  }
  return labels;
}

export function TargetNames(): JSX.Element {
  const frames = stage.drawnAt.value > 0 && !display.value.hidden.has("Target") ? stage.shown?.picture.panes : [];
  const labels = frames?.flatMap((_, frame) => {
    const [audit, sight] = [audited.value?.panes.find(({ pane }) => pane === paneIn(frame)), stage.sight(frame)];
    return (audit && sight ? labelsOf(audit.targets, sight) : []).map(({ id, text, x, y }) => (
      <span key={`${frame} ${id}`} style={{ left: `${x}px`, top: `${y}px` }}>
        {text}
      </span>
    ));
  });
  return (
    <div class="target-names" aria-hidden="true">
      {labels}
    </div>
  );
}
