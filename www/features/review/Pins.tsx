// A pin on the level for each finding that is listed.
import type { JSX } from "preact";
import { Pin } from "../../shell/Pin.js";
import { paneIn, stage } from "../../shell/staging.js";
import { chosen, groups, titleOf, toggle } from "./choice.js";
import { reviewed } from "./state.js";

export function Pins(): JSX.Element {
  const frames = stage.drawnAt.value > 0 ? (stage.shown?.picture.panes ?? []) : [];
  const frame = frames.findIndex((_, own) => paneIn(own) === reviewed.value?.pane);
  const sight = frame < 0 ? undefined : stage.sight(frame);
  return (
    <div class="pins of-review">
      {sight &&
        groups.value
          .flatMap(({ rows }) => rows)
          .map(({ finding, number }) => (
            <Pin
              key={number}
              {...{ sight, number, at: finding.at, kind: finding.kind, title: titleOf(finding) }}
              isChosen={chosen.value === finding}
              onClick={() => toggle(finding)}
            />
          ))}
    </div>
  );
}
