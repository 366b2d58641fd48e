// A numbered pin on the level for each finding.
import type { JSX } from "preact";
import type { PaneAudit } from "../../engine/types.js";
import type { Sight } from "../../stage/stage.js";
import { Pin } from "../Pin.js";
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
    if (index >= MOST_PINS && !chosen) return null;
    return (
      <Pin
        key={group[0].id}
        {...{ sight, at: finding.at, number: index + 1, title: titleOf(finding) }}
        isChosen={chosen !== undefined}
        onClick={() => toggle(finding, pane)}
      />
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
