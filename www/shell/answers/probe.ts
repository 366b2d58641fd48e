// "How would it get there?", asked by pointing at the floor.
import { signal } from "@preact/signals";
import { bindings, written, writtenEverywhere, type Path } from "../../engine/patch.js";
import { randomPatrol } from "../../engine/places.js";
import type { Drawing, Probe, Scenario, Vector } from "../../engine/types.js";
import type { Ray } from "../../stage/picture.js";
import { ask } from "../asking.js";
import { edit } from "../session.js";
import { onNewWorld } from "../worlds.js";
import { findingsOnShow, withoutQuestion } from "./why.js";

export interface Answer extends Probe {
  drawing: Drawing;
  pane: number;
}

export const probe = signal<Answer>();

export const clearProbe = (): void => void (probe.value = undefined);

onNewWorld(clearProbe);

export async function probeAlong(pane: number, { from, to }: Ray): Promise<void> {
  const found = await ask("probe", from, to, pane);
  probe.value = found && { ...found, pane };
}

function patrolStart(scenario: Scenario): Path | undefined {
  const patrol = scenario.level ? randomPatrol(scenario, 0) : undefined;
  return patrol && [...patrol, "start"];
}

export const canMoveStart = (scenario: Scenario): boolean => bindings(scenario, patrolStart).length > 0;

/** With no point, the patrol goes back to the largest connected floor. */
export const startPatrolAt = (at?: Probe["at"]): void =>
  edit((scenario) => writtenEverywhere(scenario, patrolStart, at), true);

/** Reach is measured from there, as from an audit's first spawn, and whatever was sent out from the old start goes from the new one. */
export function startReachAt(at: Vector): void {
  const old = findingsOnShow.value?.start.join();
  edit((scenario) => {
    const tasks = (["course", "patrol"] as const).filter((task) => old && scenario[task]?.start?.join() === old);
    const paths = [
      scenario.audit ? ["audit", "spawns", 0] : ["reach", "start"],
      ...tasks.map((task) => [task, "start"]),
    ];
    return paths.reduce((next, path) => written(next, path, at), withoutQuestion(scenario));
  }, true);
}

export const hasChosenStart = (scenario: Scenario): boolean =>
  bindings(scenario, patrolStart).some(({ value }) => value !== undefined);
