// Which body's findings are listed, and the way to compare another.
import type { JSX } from "preact";
import type { PaneAudit, Scenario } from "../../engine/types.js";
import { update } from "../../reactive/update.js";
import { grouped } from "../../shell/audit/items.js";
import { display } from "../../shell/display.js";
import { Button } from "../../ui/Button.js";
import { count } from "../../ui/format.js";
import { addBody, removeBody, VARIANTS } from "./comparing.js";

export function Bodies({ panes, focus }: { panes: PaneAudit[]; focus: number }): JSX.Element {
  return (
    <div class="choices" role="group" aria-label="Bodies">
      {panes.map(({ pane, name, findings }) => (
        <Button
          key={pane}
          label={`${name} (${count(grouped(findings).length)})`}
          pressed={pane === focus}
          onClick={() => update(display, { focus: pane, finding: undefined })}
        />
      ))}
    </div>
  );
}

/** A body is added and taken away by the same button. */
export function AddBody({ scenario: { panes = [] } }: { scenario: Scenario }): JSX.Element {
  return (
    <details>
      <summary>Compare with another body</summary>
      <div class="choices" role="group" aria-label="Other bodies">
        {Object.keys(VARIANTS).map((name) => {
          const pane = panes.findIndex((own) => own.name === name);
          return (
            <Button
              key={name}
              label={name}
              pressed={pane >= 0}
              onClick={() => (pane < 0 ? addBody(name) : removeBody(pane))}
            />
          );
        })}
      </div>
    </details>
  );
}
