// Everything that can be saved from the run on show. It is the only way into the writers, so they load with it.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { capitalised } from "../../engine/units.js";
import { Pending } from "../../shell/answers/Pending.js";
import { verdictOnShow } from "../../shell/answers/verdicts.js";
import { pendingRun } from "../../shell/pending.js";
import { playback } from "../../shell/playback.js";
import { closePassing } from "../../shell/registry.js";
import { runOnShow } from "../../shell/session.js";
import { Card } from "../../ui/Card.js";
import { csvOf } from "../../writers/csv.js";
import { RUN_TABLES } from "../../writers/tables.js";
import { ForEngines } from "./ForEngines.js";
import { Group, Save } from "./parts.js";
import { stagePng, stageSvg } from "./stills.js";
import { VideoRow } from "./VideoRow.js";
import "./export.css";

function Tables(): JSX.Element {
  const verdict = verdictOnShow.value;
  if (!verdict && playback.value.horizon.isForetold)
    return <span class="note">With a crowd, they come when the run has been played to its end.</span>;
  if (!verdict?.done) return <span class="note">Working out how the run ends…</span>;
  const tables = Object.entries(RUN_TABLES).map(([name, rowsOf]) => {
    const rows = rowsOf(verdict.panes);
    const label = name === "patrol" ? "Patrol order" : capitalised(name);
    return rows.length > 0 && <Save key={name} label={label} ending={`-${name}.csv`} make={() => csvOf(rows)} />;
  });
  return <>{tables.some(Boolean) ? tables : <span class="note">Nobody runs, patrols or fights here.</span>}</>;
}

export function ExportCard(): JSX.Element | null {
  const run = runOnShow.value;
  // The button that opened the card may have gone with the Share card.
  useEffect(() => document.querySelector<HTMLElement>(".card.export .choices button")?.focus(), []);
  if (!run) return null;
  return (
    <Card role="status" kind="export" title="Export" onClose={closePassing}>
      <Pending state={pendingRun.value} />
      <fieldset disabled={pendingRun.value !== undefined}>
        <Group name="Picture">
          <Save label="PNG" ending=".png" make={stagePng} />
          <Save label="SVG of the plan" ending=".svg" make={stageSvg} />
        </Group>
        <Group name="Video">
          <VideoRow scenario={run.draft.scenario} />
        </Group>
        <Group name="CSV tables">
          <Tables />
        </Group>
        <ForEngines run={run} />
      </fieldset>
    </Card>
  );
}
