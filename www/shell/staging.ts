// Joins the state to the stage: makes the picture that it draws, and acts on what is picked there.
import { computed, signal } from "@preact/signals";
import { hasAudit } from "../engine/places.js";
import type { ViewMode } from "../engine/types.js";
import { update } from "../reactive/update.js";
import { castOf, ghostsOf, subjectOf } from "../stage/cast.js";
import { Follower } from "../stage/follow.js";
import { PALETTES } from "../stage/palette.js";
import { clamp, isSame, type Picture, type Rect, type Subject } from "../stage/picture.js";
import { Stage } from "../stage/stage.js";
import { levelBounds, planeBounds, seenWorld, type Bounds } from "../stage/world.js";
import { answersIn, clearAnswers, hover, pick } from "./answers/pointing.js";
import { display, focusAmong } from "./display.js";
import { isFrontPage } from "./front.js";
import { withHeat } from "./heat.js";
import { frameOnShow } from "./playback.js";
import { drawnOver } from "./registry.js";
import { clearError, fail, runOnShow, session, type Run } from "./session.js";
import { voxelDrawings } from "./voxels.js";
import { worldsOnShow } from "./worlds.js";

/** Panes are laid out for no thinner a level than this, or they would be slivers. */
const MOST_OBLONG = 2;

/** Where the panels leave room for each pane. */
export const layout = signal<Rect[]>([]);

export const stage = new Stage({
  picture: () => picture.value,
  isChasing: () => subject() !== undefined,
  onContext,
  onPick: (frame, ...picked) => void pick(paneIn(frame), ...picked),
  onHover: (frame, ray) => hover(paneIn(frame), ray),
});

const LOST = "The 3D view was lost, so this is the plan";

const staged = signal<{ run: Run; bounds: Bounds; followers: Follower[] }>();
const windowSize = signal({ width: innerWidth, height: innerHeight });

/** Among ghosts there is one frame, and it belongs to the pane in focus. */
export const paneIn = (frame: number): number => (display.value.ghosts ? focusAmong(frameOnShow.value?.panes) : frame);

function subject(): Subject | undefined {
  const panes = frameOnShow.value?.panes;
  const pane = panes?.[focusAmong(panes)];
  return display.value.chase && pane ? subjectOf(pane) : undefined;
}

/** A pane paints up to halfway to its neighbours, and up to the window's edge where it has none. */
function clipAround(frame: Rect, frames: Rect[], width: number, height: number): Rect {
  const span = (start: "x" | "y", size: "width" | "height", whole: number): [from: number, size: number] => {
    const [from, to] = [frame[start], frame[start] + frame[size]];
    const before = frames.map((other) => other[start] + other[size]).filter((end) => end <= from + 1);
    const after = frames.map((other) => other[start]).filter((begin) => begin >= to - 1);
    const low = before.length > 0 ? Math.round((Math.max(...before) + from) / 2) : 0;
    return [low, (after.length > 0 ? Math.round((Math.min(...after) + to) / 2) : whole) - low];
  };
  const [[x, across], [y, down]] = [span("x", "width", width), span("y", "height", height)];
  return { x, y, width: across, height: down };
}

const picture = computed((): Picture | undefined => {
  const [now, frames] = [frameOnShow.value, layout.value];
  const { slice = Infinity, follow, ghosts, hidden, theme } = display.value;
  if (!staged.value || frames.length !== (ghosts ? 1 : now?.panes.length)) return undefined;
  const [{ bounds, followers }, worlds] = [staged.value, worldsOnShow()];
  const { width, height } = windowSize.value;
  const panes = frames.flatMap((frame, place) => {
    const index = paneIn(place);
    const [pane, world, follower] = [now?.panes[index], worlds[index], (followers[index] ??= new Follower())];
    if (!world) return [];
    const clip = clipAround(frame, frames, width, height);
    if (!now || !pane) return { frame, clip, world, drawing: {}, agents: [], slice };
    const { agents, crowd, drawing: drawn } = ghosts ? ghostsOf(now.panes, index) : castOf(pane);
    const drawing = { ...voxelDrawings.value.get(index), ...drawn, ...drawnOver(index), ...answersIn(index) };
    const cut = !world.bounds ? Infinity : follow ? follower.slice(now.tick, pane) : slice;
    return { frame, clip, world: withHeat(seenWorld(world, hidden), index), drawing, agents, crowd, slice: cut };
  });
  const palette = PALETTES[theme];
  return { width, height, density: devicePixelRatio, panes, bounds, palette, hidden, subject: subject() };
});

const boundsOf = ({ worlds }: Run): Bounds =>
  levelBounds(worlds.map((world) => world.roofless ?? world)) ?? planeBounds(frameOnShow.value?.panes ?? []);

/** The plan's width over its height. It is 1 in 3D, where the camera turns the level to suit its frame. */
export function stagedAspect(): number {
  if (!staged.value || display.value.mode !== "plan") return 1;
  const { min, max } = staged.value.bounds;
  return clamp((max[0] - min[0]) / (max[2] - min[2]) || 1, 1 / MOST_OBLONG, MOST_OBLONG);
}

/** Takes in the level as it is now, which a tool may have grown. */
export function fitView(): void {
  if (staged.value) staged.value = { ...staged.value, bounds: boundsOf(staged.value.run) };
  stage.fit();
}

function isExportedAgain(run: Run, before: Run): boolean {
  const [mesh, old] = [run, before].map(({ draft }) => draft.scenario.level?.mesh);
  return mesh?.url === old?.url && mesh?.hash !== old?.hash;
}

function restage(run?: Run): void {
  if (!run) return (staged.value = undefined);
  const [bounds, before] = [boundsOf(run), staged.value];
  const corners = ({ min, max }: Bounds): number[] => [...min, ...max];
  // Under a tool the camera holds still, or what is being dragged would slip from under the pointer.
  const isEdit = run.draft.origin === before?.run.draft.origin;
  const isSamePlace =
    isEdit && (stage.tool !== undefined || stage.grip?.isHolding() || isSame(corners(bounds), corners(before.bounds)));
  // An audit's finding stays in the picture while it is being mended, and so does a level that is exported again.
  const isAudited = isEdit && hasAudit(run.draft.scenario) && hasAudit(before.run.draft.scenario);
  if (!isSamePlace && !isAudited && !(isEdit && isExportedAgain(run, before.run))) stage.fit();
  // The same bounds again, or the camera would be fitted to each new set of arcs while a slider moves.
  staged.value = { run, bounds: isSamePlace ? before.bounds : bounds, followers: [] };
}

let hasTried3d = false;

function switchView(mode: ViewMode): void {
  if (mode === "3d" && session.value.error?.title === LOST) clearError();
  // A first visit did not ask for 3D, and is not greeted with an error for the lack of it.
  const isUnasked = isFrontPage.peek() && !hasTried3d;
  hasTried3d ||= mode === "3d";
  stage.show(mode).catch((error: Error) => {
    update(display, { mode: "plan" });
    if (!isUnasked) fail("The 3D view could not start, so this is the plan", error.message);
  });
}

/** Once the message has been dismissed, the plan is the reader's choice, and stays. */
function onContext(isLost: boolean): void {
  if (isLost && display.value.mode === "3d") {
    update(display, { mode: "plan" });
    fail(LOST, "The browser took its WebGL context away. The run is not affected. Choose 3D to try again.");
  } else if (!isLost && session.value.error?.title === LOST) update(display, { mode: "3d" });
}

export function startStage(): void {
  // What was pointed at belonged to the runner that was in focus.
  computed(() => display.value.focus).subscribe(clearAnswers);
  computed(() => display.value.mode).subscribe(switchView);
  runOnShow.subscribe(restage);
  picture.subscribe(stage.redraw);
  new ResizeObserver(() => {
    windowSize.value = { width: stage.element.clientWidth, height: stage.element.clientHeight };
  }).observe(stage.element);
}
