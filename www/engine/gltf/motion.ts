// Turns the keys of a translation into what a prop can do: a path, at one speed, with one wait.
import { Vector3 } from "three";

export interface Key {
  time: number;
  at: Vector3;
}

/** A prop's settings, as a node's extras hold them. */
export interface Motion {
  path: number[][];
  /** Its speed in the file's units, since the scale is not known here. */
  pace: number;
  wait: number;
  phase: number;
  loop: boolean;
  ease: boolean;
}

/** The engine's limit on a path. */
const MOST_POINTS = 64;
/** Shares of the way's length: by which the path may miss it, and under which a step is no move. */
const [TOLERANCE, STILL] = [2e-3, 1e-6];
/** A first step that is slower than this share of the mean is a gentle start. */
const GENTLE = 0.5;

/** A point of the way, and how far along that it is. */
interface Station extends Key {
  along: number;
}

const tidy = (value: number): number => Number(value.toFixed(5)) + 0;

function stationsOf(keys: Key[]): Station[] {
  let along = 0;
  return keys.map((key, index) => ({ ...key, along: (along += key.at.distanceTo((keys[index - 1] ?? key).at)) }));
}

const between = (from: Station, to: Station, along: number): Vector3 =>
  new Vector3().lerpVectors(from.at, to.at, (along - from.along) / (to.along - from.along) || 0);

/** Keeps the station that is farthest from where the path would put it, until all are near or the path is full. */
function cornersOf(stations: Station[], tolerance: number): Station[] {
  const corners = stations.filter((_, index) => index === 0 || index === stations.length - 1);
  while (corners.length <= MOST_POINTS) {
    let [leg, worst] = [1, { miss: tolerance, leg: 0, station: undefined as Station | undefined }];
    for (const station of stations) {
      const [from = station, to = station] = [corners[leg - 1], corners[leg]];
      const miss = between(from, to, station.along).distanceTo(station.at);
      if (miss > worst.miss) worst = { miss, leg, station };
      if (station === to) leg++;
    }
    if (!worst.station) break;
    corners.splice(worst.leg, 0, worst.station);
  }
  return corners;
}

/** The way out, if the way back is the same. */
function outwardHalf(corners: Station[], tolerance: number): Station[] | undefined {
  const length = corners.at(-1)?.along ?? 0;
  const pointAt = (along: number): Vector3 => {
    const next = corners.findIndex((corner, index) => index > 0 && corner.along >= along);
    return between(corners.at(next - 1) as Station, corners.at(next) as Station, along);
  };
  const isRetraced = corners.every(({ at, along }) => pointAt(length - along).distanceTo(at) < 4 * tolerance);
  return isRetraced ? corners.filter(({ along }) => along < length / 2 + tolerance) : undefined;
}

/**
 * Of a clip that lasts `duration`, from its first key. One that ends elsewhere is played to and fro.
 * Every pause goes into the wait, so the cycle keeps its length. Nothing if it does not move.
 */
export function motionOf(keys: Key[], duration: number): Motion | undefined {
  const stations = stationsOf(keys);
  const [start, end] = [stations[0], stations.at(-1)];
  if (!start || !end) return undefined;
  const steps = stations.flatMap((to, index) => {
    const { along, time } = stations[index - 1] ?? to;
    return to.along - along > STILL * end.along ? { start: time, time: to.time - time, length: to.along - along } : [];
  });
  const [first, moving] = [steps[0], steps.reduce((sum, { time }) => sum + time, 0)];
  const [pace, tolerance] = [end.along / moving, TOLERANCE * end.along];
  if (!first || !(pace > 0 && pace < Infinity)) return undefined;

  const [corners, isClosed] = [cornersOf(stations, tolerance), end.at.distanceTo(start.at) < tolerance];
  const half = isClosed ? outwardHalf(corners, tolerance) : undefined;
  const loop = isClosed && !half;
  const wait = Math.max(duration - moving, 0) / (half ? 2 : 1);
  return {
    path: (half ?? corners)
      .slice(1, loop ? -1 : undefined)
      .map(({ at }) => at.clone().sub(start.at).toArray().map(tidy)),
    pace: tidy(pace),
    wait: tidy(wait),
    phase: tidy(wait - first.start),
    loop,
    ease: first.length / first.time < GENTLE * pace,
  };
}
