// The nodes that a glTF's clips move about. Turns and changes of size are not read.
import type { GLTF } from "@gltf-transform/core";
import { CubicBezierCurve3, Matrix4, Vector3 } from "three";
import { motionOf, type Key, type Motion } from "./motion.js";
import { entry, positionOf, type Placed } from "./scene.js";
import type { Accessors } from "./triangles.js";

/** Keys that are made of each stretch of a spline. */
const SPLINE_STEPS = 16;

export interface Track extends GLTF.IAnimationSampler {
  node: number;
  /** Of its whole clip, in seconds. */
  duration: number;
}

export interface Animated {
  motion: Motion;
  /** From where the scene has the node to where its path starts. */
  shift: Vector3;
}

/** A skin's joints are left alone. */
export function tracksOf({ animations = [], accessors, skins = [] }: GLTF.IGLTF): Track[] {
  const joints = new Set(skins.flatMap((skin) => skin.joints));
  return animations.flatMap(({ channels = [], samplers = [] }) => {
    const duration = samplers.reduce((most, { input }) => Math.max(most, accessors?.[input]?.max?.[0] ?? 0), 0);
    return channels.flatMap(({ sampler, target: { node, path } }) =>
      path === "translation" && node !== undefined && !joints.has(node)
        ? { ...entry(samplers, sampler, "animation sampler"), node, duration }
        : [],
    );
  });
}

/** In the space of the node's parent. A spline has three values for each time: a tangent, the point, and a tangent. */
function keysOf({ input, output, interpolation }: Track, accessor: Accessors): Key[] {
  const [times, values, stride] = [accessor(input), accessor(output), interpolation === "CUBICSPLINE" ? 3 : 1];
  const value = (index: number): Vector3 => new Vector3().fromArray(values.getElement(index, []));
  const keys = Array.from({ length: Math.min(times.getCount(), values.getCount() / stride) }, (_, key) => ({
    time: times.getScalar(key),
    at: value(stride > 1 ? 3 * key + 1 : key),
  }));
  if (stride === 1) return keys;
  return keys.flatMap((to, key) => {
    const from = keys[key - 1];
    if (!from) return to;
    const span = to.time - from.time;
    const leaving = from.at.clone().addScaledVector(value(3 * key - 1), span / 3);
    const arriving = to.at.clone().addScaledVector(value(3 * key), -span / 3);
    const points = new CubicBezierCurve3(from.at, leaving, arriving, to.at).getPoints(SPLINE_STEPS);
    return points.map((at, step) => ({ time: from.time + (span * step) / SPLINE_STEPS, at })).slice(1);
  });
}

/** A clip that ends where the node stands, as a door's closing does, is read backward, so that the node stays there. */
function animatedBy(track: Track, placed: Placed, accessor: Accessors): Animated | undefined {
  const [space, rest] = [placed.parent?.matrix ?? new Matrix4(), positionOf(placed)];
  const keys = keysOf(track, accessor).map(({ time, at }) => ({ time, at: at.applyMatrix4(space) }));
  const [first, last] = [keys[0], keys.at(-1)];
  if (!first || !last) return undefined;
  const duration = Math.max(track.duration, last.time);
  const isBackward = last.at.distanceTo(rest) < first.at.distanceTo(rest) / 2;
  const played = isBackward ? keys.map(({ time, at }) => ({ time: duration - time, at })).reverse() : keys;
  const motion = motionOf(played, duration);
  if (motion && isBackward) motion.phase += duration;
  return motion && { motion, shift: (isBackward ? last : first).at.clone().sub(rest) };
}

/** Each by the first clip that moves it. */
export function animatedAmong(nodes: Placed[], tracks: Track[], accessor: Accessors): Map<number, Animated> {
  const [byIndex, animated] = [new Map(nodes.map((placed) => [placed.index, placed])), new Map<number, Animated>()];
  for (const track of tracks) {
    const placed = byIndex.get(track.node);
    const found = placed && !animated.has(track.node) && animatedBy(track, placed, accessor);
    if (found) animated.set(track.node, found);
  }
  return animated;
}
