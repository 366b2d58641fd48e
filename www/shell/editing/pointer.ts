// What a mouse or a finger does on the stage while editing.
import type { Path } from "../../engine/patch.js";
import type { Vector } from "../../engine/types.js";
import { update } from "../../reactive/update.js";
import type { Hold } from "../../stage/gestures.js";
import { apart, type Spot } from "../../stage/picture.js";
import type { Tool } from "../../stage/stage.js";
import { edit, session } from "../session.js";
import { stage } from "../staging.js";
import { bench, chooseTool, commit, type ToolName } from "./bench.js";
import { carrying, handlesOf, type Handle } from "./handles.js";
import { outlineOf, passesBy } from "./outlines.js";
import { drawsFootprint, placed, shapeAt } from "./placing.js";
import { snapped } from "./rounding.js";
import type { Sheet } from "./sheet.js";
import { Site } from "./site.js";
import { isBoxed, isSolid, placeOf, wholeOf, type Thing } from "./things.js";

/** Pixels within which a handle or a marker is caught. */
export const REACH = { mouse: 12, touch: 22 };
/** Milliseconds for which a drag must rest before the run follows it. The overlay never waits. */
const REST = 150;

let cancelHeld: (() => void) | undefined;
let lastPick: Spot | undefined;

/** Returns whether there was a drag to give up. */
export function cancelDrag(): boolean {
  const cancel = cancelHeld;
  cancel?.();
  return cancel !== undefined;
}

export function nearest<Item extends { spot?: Spot }>(items: Item[], at: Spot, reach: number): Item | undefined {
  const distance = ({ spot }: Item): number => (spot ? apart(spot, at) : Infinity);
  return items.filter((item) => distance(item) <= reach).sort((a, b) => distance(a) - distance(b))[0];
}

/** The points by which the things that are not boxes are caught, unless the slice hides them. */
export function markersIn(site: Site): { thing: Thing; spot?: Spot }[] {
  return site.sheet.things.flatMap((thing) => {
    if (isBoxed(thing) || thing.kind === "point") return [];
    const points = thing.kind === "link" ? [thing.value.from, thing.value.to] : [placeOf(thing)];
    return points.filter(([, y]) => y <= site.sight.pane.slice).map((point) => ({ thing, spot: site.spotOf(point) }));
  });
}

/** A point of the selected path first, then markers, then solids from near to far, and last the bounds, by an edge. */
function thingsAt(site: Site, at: Spot, reach: number): Thing[] {
  const markers = markersIn(site).filter(({ spot }) => spot && apart(spot, at) <= reach);
  const [closest, ray] = [nearest(markers, at, reach), site.ray(at)];
  const selected = site.sheet.find(bench.value.selected);
  const points = (selected ? handlesOf(site, selected) : []).filter(({ thing }) => thing?.kind === "point");
  const found = [nearest(points, at, reach), closest, ...markers, ...(ray ? site.surfaces.solidsAlong(ray) : [])];
  const bounds = site.sheet.things.filter(
    ({ kind, value }) => kind === "bounds" && passesBy(site, outlineOf(value, kind), at, reach),
  );
  return [...new Set(found.flatMap((each) => each?.thing ?? [])), ...bounds];
}

/** What a drag from a spot takes hold of. A solid must be selected first, or no floor could be dragged to look round. */
function gripAt(site: Site, at: Spot, reach: number): { thing: Thing; handle?: Handle } | undefined {
  const selected = site.sheet.find(bench.value.selected);
  const handle = selected && nearest(handlesOf(site, selected), at, reach);
  if (selected && handle) return { thing: handle.thing ?? selected, handle };
  const marked = nearest(markersIn(site), at, reach)?.thing;
  if (marked)
    return {
      thing: marked,
      handle: nearest(handlesOf(site, marked).slice(0, marked.kind === "link" ? 2 : 1), at, Infinity),
    };
  const [ray, whole] = [site.ray(at), selected && wholeOf(selected)];
  const hit = ray && whole && site.surfaces.solidsAlong(ray).find(({ thing }) => thing === whole);
  return hit && isSolid(whole) ? { thing: whole, handle: carrying(site, whole.value, hit.at)[0] } : undefined;
}

/** `sheetAt` makes the scenario afresh from the one at the start, for each spot that the pointer comes to. */
export function holdOf(
  site: Site,
  sheetAt: (to: Spot) => [Sheet, Path] | undefined,
  { onRelease, rest = REST }: { onRelease?: () => void; rest?: number } = {},
): Hold {
  const [before, origin] = [site.sheet.scenario, session.value.draft?.origin];
  let timer: number | undefined;
  const isLive = (): boolean => cancelHeld === cancel && session.value.draft?.origin === origin;
  const catchUp = (): void => void (isLive() && bench.value.held && commit({ scenario: bench.value.held }));
  function end(): void {
    clearTimeout(timer);
    cancelHeld = undefined;
    update(bench, { held: undefined });
  }
  function cancel(): void {
    if (isLive() && session.value.draft?.scenario !== before) edit(() => before);
    end();
  }
  cancelHeld = cancel;
  return {
    move(to) {
      const [sheet, selected] = (isLive() && sheetAt(to)) || [];
      if (!sheet) return;
      update(bench, { held: sheet.scenario, selected, frame: site.sight.index });
      clearTimeout(timer);
      timer = window.setTimeout(catchUp, rest);
    },
    release() {
      catchUp();
      if (isLive()) onRelease?.();
      end();
    },
    cancel,
  };
}

/** Checkpoints, nodes, waypoints and targets come in series, so their tools stay in hand. */
function putDown(tool: ToolName): void {
  const isSeries = tool === "checkpoint" || tool === "node" || tool === "waypoint" || tool === "target";
  chooseTool(tool === "patroller" ? "node" : isSeries ? tool : undefined);
}

/** Over nothing, a box is a new floor: its top, and not its bottom, is at the height of the ground. */
function footingFor(site: Site, tool: ToolName, at: Spot): Vector | undefined {
  return site.footing(at, tool === "box" ? -1 : 0);
}

function drawing(site: Site, tool: ToolName, at: Spot): Hold | undefined {
  const [from, { selected }] = [footingFor(site, tool, at), bench.value];
  if (!from) return undefined;
  const endAt = (spot: Spot): Vector | undefined => {
    if (!drawsFootprint(tool)) return site.footing(spot, from[1]);
    const corner = site.atHeight(spot, from[1]);
    return corner && [snapped(corner[0], site.step), from[1], snapped(corner[2], site.step)];
  };
  const sheetAt = (spot: Spot): [Sheet, Path] | undefined => {
    const to = endAt(spot);
    return to && placed(site, tool, [from, to], selected);
  };
  return holdOf(site, sheetAt, { onRelease: () => putDown(tool) });
}

function place(site: Site, tool: ToolName, at: Spot): void {
  const from = footingFor(site, tool, at);
  if (!from) return;
  const [sheet, selected] = placed(site, tool, [from], bench.value.selected);
  commit(sheet);
  update(bench, { selected, frame: site.sight.index });
  putDown(tool);
}

export const pointer: Tool = {
  grab(sight, at, isTouch) {
    const [site, { tool }] = [Site.of(sight), bench.value];
    if (!site) return undefined;
    if (tool) return drawing(site, tool, at);
    const { thing, handle } = gripAt(site, at, REACH[isTouch ? "touch" : "mouse"]) ?? {};
    if (!thing || !handle) return undefined;
    return holdOf(site, ({ x, y }) => {
      const value = handle.drag({ x: x - at.x, y: y - at.y });
      return value && [site.sheet.with(thing.path, value), thing.path];
    });
  },

  /** Another click on the selection goes on to what is behind it, and in the end to nothing. */
  pick(sight, at, isTouch) {
    const [site, { tool, selected }] = [Site.of(sight), bench.value];
    if (!site) return;
    if (tool) return place(site, tool, at);
    const [things, current] = [thingsAt(site, at, REACH[isTouch ? "touch" : "mouse"]), site.sheet.find(selected)];
    const isAgain = lastPick && apart(lastPick, at) < REACH.mouse && current;
    lastPick = at;
    update(bench, { selected: things[isAgain ? things.indexOf(current) + 1 : 0]?.path, frame: sight.index });
  },

  hover(sight, at) {
    const [site, { tool }] = [Site.of(sight), bench.value];
    const from = site && at && tool && footingFor(site, tool, at);
    const shape = site && at && (tool ? from && shapeAt(site, tool, from) : thingsAt(site, at, REACH.mouse)[0]);
    if (shape !== bench.value.hovered?.shape) update(bench, { hovered: shape && { shape, frame: sight.index } });
    if (at) stage.element.style.cursor = tool ? "" : site && gripAt(site, at, REACH.mouse) ? "move" : "default";
  },
};
