// Racing every method over the course on show.
import { paneScenarios } from "../../engine/patch.js";
import type { Scenario } from "../../engine/types.js";
import { openAside } from "../../shell/aside.js";
import { focusAmong, withViewpoint } from "../../shell/display.js";
import { engine } from "../../shell/engine.js";
import { fail, session } from "../../shell/session.js";
import { METHODS } from "../../shell/settings/settings.js";

export function canRace(scenario: Scenario): boolean {
  const panes = paneScenarios(scenario);
  const methods = new Set(panes.map(({ course }) => course?.method ?? "generated"));
  return Boolean(panes[focusAmong(panes)]?.course) && methods.size < METHODS.length;
}

/** Among several panes, the race is over the level and course of the one in focus. */
export async function raceAllMethods(): Promise<void> {
  const shown = session.value.run?.draft;
  if (!shown) return;
  const before = withViewpoint(shown.scenario);
  const pane = paneScenarios(before)[focusAmong(before.panes)] ?? before;
  const alone = {
    ...pane,
    panes: undefined,
    audit: undefined,
    view: { ...before.view, focus: undefined, finding: undefined },
  };
  const outcome = await engine.call(async (worker) => worker.race(alone));
  if (!outcome || shown !== session.value.run?.draft) return;
  if (outcome.kind === "refused") return fail("This scenario cannot be raced", outcome.message);
  await openAside({ ...shown, scenario: before }, outcome.scenario);
}
