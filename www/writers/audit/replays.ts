// An audit's witnesses, with each level written once.
import { replacement } from "../../engine/patch.js";
import type { Simulation } from "../../engine/simulation.js";
import type { Finding, Scenario, TargetReport, View } from "../../engine/types.js";
import { hiddenAtFirst } from "../../stage/layers.js";
import { clipped, type Claim } from "./blocks.js";
import { panesOf, paneTitle } from "./causes.js";

export interface Replay extends Claim {
  caption: string;
  course: Scenario["course"];
  view: View;
}

export interface Replays {
  /** The level and body of the first witness. */
  scenario: Scenario;
  /** By pane: what turns those into its own. */
  patches: Record<number, object>;
  list: Replay[];
}

/** The player's own links and reach would be a bot's here, and so are not shown. */
const viewOf = (claim: Finding | TargetReport): View => ({
  hidden: hiddenAtFirst(true),
  ...("slice" in claim && claim.slice != null ? { slice: claim.slice } : { follow: true }),
});

/** None if the audit has no witness. */
export function replaysOf(simulation: Simulation): Replays | undefined {
  const panes = panesOf(simulation.auditReport());
  let replays: Replays | undefined;
  for (const audit of panes) {
    const { pane, findings, targets } = audit;
    for (const claim of [...findings, ...targets]) {
      const witness = simulation.witness(claim.id, pane);
      if (!witness) continue;
      const { course, ...scenario } = witness;
      replays ??= { scenario, patches: {}, list: [] };
      replays.patches[pane] ??= patchBetween(replays.scenario, scenario);
      const words = "message" in claim ? `${claim.id}: ${claim.message}` : `The way to "${clipped(claim.name)}".`;
      const caption = panes.length > 1 ? `${paneTitle(audit)} · ${words}` : words;
      replays.list.push({ id: claim.id, pane, caption, course, view: viewOf(claim) });
    }
  }
  return replays;
}

function patchBetween(from: Scenario, to: Scenario): object {
  const differs = (key: string): boolean =>
    JSON.stringify(from[key as keyof Scenario]) !== JSON.stringify(to[key as keyof Scenario]);
  return Object.fromEntries(Object.entries(replacement(from, to) as object).filter(([key]) => differs(key)));
}
