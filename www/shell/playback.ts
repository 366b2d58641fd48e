// The playhead, and the frames that follow it. Wall time only chooses which tick to ask for.
import { computed, signal } from "@preact/signals";
import type { Frame, Horizon, Loaded } from "../engine/protocol.js";
import { TICKS_PER_SECOND } from "../engine/types.js";
import { engine } from "./engine.js";
import { pump } from "../reactive/pump.js";
import { update } from "../reactive/update.js";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 16];
/** Seconds for which a finished run stays on show before it replays. */
const HOLD = 3;
/** Seconds. After a hidden tab or a slow frame the run carries on from where it was, without leaping ahead. */
export const LONGEST_FRAME = 0.25;

interface Playback {
  /** Of the simulation that the rest is about. */
  revision: number;
  frame?: Frame;
  horizon: Horizon;
  /** The length of the run before, which the timeline keeps until this one's is known. A seek would else be cut short. */
  formerEnd: number;
  /** The tick that is wanted, with its fraction. `frame` catches up with it. */
  playhead: number;
  playing: boolean;
  speed: number;
  replays: boolean;
  /** A person's input makes the frames. There is no future to look into, and a seek would cut their run short. */
  isLive: boolean;
}

export const playback = signal<Playback>({
  revision: 0,
  horizon: { tick: 0, isEnd: false },
  formerEnd: 0,
  playhead: 0,
  playing: false,
  speed: 1,
  replays: true,
  isLive: false,
});

/** For whatever need not follow the playhead. */
export const frameOnShow = computed(() => playback.value.frame);
export const reportsOnShow = computed(() => frameOnShow.value?.panes.map(({ report }) => report) ?? []);
export const timelineEnd = computed(() => {
  const { horizon, formerEnd, isLive } = playback.value;
  return horizon.isEnd || isLive ? horizon.tick : Math.max(horizon.tick, formerEnd);
});
export const isLive = computed(() => playback.value.isLive);

let isStale = false;
let held = 0;
let animation = 0;
/** The tick at which a newly opened scenario pauses. It is kept until the last of a race's runners has joined. */
let cue: number | undefined;
let isWhole = true;
let crowdsEnd: number | undefined;

/** Shows a simulation that was just loaded, and heads for `playhead` in it. One that is soon replaced needs no end. */
export function begin(loaded: Loaded, playhead: number, isInterim = false): void {
  const { frame, revision } = loaded;
  held = 0;
  crowdsEnd = loaded.crowdsEnd;
  update(playback, { revision, frame, horizon: { tick: frame.tick, isEnd: frame.finished && !playback.value.isLive } });
  seek(playhead);
  if (!isInterim) void findEnd(revision);
  isWhole = !isInterim;
  queueMicrotask(takeCue);
}

/** Pauses a newly opened run at a tick. This waits until whatever opened the run has set it playing. */
export function openAt(tick?: number): void {
  cue = tick;
  queueMicrotask(takeCue);
}

function takeCue(): void {
  if (cue === undefined || !playback.value.frame) return;
  pause();
  seek(cue);
  if (isWhole) cue = undefined;
}

export const isPausedAt = (tick?: number | null): boolean =>
  !playback.value.playing && !playback.value.isLive && Math.floor(playback.value.playhead) === tick;

/** Stands the transport down, and leaves the worker free for `showLive`'s frames. */
export function goLive(): void {
  pause();
  update(playback, { isLive: true });
}

/** By pane, how often commands have changed the level. The worker does not send that level again. */
export const changesOnShow = (): number[] => frameOnShow.value?.panes.map(({ changes = 0 }) => changes) ?? [];

function withKnownWorlds(frame: Frame): Frame {
  const known = playback.value.frame?.panes;
  const panes = frame.panes.map((own, pane) =>
    own.changes && !own.world ? { ...own, world: known?.[pane]?.world } : own,
  );
  return { ...frame, panes };
}

export function showLive(frame: Frame): void {
  update(playback, {
    frame: withKnownWorlds(frame),
    playhead: frame.tick,
    horizon: { tick: frame.tick, isEnd: false },
  });
}

export function endLive(): void {
  update(playback, { isLive: false });
  fetchFrames();
  void findEnd(playback.value.revision);
}

/** Where an edited scenario takes up: at the same tick, or at its own end if this run is over. */
export function resumePoint(): number {
  const { frame, playhead } = playback.value;
  return frame?.finished && frame.tick > 0 && playhead >= frame.tick ? Infinity : playhead;
}

export function play(): void {
  if (playback.value.playing || playback.value.isLive) return;
  if (playback.value.frame?.finished) seek(0);
  update(playback, { playing: true });
  animation = requestAnimationFrame((now) => animate(now, now));
}

export const prefersStillness = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const playUnlessStill = (): void => (prefersStillness() ? pause() : play());

export function pause(): void {
  cancelAnimationFrame(animation);
  update(playback, { playing: false });
}

export function togglePlaying(): void {
  cue = undefined;
  if (playback.value.playing) pause();
  else play();
}

export function scrubTo(tick: number): void {
  cue = undefined;
  pause();
  seek(tick);
}

/** Goes to the end without pausing, so that a run that is playing holds there and replays. */
export const skipToEnd = (): void => seek(Infinity);

export const step = (ticks: number): void => scrubTo(Math.floor(playback.value.playhead) + ticks);

function seek(tick: number): void {
  const { horizon } = playback.value;
  update(playback, { playhead: Math.max(0, horizon.isEnd ? Math.min(tick, horizon.tick) : tick) });
  fetchFrames();
}

function animate(before: number, now: number): void {
  animation = requestAnimationFrame((next) => animate(now, next));
  const { frame, playhead, speed } = playback.value;
  const seconds = Math.min((now - before) / 1000, LONGEST_FRAME);
  const pace = speed * TICKS_PER_SECOND;
  if (frame?.finished && playhead >= frame.tick) holdAtEnd(seconds);
  else if (frame && playhead - frame.tick <= LONGEST_FRAME * pace) seek(playhead + seconds * pace);
}

function holdAtEnd(seconds: number): void {
  if (!playback.value.replays) return pause();
  held += seconds;
  if (held < HOLD) return;
  held = 0;
  seek(0);
}

/** Fetches the frame on show again, for when there is more to draw at the same tick. */
export function refreshFrame(): void {
  isStale = true;
  fetchFrames();
}

function isBehind(): boolean {
  const { frame, playhead } = playback.value;
  return frame !== undefined && frame.tick !== Math.floor(playhead);
}

const fetchFrames = pump(async () => {
  const { revision, playhead, isLive } = playback.value;
  if (isLive || !(isStale || isBehind())) return false;
  isStale = false;
  const frame = await engine.call((worker) => worker.frame(revision, Math.floor(playhead), changesOnShow()));
  if (!frame || revision !== playback.value.revision) return false;
  update(playback, { frame: withKnownWorlds(frame) });
  const { horizon } = playback.value;
  if (frame.finished) noteHorizon({ tick: frame.tick, isEnd: true });
  else if (horizon.isForetold && frame.tick >= horizon.tick) outlastCrowds(frame.tick);
  return true;
});

/** A pane with no crowd may run on after the others. */
function outlastCrowds(tick: number): void {
  crowdsEnd = undefined;
  noteHorizon({ tick, isEnd: false });
  void findEnd(playback.value.revision);
}

/** Simulates ahead between frames, which gives the timeline its length. */
async function findEnd(asked: number): Promise<void> {
  if (crowdsEnd !== undefined && !playback.value.isLive && !playback.value.horizon.isEnd)
    noteHorizon({ tick: crowdsEnd, isEnd: true, isForetold: true });
  while (!playback.value.isLive && !playback.value.horizon.isEnd) {
    const horizon = await engine.call((worker) => worker.lookAhead(asked));
    if (!horizon || asked !== playback.value.revision) return;
    noteHorizon(horizon);
  }
}

function noteHorizon(horizon: Horizon): void {
  const { playhead } = playback.value;
  update(playback, { horizon, playhead: horizon.isEnd ? Math.min(playhead, horizon.tick) : playhead });
}
