// A numbered pin on the level for each finding. They are real buttons over the stage, so they serve both views.
import type { JSX } from "preact";
import type { PaneAudit } from "../../engine/types.js";
import { holds } from "../../stage/picture.js";
import type { Sight } from "../../stage/stage.js";
import { paneIn, stage } from "../staging.js";
import { isChosen, toggle } from "./choice.js";
import { grouped, titleOf } from "./items.js";
import { audited } from "./state.js";

/** Any more would hide the level. The worst come first, and the chosen one always has its pin. */
const MOST_PINS = 60;

function PanePins({ audit: { findings, pane }, sight }: { audit: PaneAudit; sight: Sight }): JSX.Element {
  const pins = grouped(findings).map((group, index) => {
    const chosen = group.find((finding) => isChosen(finding, pane));
    const finding = chosen ?? group[0];
    const [across, down, depth] = sight.project(finding.at);
    const [x, y] = [across / depth, down / depth];
    if (depth <= 0 || !holds(sight.pane.frame, x, y) || (index >= MOST_PINS && !chosen)) return null;
    return (
      <button
        key={group[0].id}
        type="button"
        class={finding.at[1] > sight.pane.slice ? "pin cut-away" : "pin"}
        style={{ left: `${x}px`, top: `${y}px` }}
        aria-label={`Pin ${index + 1}: ${titleOf(finding)}`}
        title={titleOf(finding)}
        aria-pressed={chosen !== undefined}
        onClick={() => toggle(finding, pane)}
      >
        <span class="number">{index + 1}</span>
      </button>
    );
  });
  return <>{pins}</>;
}

export function Pins(): JSX.Element {
  const frames = stage.drawnAt.value > 0 ? (stage.shown?.picture.panes ?? []) : [];
  return (
    <div class="pins">
      {frames.map((_, frame) => {
        const [audit, sight] = [audited.value?.panes.find(({ pane }) => pane === paneIn(frame)), stage.sight(frame)];
        return audit && sight && <PanePins key={frame} audit={audit} sight={sight} />;
      })}
    </div>
  );
}
