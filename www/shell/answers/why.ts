// "Find out why": a scout joins the scenario and sets out for the spot, so that its verdict has the reason and the fixes.
import { computed } from "@preact/signals";
import { DEFAULT_BODY } from "../../../build/types/scenario.js";
import { paneScenarios, written } from "../../engine/patch.js";
import { firstBody } from "../../engine/places.js";
import type { Scenario, Vector } from "../../engine/types.js";
import { frameOnShow } from "../playback.js";
import { edit, runOnShow, session, type Origin } from "../session.js";

const SCOUT = "Scout";

export const findingsOnShow = computed(() => frameOnShow.value?.panes[0]?.report.reach?.findings);

export const hasQuestion = (scenario: Scenario): boolean =>
  paneScenarios(scenario).some(({ agents }) => agents?.at(-1)?.name === SCOUT);

const patchOf = ({ panes }: Scenario, pane: number): number | undefined => (panes?.length ? pane : undefined);

export const withoutQuestion = (scenario: Scenario): Scenario =>
  paneScenarios(scenario).reduce((next, { agents = [] }, pane) => {
    if (agents.at(-1)?.name !== SCOUT) return next;
    return written(next, ["agents"], agents.length > 1 ? agents.slice(0, -1) : undefined, patchOf(next, pane));
  }, scenario);

/** Any fix that was applied stays. */
export function closeQuestion(): void {
  const { draft } = session.value;
  if (draft && hasQuestion(draft.scenario)) edit(withoutQuestion, true);
}

/** A start that was chosen for the level would otherwise be chosen again after a fix. */
export function withStartPinned(scenario: Scenario): Scenario {
  const start = findingsOnShow.value?.start;
  const isChosen = scenario.reach && !scenario.reach.start && !scenario.audit;
  return isChosen && start ? written(scenario, ["reach", "start"], start) : scenario;
}

export function askWhy(pane: number, start: Vector, at: Vector): void {
  edit((before) => {
    if (!hasQuestion(before)) markWayBack();
    const scenario = withStartPinned(withoutQuestion(before));
    const seen = paneScenarios(scenario)[pane] ?? scenario;
    const body = firstBody(seen);
    // To brush the spot in mid-air would not put that floor in reach.
    const course = { start, checkpoints: [{ at, radius: body?.radius ?? DEFAULT_BODY.radius, stand: true }] };
    // It comes last, so that the other agents keep their numbers and their seeds.
    const agents = [...(seen.agents ?? []), { name: SCOUT, body: body === seen.body ? undefined : body, course }];
    return written(scenario, ["agents"], agents, patchOf(scenario, pane));
  }, true);
}

let wayBack: { mark: number; origin?: Origin } | undefined;
let isReturning = false;

/** A question feels like a page of its own, so the browser's Back must close it, and not leave the level. */
function markWayBack(): void {
  wayBack = { mark: Date.now(), origin: runOnShow.value?.draft.origin };
  history.replaceState(wayBack.mark, "");
  history.pushState(null, "");
}

addEventListener("popstate", ({ state }) => {
  isReturning = state === wayBack?.mark && wayBack?.origin === session.value.draft?.origin;
  if (isReturning) edit(withoutQuestion, true);
});

/** Whether the address last changed because Back closed a question. That address is from before any fix. */
export const wasQuestionClosed = (): boolean => isReturning;
