// Runs the search in a worker of its own. It goes on while its panel is closed, and ends with the scenario that it is of.
import { computed, effect, signal } from "@preact/signals";
import { EngineClient } from "../../engine/client.js";
import { essenceOf } from "../../engine/essence.js";
import type { BestLap } from "../../engine/lapping.js";
import type { Scenario } from "../../engine/types.js";
import { update } from "../../reactive/update.js";
import { display, focusAmong } from "../../shell/display.js";
import { closeStep } from "../../shell/history.js";
import { close, isOpen } from "../../shell/registry.js";
import { load, runOnShow, type Draft } from "../../shell/session.js";
import { LAP, overlay } from "./overlay.js";

export interface Search {
  draft: Draft;
  pane: number;
  seed: number;
  /** From 0 to 1. */
  share: number;
  best?: BestLap;
  /** While it runs. */
  worker?: EngineClient;
  isDone?: boolean;
  /** Why it was refused, or stopped by itself. */
  fault?: string;
}

export const search = signal<Search>();

/** How the scenario was shown before a lap was added, and after, so that undo and redo bring that back too. */
const views = new WeakMap<Scenario, { ghosts: boolean; focus: number }>();

function change(changes: Partial<Search>): void {
  const now = search.peek();
  if (now) search.value = { ...now, ...changes };
}

/** Keeps the best lap so far. */
export function stop(fault?: string): void {
  search.peek()?.worker?.close();
  change({ worker: undefined, fault });
}

/** For the runner in focus. A further search of the same takes the next seed, since the same one gives the same lap. */
export async function start(): Promise<void> {
  const [draft, last] = [runOnShow.peek()?.draft, search.peek()];
  if (!draft) return;
  stop();
  const [{ scenario, files }, worker] = [draft, new EngineClient()];
  const pane = focusAmong(scenario.panes);
  const seed = last?.pane === pane ? (last.seed + 1) >>> 0 : (scenario.seed ?? 0);
  search.value = { draft, pane, seed, share: 0, worker };
  worker.onCrash = ({ message }) => stop(`The search stopped with a fault: ${message}`);
  while (search.peek()?.worker === worker) {
    const news = await worker.call(async (engine) => engine.improveLap({ scenario, files }, { pane, seed }));
    if (!news || search.peek()?.worker !== worker) return;
    if (news.kind === "refused") return stop(news.message);
    change({ share: news.share, isDone: news.done, ...(news.best && { best: news.best }) });
    if (news.done) stop();
  }
}

/** As one step that can be undone. The race then starts, with the lap in focus. */
export async function addRunner(): Promise<void> {
  const [draft, { report, scenario } = {}] = [runOnShow.peek()?.draft, search.peek()?.best];
  if (!draft || !report || !scenario) return;
  stop();
  closeStep();
  const [{ ghosts, focus }, raced] = [display.peek(), { ...draft.scenario, panes: scenario.panes }];
  const outcome = await load({ ...draft, scenario: raced }, true);
  if (outcome?.kind !== "loaded") return;
  views.set(draft.scenario, { ghosts, focus }).set(raced, { ghosts: true, focus: report.lapPane });
  update(display, { ghosts: true, focus: report.lapPane });
  close(LAP);
}

computed(() => runOnShow.value?.draft.scenario).subscribe((shown) => {
  const view = shown && views.get(shown);
  if (view) update(display, view);
});

/** While a person plays, the draft on show only stands in for the scenario. */
const isOutdated = computed(() => {
  const [own, shown] = [search.value?.draft, runOnShow.value?.draft];
  if (!own || !shown || own === shown || shown.isProvisional) return false;
  return (
    own.origin !== shown.origin || own.files !== shown.files || essenceOf(own.scenario) !== essenceOf(shown.scenario)
  );
});

effect(() => {
  if (!isOutdated.value) return;
  stop();
  search.value = undefined;
});

const [drawing, pane] = [computed(() => search.value?.best?.drawing), computed(() => search.value?.pane)];

overlay.value = (shown) => (isOpen(LAP) && (display.value.ghosts || shown === pane.value) ? drawing.value : undefined);
