// Plays an audit's witness on the audit's own level, so that neither is worked out again.
import { paneScenarios, written } from "./patch.js";
import type { AuditItem, Frame } from "./protocol.js";
import type { Simulation } from "./simulation.js";
import type { Scenario } from "./types.js";

/** Any of these could set off a prop, change the level or cut the run short, and the witness would go astray. */
const DISTURBANCES = ["course", "patrol", "fighter", "path", "agents", "crowd", "commands", "duration"] as const;

/** `audited` is a simulation of the scenario, whose audit has found the witness. */
export function withWitness(scenario: Scenario, audited: Simulation | undefined, { id, pane }: AuditItem): Scenario {
  const patchOf = (index: number): number | undefined => (scenario.panes?.length ? index : undefined);
  const undisturbed = DISTURBANCES.reduce(
    (next, key) =>
      paneScenarios(scenario).reduce(
        (own, seen, index) => (seen[key] == null ? own : written(own, [key], undefined, patchOf(index))),
        written(next, [key], undefined),
      ),
    scenario,
  );
  return written(undisturbed, ["course"], audited?.witness(id, pane)?.course, patchOf(pane));
}

/** Its start and its checkpoint are a spawn and a target, which the audit has drawn already. */
export function markWitness({ panes }: Frame, { pane }: AuditItem): void {
  const own = panes[pane];
  if (!own) return;
  own.isWitness = true;
  own.drawing = Object.fromEntries(Object.entries(own.drawing).filter(([tag]) => !/^(start|checkpoint)\b/.test(tag)));
}
