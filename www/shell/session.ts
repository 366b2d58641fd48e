// The scenario on show, and the one being tried. The first gives way only when the second has loaded.
import { computed, signal } from "@preact/signals";
import { proxy } from "comlink";
import type { Crash } from "../engine/client.js";
import { hasCrowd } from "../engine/crowds.js";
import { ownBody, withBodyUnder } from "../engine/file-body.js";
import { isPlaced } from "../engine/kinds.js";
import type { AuditItem, Loaded, LoadOutcome, Refused, Source } from "../engine/protocol.js";
import type { Body, Scenario } from "../engine/types.js";
import { worldOf, type World } from "../stage/world.js";
import { openView } from "./display.js";
import { engine } from "./engine.js";
import { findFiles, withHashes, type Lack, type Offered } from "./files/finding.js";
import { begin, pause, playback, playUnlessStill, resumePoint, timelineEnd } from "./playback.js";
import { update } from "../reactive/update.js";

/** One opening of a scene, a file or a link. Its edits share it. */
export interface Origin {
  isAddress: boolean;
}

export interface Draft extends Source {
  origin: Origin;
  /** Every file that the scenario names, supplied or not. */
  urls: string[];
  /** A mesh that was just opened is previewed before it is baked. */
  isUnplaced?: boolean;
  /** Its mesh is the one that is found for it now, whatever hash it had. */
  isFresh?: boolean;
  /** What its level's file gives of a body, if that is anything. */
  fileBody?: Body;
  /** It stands in for the scenario while a person plays. It gets no address, and is no step to undo. */
  isProvisional?: boolean;
}

export interface Run {
  draft: Draft;
  revision: number;
  worlds: World[];
  /** How many panes are running, while a race waits for the rest. With none, there is only its level and no frame. */
  joined?: number;
  /** It is played in place of the draft's own agents. The draft is still what is edited and shared. */
  witness?: AuditItem;
}

/** How a run differs from its draft. */
type Variant = Pick<Run, "joined" | "witness">;

export type Trouble = { kind: "missing"; lacks: Lack[] } | Refused | ({ kind: "crash"; isRecovering: boolean } & Crash);

interface Session {
  run?: Run;
  /** What the inspector edits: the run's own draft, or one that is loading or was refused. */
  draft?: Draft;
  /** From 0 to 1, while a load takes long enough to report it. */
  progress?: number;
  /** The file that is being fetched for the draft. */
  download?: URL;
  /** The draft whose mesh is being placed in the import dialog. */
  preview?: Draft;
  trouble?: Trouble;
  /** The worker has not answered for some seconds. */
  isSilent?: boolean;
  /** The rest of the engine is on its way. */
  isFetching?: boolean;
  /** Input that never became a draft, or a part of the page that failed. The draft is left as it was. */
  error?: { title: string; message: string };
}

export const session = signal<Session>({});
export const runOnShow = computed(() => session.value.run);

/** Milliseconds that an edit waits for the load before it. Cancelling each would show nothing while a slider moves. */
const PATIENCE = 500;

let lastRevision = 0;
/** Resolves when the load under way has ended, or has had its time. */
let turn: Promise<unknown> = Promise.resolve();
/** A run that crashes a second time would do so for ever, so it is restarted once, until the user has seen why. */
let recovered: Draft | undefined;
/** From a crash until the next run loads, no worker holds the run on show. `restart` is the load that brings it back. */
let outage: { restart?: number } | undefined;

/** A restart cannot be given up, since there is nothing to return to. */
export const isRestarting = (): boolean => outage?.restart === lastRevision;

/** A crowd starts again, since it would take about as long to catch up as it has run. */
const takeUp = ({ scenario }: Draft): (() => number) => (hasCrowd(scenario) ? () => 0 : resumePoint);

/** Tries a draft. An edit takes up where the run was, unless it `restarts`. */
export async function load(draft: Draft, restarts = false): Promise<LoadOutcome | undefined> {
  clearError();
  recovered = undefined;
  if (draft.urls.some((url) => !draft.files.has(url))) return loadWith(draft);
  update(session, { draft, trouble: draft.origin === session.value.draft?.origin ? session.value.trouble : undefined });
  const isEdit = draft.origin === session.value.run?.draft.origin;
  if (isEdit) await turn;
  if (session.value.draft !== draft) return { kind: "cancelled" };
  const loading = opensInParts(draft) ? gather(draft) : simulate(draft, isEdit && !restarts ? takeUp(draft) : () => 0);
  turn = Promise.race([loading, new Promise((resume) => setTimeout(resume, PATIENCE))]);
  const outcome = await loading;
  if (session.value.draft === draft && outcome && outcome.kind !== "cancelled") {
    dropUnfinished(draft);
    update(session, { trouble: outcome.kind === "refused" ? outcome : undefined });
  }
  return outcome;
}

/** Finds a draft's files, taking those offered before any that it holds, and then tries it. */
export async function loadWith(wanting: Draft, offered: Offered = new Map()): Promise<LoadOutcome | undefined> {
  cancelLoad();
  update(session, { draft: wanting, trouble: undefined, error: undefined, preview: undefined });
  const search = new AbortController();
  const { signal } = search;
  const unsubscribe = session.subscribe(() => session.value.draft !== wanting && search.abort());
  const onDownload = (download: URL): void => void (signal.aborted || update(session, { download }));
  signal.addEventListener("abort", () => update(session, { download: undefined }));
  const { lacks, ...found } = await findFiles(wanting, { offered, signal, onDownload });
  const draft = lacks.length > 0 ? { ...wanting, ...found } : await fitted({ ...wanting, ...found });
  unsubscribe();
  if (signal.aborted) return { kind: "cancelled" };
  // This also ends any download that was given up for its size.
  search.abort();
  if (session.value.trouble?.kind === "crash") return undefined;
  if (lacks.length > 0) update(session, { draft, trouble: { kind: "missing", lacks } });
  else if (draft.isUnplaced) previewNew(draft);
  else return load(draft);
  return undefined;
}

/** Writes in what its files decide: a new mesh's hash, and the body of a Quake map, which the sliders must show. */
async function fitted({ isFresh, ...draft }: Draft): Promise<Draft> {
  const { files, isUnplaced } = draft;
  const scenario = isFresh || isUnplaced ? withHashes(draft.scenario, files) : draft.scenario;
  const mayHaveBody = isPlaced(scenario.level?.mesh?.url ?? "");
  const fileBody = mayHaveBody && (await engine.call((worker) => worker.fileBody({ scenario, files })));
  if (!fileBody || Object.keys(fileBody).length === 0) return { ...draft, scenario };
  const own = isFresh ? { ...scenario, body: ownBody(scenario.body, draft.fileBody) } : scenario;
  return { ...draft, scenario: withBodyUnder(own, fileBody), fileBody };
}

/** For work that a draft is made from. It shows as a load does, and gives nothing if it is cancelled or overtaken. */
export async function beforeLoad<T>(work: () => Promise<T>): Promise<T | undefined> {
  cancelLoad();
  const revision = lastRevision;
  update(session, { progress: 0, error: undefined });
  const result = await work();
  if (revision !== lastRevision) return undefined;
  update(session, { progress: undefined });
  return result;
}

export function previewNew(draft: Draft): void {
  dismiss();
  update(session, { preview: { ...draft, isUnplaced: false } });
}

export function edit(change: (scenario: Scenario) => Scenario, restarts = false): void {
  const { draft } = session.value;
  if (draft) void load({ ...draft, scenario: change(draft.scenario) }, restarts);
}

/** Plays a witness of the audit on show, or with none, the scenario's own agents again. */
export async function showWitness(witness: AuditItem | undefined, tick: number): Promise<void> {
  const { run } = session.value;
  const outcome = run && (await simulate(run.draft, () => tick, { witness }));
  if (outcome?.kind === "refused") fail("The replay cannot be shown", outcome.message);
}

/** Calls back now, and whenever another simulation comes on show, as it does after every edit. */
export const onNewRun = (listener: () => void): void => void runOnShow.subscribe(listener);

/** Gives up whatever is being tried, and returns to the scenario on show. */
export function dismiss(): void {
  const { draft, progress, run } = session.value;
  if ((progress !== undefined && !isRestarting()) || run?.joined !== undefined) cancelLoad();
  recovered = undefined;
  dropUnfinished(draft);
  update(session, { draft: session.value.run?.draft, trouble: undefined, preview: undefined });
  // What was being tried cut this race's loading short.
  if (session.value.run?.joined !== undefined) void load(session.value.run.draft);
  // It loaded once, so its start is safe.
  else if (session.value.run && outage && !isRestarting()) void load(session.value.run.draft, true);
}

/** Part of a race is not the scenario, so it does not stay on show once the rest has been given up. */
function dropUnfinished(draft?: Draft): void {
  const { run } = session.value;
  if (run?.joined === undefined || run.draft !== draft) return;
  pause();
  unloadFrame();
  update(session, { run: undefined });
}

const unloadFrame = (): void => update(playback, { frame: undefined, playhead: 0, horizon: { tick: 0, isEnd: false } });

export const fail = (title: string, message: string): void => update(session, { error: { title, message } });
export const clearError = (): void => update(session, { error: undefined });

function cancelLoad(): void {
  lastRevision += 1;
  update(session, { progress: undefined });
  void engine.call((worker) => worker.cancel());
}

/** Only onto an empty stage: a run that is on show gives way to nothing less than a whole one. */
const opensInParts = ({ scenario }: Draft): boolean =>
  !session.value.run && Boolean(scenario.view?.ghosts && scenario.level);

/** Shows a race's level at once, and lets each runner join as its bake finishes. */
async function gather(draft: Draft): Promise<LoadOutcome | undefined> {
  const { scenario, files } = draft;
  let revision = ++lastRevision;
  const level = await engine.call(async (worker) => worker.level({ scenario, files }));
  if (revision !== lastRevision) return { kind: "cancelled" };
  if (level?.kind !== "level") return level;
  openView(scenario);
  update(session, { run: { draft, revision, worlds: [worldOf(level.layers)], joined: 0 } });
  // The first runners may have finished by now, and that must not send the rest to their ends.
  const tick = (): number => (playback.value.playing ? playback.value.playhead : resumePoint());
  for (let joined = 1; joined < (scenario.panes?.length ?? 0); joined++) {
    revision = lastRevision + 1;
    const outcome = await simulate(draft, tick, { joined });
    if (outcome?.kind !== "loaded") return outcome;
    if (revision !== lastRevision || session.value.draft !== draft) return { kind: "cancelled" };
  }
  return simulate(draft, tick);
}

/** `tick` is asked for again at the end, since the playhead goes on moving during a load. */
async function simulate(draft: Draft, tick: () => number, variant: Variant = {}): Promise<LoadOutcome | undefined> {
  const { joined, witness } = variant;
  const revision = ++lastRevision;
  let isPending = true;
  const onProgress = (progress: number): void => {
    if (isPending && revision === lastRevision) update(session, { progress });
  };
  const { scenario: whole, files } = draft;
  const scenario = joined ? { ...whole, panes: whole.panes?.slice(0, joined), view: undefined } : whole;
  const outcome = await engine.call<LoadOutcome>((worker) =>
    worker.load({ scenario, files }, [revision, session.value.run?.revision ?? 0], tick(), proxy(onProgress), witness),
  );
  isPending = false;
  // Even if a newer load has begun: this is the simulation that the worker now holds.
  const isWanted = joined === undefined || session.value.run !== undefined;
  if (outcome?.kind === "loaded" && isWanted) show(draft, outcome, tick(), variant);
  if (revision === lastRevision) update(session, { progress: undefined });
  return outcome;
}

function show(draft: Draft, loaded: Loaded, tick: number, variant: Variant): void {
  const { run: earlier, draft: wanted } = session.value;
  const known = new Map(earlier?.worlds.map((world) => [world.key, world]));
  const worlds = loaded.worlds.flatMap((layers, pane) => {
    if (!layers) return earlier?.worlds[pane] ?? [];
    const world = known.get(layers.key) ?? worldOf(layers, loaded.frame.panes[pane]);
    known.set(world.key, world);
    return world;
  });
  outage = undefined;
  update(playback, { formerEnd: draft.origin === earlier?.draft.origin ? timelineEnd.value : 0 });
  begin(loaded, tick, variant.joined !== undefined);
  // A cancel that came too late leaves the inspector on what did load.
  const isAbandoned = wanted === earlier?.draft;
  update(session, {
    run: { draft, revision: loaded.revision, worlds, ...variant },
    draft: isAbandoned ? draft : wanted,
  });
  if (draft.origin !== earlier?.draft.origin) openView(draft.scenario);
  else if (earlier.joined !== 0) return;
  playUnlessStill();
}

engine.onSilence = (isSilent: boolean): void => update(session, { isSilent });
engine.onFetching = (isFetching: boolean): void => update(session, { isFetching });

engine.onCrash = (crash: Crash): void => {
  const draft = session.value.run?.draft;
  const isRecovering = crash.hadStarted && draft !== undefined && draft !== recovered;
  outage = { restart: isRecovering ? lastRevision + 1 : undefined };
  update(session, { trouble: { kind: "crash", isRecovering, ...crash }, progress: undefined });
  if (!isRecovering) return pause();
  recovered = draft;
  // Wound back now, so that a seek during the restart holds.
  if (hasCrowd(draft.scenario)) update(playback, { playhead: 0 });
  void simulate(draft, resumePoint);
};
