// Keeps the address bar and the scenario on show in step, both ways.
import { signal } from "@preact/signals";
import type { Scenario } from "../engine/types.js";
import { poses } from "../stage/poses.js";
import { wasQuestionClosed } from "./answers/why.js";
import { display, withViewpoint } from "./display.js";
import { engine } from "./engine.js";
import { keepWork, noteInAddress, replaceAddress } from "./keeping.js";
import { openLink, openScene } from "./opening.js";
import { isPausedAt, playback } from "./playback.js";
import { FRONT_SCENE } from "./front.js";
import { dismiss, session, type Origin } from "./session.js";
import { update } from "../reactive/update.js";

/** Milliseconds. Browsers limit how often history may be written, and a dragged slider would pass that. */
const SETTLE = 200;

export const address = signal<{ link?: string }>({});

let linking: { json: string; link: Promise<string | undefined> } | undefined;
let recorded: Origin | undefined;
/** As this page last read or wrote it. */
let knownHash: string | undefined;
let isOpening = false;
let timer: number | undefined;
let cameraTimer: number | undefined;
let wasAtOwnTick = false;
let hasWebGL: boolean | undefined;

export function followAddress(): void {
  addEventListener("hashchange", () => (wasQuestionClosed() ? keepScenario() : openAddress()));
  session.subscribe(() => void updateLink());
  display.subscribe(() => void updateLink());
  poses.subscribe(followCamera);
  playback.subscribe(followTick);
  keepWork();
  openAddress();
}

function followCamera(): void {
  clearTimeout(cameraTimer);
  cameraTimer = window.setTimeout(() => void updateLink(), SETTLE);
}

/** The address has a tick only while the run is still paused where its link opened it. */
function followTick(): void {
  const isAtOwnTick = isPausedAt(session.value.run?.draft.scenario.view?.tick);
  if (isAtOwnTick !== wasAtOwnTick) void updateLink();
  wasAtOwnTick = isAtOwnTick;
}

export const linkTo = (scenario: Scenario): Promise<string | undefined> =>
  engine.call((worker) => worker.linkTo(scenario, location.href));

function keepScenario(): void {
  knownHash = location.hash;
  void updateLink();
}

function openAddress(): void {
  knownHash = location.hash;
  isOpening = knownHash !== "";
  dismiss();
  if (isOpening)
    void openLink(location.hash).finally(() => {
      isOpening = false;
      void updateLink();
    });
  else openScene(FRONT_SCENE, true);
}

export async function updateLink(): Promise<void> {
  const { run } = session.value;
  if (!run) return;
  const scenario = withViewpoint(run.draft.scenario);
  const json = JSON.stringify(scenario);
  clearTimeout(timer);
  if (json !== linking?.json) linking = { json, link: linkTo(scenario) };
  const link = await linking.link;
  if (json !== linking?.json) return;
  if (!link) linking = undefined;
  update(address, { link });
  clearTimeout(timer);
  timer = window.setTimeout(record, SETTLE);
}

/** Falling back to the plan for lack of WebGL is not the visitor's doing. */
function isUntouched(scenario: Scenario): boolean {
  if (withViewpoint(scenario) === scenario) return true;
  const inPlan: Scenario = { ...scenario, view: { ...scenario.view, mode: "plan" } };
  return withViewpoint(inPlan) === inPlan && !(hasWebGL ??= !!document.createElement("canvas").getContext("webgl2"));
}

/** Something newly opened gets its own history entry, so that Back returns to what it replaced. */
function record(): void {
  const { run, draft, trouble, error } = session.value;
  const { link } = address.value;
  // A link that is damaged, or waits for its file, stays in the address bar until it is dismissed.
  if (!run || !link || isOpening || draft !== run.draft || draft.isProvisional || trouble) return;
  // The address changes a moment before `hashchange` says so, and must not be written over meanwhile.
  if (location.hash !== knownHash) return;
  const { origin, scenario } = run.draft;
  if (error && origin === recorded) return;
  const isNew = origin !== recorded && !origin.isAddress;
  const isFrontPage = !location.hash && scenario === FRONT_SCENE && isUntouched(scenario);
  recorded = origin;
  noteInAddress(run.draft);
  if (isFrontPage || link === location.href) return;
  if (isNew) history.pushState(null, "", link);
  else replaceAddress(link);
  knownHash = location.hash;
}
