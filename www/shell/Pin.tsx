// A numbered pin on the level. It is a real button over the stage, so it serves both views.
import type { JSX } from "preact";
import type { Vector } from "../engine/types.js";
import { holds } from "../stage/picture.js";
import type { Sight } from "../stage/stage.js";

interface PinProps {
  sight: Sight;
  at: Vector;
  number: number;
  title: string;
  /** A class for a pin with a colour of its own. */
  kind?: string;
  isChosen: boolean;
  onClick: () => void;
}

export function Pin({ sight, at, number, title, kind, isChosen, onClick }: PinProps): JSX.Element | null {
  const [across, down, depth] = sight.project(at);
  const [x, y] = [across / depth, down / depth];
  if (depth <= 0 || !holds(sight.pane.frame, x, y)) return null;
  return (
    <button
      type="button"
      class={["pin", kind, at[1] > sight.pane.slice && "cut-away"].filter(Boolean).join(" ")}
      style={{ left: `${x}px`, top: `${y}px` }}
      aria-label={`Pin ${number}: ${title}`}
      title={title}
      aria-pressed={isChosen}
      onClick={onClick}
    >
      <span class="number">{number}</span>
    </button>
  );
}
