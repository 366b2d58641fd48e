// Moves a path's ends, its waypoints and the obstacles, without the editor but by its means.
import { DEFAULT_BODY } from "../../../build/types/scenario.js";
import { isInAir } from "../../engine/representations.js";
import { bench, selectedThing } from "../../shell/editing/bench.js";
import { nudge } from "../../shell/editing/commands.js";
import { carrying } from "../../shell/editing/handles.js";
import { holdOf, markersIn, nearest, REACH } from "../../shell/editing/pointer.js";
import { tidy } from "../../shell/editing/rounding.js";
import type { Sheet } from "../../shell/editing/sheet.js";
import { Site } from "../../shell/editing/site.js";
import { boxOf } from "../../shell/editing/solids.js";
import { isSolid, placeOf, type Thing, type Value } from "../../shell/editing/things.js";
import type { Vector } from "../../engine/types.js";
import { playback, skipToEnd } from "../../shell/playback.js";
import { focusOn } from "../../shell/display.js";
import { paneIn, stage } from "../../shell/staging.js";
import { firstHit } from "../../stage/hits.js";
import type { Spot } from "../../stage/picture.js";
import type { Grip } from "../../stage/stage.js";
import { raised } from "../../stage/vectors.js";
import { update } from "../../reactive/update.js";

const stepOf = ({ seen }: Sheet): number => seen.body?.stepHeight ?? DEFAULT_BODY.stepHeight;

/** The ends, the waypoints, and the boxes that stand in the way. A floor is left to drag the view by. */
export function movables(sheet: Sheet): Thing[] {
  const ofKind = (wanted: Thing["kind"]): Thing[] => sheet.things.filter(({ kind }) => kind === wanted);
  const [heights, step] = [ofKind("end").map((end) => placeOf(end)[1]), stepOf(sheet)];
  const isObstacle = (top: number): boolean =>
    heights.some((height) => top > height) && heights.every((height) => Math.abs(top - height) > step);
  const obstacles = ofKind("box").filter((box) => isSolid(box) && isObstacle(boxOf(box.value).max[1]));
  return [...ofKind("end"), ...obstacles, ...ofKind("waypoint")];
}

/** On the floor that the map covers, or level with where it was. So it does not climb what it is dragged across. */
function floorAt(site: Site, spot: Spot, height: number): Vector | undefined {
  const [ray, { drawing }] = [site.ray(spot), site.sight.pane.world];
  const floors = [drawing["map.floor"], drawing["map.elsewhere"]];
  const hits = floors.flatMap((floor) => (ray && floor && firstHit(ray, floor.triangles, true)) ?? []);
  const [hit, step] = [hits.sort((a, b) => a.share - b.share)[0], stepOf(site.sheet)];
  const down = hit ? { from: raised(hit.at, step + 0.1), to: raised(hit.at, -step - 0.1) } : ray;
  const footing = down && site.surfaces.footing(down, site.step);
  return footing && (hit || Math.abs(footing[1] - height) <= step) ? footing : undefined;
}

/** A flyer's end stays at its height. */
function airAt(site: Site, spot: Spot, height: number): Vector | undefined {
  const ray = site.ray(spot);
  const share = ray ? (height - ray.from[1]) / (ray.to[1] - ray.from[1]) : NaN;
  const along = (axis: 0 | 2): number => (ray ? tidy(ray.from[axis] + share * (ray.to[axis] - ray.from[axis])) : NaN);
  return share > 0 && share < 1 ? [along(0), height, along(2)] : undefined;
}

function gripAt(site: Site, at: Spot, reach: number): { thing: Thing; drag(by: Spot): Value | undefined } | undefined {
  const [things, ray] = [new Set(movables(site.sheet)), site.ray(at)];
  const markers = markersIn(site).filter(({ thing }) => things.has(thing));
  const ends = markers.filter(({ thing }) => thing.kind === "end");
  const { thing, spot } = nearest(ends, at, reach + 4) ?? nearest(markers, at, reach) ?? {};
  const placeAt = isInAir(site.sheet.seen.path ?? {}) ? airAt : floorAt;
  if (thing && spot)
    return { thing, drag: ({ x, y }) => placeAt(site, { x: spot.x + x, y: spot.y + y }, placeOf(thing)[1]) };
  // A large mesh is slow to search, and has nothing to drag.
  const hit = ray && [...things].some(isSolid) ? site.surfaces.solidsAlong(ray)[0] : undefined;
  if (!hit?.thing || !things.has(hit.thing) || !isSolid(hit.thing)) return undefined;
  const [handle] = carrying(site, hit.thing.value, hit.at);
  return handle && { thing: hit.thing, drag: (by) => handle.drag(by) };
}

/** The finished search follows what is moved, unless the run has been paused part of the way. */
function showOutcome(): void {
  const { playing, playhead } = playback.value;
  if (playing || playhead === 0) skipToEnd();
}

export function moveSelected(way: Vector): void {
  if (!selectedThing()) return;
  showOutcome();
  nudge(way);
}

export const grip: Grip = {
  grab(sight, at, isTouch) {
    const site = Site.of(sight);
    const held = site && gripAt(site, at, REACH[isTouch ? "touch" : "mouse"]);
    if (!site || !held) return undefined;
    const { path } = held.thing;
    return holdOf(
      site,
      ({ x, y }) => {
        const value = held.drag({ x: x - at.x, y: y - at.y });
        showOutcome();
        return value && [site.sheet.with(path, value), path];
      },
      { rest: 0 },
    );
  },

  pick(sight, at, isTouch) {
    const site = Site.of(sight);
    const selected = site && gripAt(site, at, REACH[isTouch ? "touch" : "mouse"])?.thing.path;
    focusOn(paneIn(sight.index));
    update(bench, { selected, frame: sight.index });
    // Where there are paths side by side, one more route would only confuse them.
    return selected !== undefined || Boolean(site?.sheet.seen.path);
  },

  hover(sight, at) {
    const site = Site.of(sight);
    const shape = site && at && gripAt(site, at, REACH.mouse)?.thing;
    if (shape !== bench.value.hovered?.shape) update(bench, { hovered: shape && { shape, frame: sight.index } });
    if (at) stage.element.style.cursor = shape ? "move" : "default";
  },

  isHolding: () => bench.value.held !== undefined,
};
