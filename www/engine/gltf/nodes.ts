// A scene's nodes as the engine takes them, each after the parent whose role it inherits.
import { Vector3 } from "three";
import type { ModelNode } from "../types.js";
import type { Animated } from "./animations.js";
import { positionOf } from "./scene.js";
import type { Part } from "./solids.js";

/** More instances of a mesh than this are scenery, and stay one node. */
const MOST_INSTANCES = 1000;

/** A part's triangles among the corners, of which each of its instances has an equal share. */
export interface Span {
  faces: ModelNode["faces"];
  instances: number;
}

type Linked = Omit<ModelNode, "parent"> & { parent?: Linked };

function isWithin(node: Linked | undefined, outer: Linked): boolean {
  while (node && node !== outer) node = node.parent;
  return node !== undefined;
}

/** A collider takes the role of the mesh that it stands in for. Where it is above that mesh, it hands its faces down. */
function standIn(collider: Linked, drawn: Linked): void {
  if (!isWithin(drawn, collider)) collider.parent = drawn;
  else if (drawn.faces[0] === drawn.faces[1]) [drawn.faces, collider.faces] = [collider.faces, drawn.faces];
}

/** So that each instance of a coin is a target of its own. The node keeps the first. */
function splitOff(node: Linked, instances: number): Linked[] {
  const [first, end] = node.faces;
  const size = (end - first) / instances;
  if (instances < 2 || instances > MOST_INSTANCES || !Number.isInteger(size)) return [];
  const facesOf = (instance: number): Span["faces"] => [first + instance * size, first + (instance + 1) * size];
  node.faces = facesOf(0);
  return Array.from({ length: instances - 1 }, (_, index) => ({ ...node, faces: facesOf(index + 1) }));
}

function parentsFirst(nodes: Linked[]): ModelNode[] {
  const places = new Map<Linked | undefined, number>();
  for (const node of nodes) {
    const unplaced: Linked[] = [];
    for (let next: Linked | undefined = node; next && !places.has(next); next = next.parent) unplaced.push(next);
    for (const next of unplaced.reverse()) places.set(next, places.size);
  }
  return ([...places.keys()] as Linked[]).map((node) => ({ ...node, parent: places.get(node.parent) }));
}

/** Also moves the corners of what is animated, and of all that is under it, to where its path starts. */
export function nodesOf(
  parts: Part[],
  spans: Span[],
  animated: ReadonlyMap<number, Animated>,
  corners: Float64Array,
): ModelNode[] {
  const [nodes, shifts] = [new Map<number | undefined, Linked>(), new Map<number | undefined, Vector3>()];
  for (const [place, part] of parts.entries()) {
    const { index, name, parent, matter, extras } = part;
    const [{ motion, shift: own } = {}, { faces }] = [animated.get(index), spans[place] as Span];
    const shift = new Vector3().add(own ?? new Vector3()).add(shifts.get(parent?.index) ?? new Vector3());
    shifts.set(index, shift);
    for (let at = 9 * faces[0]; shift.lengthSq() > 0 && at < 9 * faces[1]; at += 3)
      new Vector3().fromArray(corners, at).add(shift).toArray(corners, at);
    // JSON has no way to write what is not a number, and a node that has faces is refused by those.
    const at = positionOf(part).add(shift).toArray();
    const node = { name, at: at.every(Number.isFinite) ? at : new Vector3().toArray(), faces, matter };
    nodes.set(index, { ...node, parent: nodes.get(parent?.index), extras: { ...motion, ...extras } });
  }
  const copies = parts.flatMap(({ index, standsFor }, place) => {
    const [node, drawn] = [nodes.get(index) as Linked, nodes.get(standsFor)];
    if (drawn) standIn(node, drawn);
    return splitOff(node, spans[place]?.instances ?? 1);
  });
  return parentsFirst([...nodes.values(), ...copies]);
}
