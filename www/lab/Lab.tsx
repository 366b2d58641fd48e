// The way into the lab, so that it loads as one piece.
import type { JSX } from "preact";
import { Button } from "../panels/Button.js";
import { useStore } from "../panels/hooks.js";
import type { Run } from "../state/session.js";
import { Store } from "../state/store.js";
import "../styles/lab.css";
import "../styles/lab-tables.css";
import { MeasuresTab } from "./MeasuresTab.js";
import { toggleLab } from "./mode.js";
import { sweep } from "./sweep.js";
import { SweepForm } from "./SweepForm.js";
import { SweepResults } from "./SweepResults.js";

const tabs = new Store({ isSweep: false });

export function Lab({ run }: { run: Run }): JSX.Element {
  const [{ isSweep }, { findings, seeds }] = [useStore(tabs), useStore(sweep)];
  return (
    <aside class="lab" aria-label="Lab">
      <header>
        <Button label="This run" pressed={!isSweep} onClick={() => tabs.update({ isSweep: false })} />
        <Button label="Many seeds" pressed={isSweep} onClick={() => tabs.update({ isSweep: true })} />
        <Button icon="close" label="Close the lab" shortcut="L" onClick={toggleLab} />
      </header>
      <div class="pages" key={isSweep}>
        {isSweep ? <SweepForm draft={run.draft} /> : <MeasuresTab run={run} />}
        {isSweep && findings && seeds > 0 && <SweepResults findings={findings} seeds={seeds} run={run} />}
      </div>
    </aside>
  );
}
