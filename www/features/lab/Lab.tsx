// The way into the lab, so that it loads as one piece.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { hasFighters } from "../../engine/fighters.js";
import { hasPatrol } from "../../engine/places.js";
import { close } from "../../shell/registry.js";
import type { Run } from "../../shell/session.js";
import { Tabbed } from "../../ui/Tabbed.js";
import "./lab.css";
import { MeasuresTab } from "./MeasuresTab.js";
import { ShootingTab } from "./ShootingTab.js";
import { SweepTab } from "./SweepTab.js";

type Tab = "Shooting" | "This run" | "Many seeds";

const chosen = signal<Tab>();

export function Lab({ run }: { run: Run }): JSX.Element {
  const { scenario } = run.draft;
  const tabs: Tab[] = hasFighters(scenario) ? ["Shooting"] : [];
  if (hasPatrol(scenario)) tabs.push("This run", "Many seeds");
  const tab = tabs.find((name) => name === chosen.value) ?? tabs[0];
  return (
    <Tabbed
      name="Lab"
      shortcut="L"
      tabs={tabs}
      tab={tab}
      onChoose={(name) => (chosen.value = name)}
      onClose={() => close("Lab")}
    >
      {tab === "Shooting" && <ShootingTab draft={run.draft} />}
      {tab === "This run" && <MeasuresTab run={run} />}
      {tab === "Many seeds" && <SweepTab draft={run.draft} />}
    </Tabbed>
  );
}
