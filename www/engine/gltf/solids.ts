// Decides what in a scene is solid: every collider, and every visible mesh that has no collider to stand in for it.
// What is not solid is air, of which a role can make a volume.
import type { LeftOut, ModelNode } from "../types.js";
import { namingOf, type Naming } from "./names.js";
import { Physics, type Physical } from "./physics.js";
import { positionOf, type Placed, type Scene, type Solid } from "./scene.js";

const REASONS = {
  noimp: "marked -noimp",
  occonly: "marked -occonly, an occluder",
  navmesh: "marked -navmesh, a navigation mesh",
  trigger: "a trigger",
  hidden: "not visible",
  replaced: "only drawn; a collider takes its place",
  shapeless: "marked as a collider, but has no mesh",
  unread: "its collider's shape is of a type that is not read",
};

type Reason = keyof typeof REASONS;

/** A node with what it inherits. */
interface Item extends Placed, Physical, Naming {
  name: string;
  /** Godot removes these with all their descendants. */
  removal?: "noimp" | "occonly";
  isHidden: boolean;
  /** The nearest body or trigger that it is, or is in. */
  owner?: Item;
}

/** A node, with what it adds to the level. */
export interface Part extends Placed, Required<Pick<ModelNode, "name" | "matter" | "extras">> {
  solid?: Solid;
  /** The node whose drawn mesh it is the collider of. */
  standsFor?: number;
}

const hasMesh = ({ node }: Placed): boolean => node.mesh !== undefined;
const isCollisionMesh = ({ kind }: Naming): boolean => !!kind && /col|rigid|unreal/.test(kind);
const hasNoSize = ({ matrix }: Placed): boolean => matrix.getMaxScaleOnAxis() === 0;

function itemsOf(scene: Scene): Item[] {
  const [physics, items] = [new Physics(scene), new Map<Placed | undefined, Item>()];
  for (const placed of scene.nodes()) {
    const [{ node, index }, parent] = [placed, items.get(placed.parent)];
    const meshName = scene.json.meshes?.[node.mesh ?? -1]?.name;
    const [naming, ofMesh] = [namingOf(node.name || meshName), namingOf(meshName).kind];
    // Godot looks for these two in the mesh's name as well.
    const kind = naming.kind ?? (ofMesh === "col" || ofMesh === "convcol" ? ofMesh : undefined);
    const visibility = node.extensions?.KHR_node_visibility as { visible?: boolean } | undefined;
    const item: Item = {
      ...placed,
      ...physics.of(placed, !!parent?.owner?.isTrigger),
      ...naming,
      kind,
      name: String(node.name || meshName || `node ${index}`),
      removal: parent?.removal ?? (kind === "noimp" || (kind === "occonly" && hasMesh(placed)) ? kind : undefined),
      isHidden: !!parent?.isHidden || visibility?.visible === false,
    };
    item.owner = item.isBody || (item.isTrigger && !item.collider) ? item : parent?.owner;
    items.set(placed, item);
  }
  return [...items.values()];
}

/** Of several meshes with the name that a collision mesh gives, it stands in for the nearest. */
function namedByColliders(items: Item[]): [collider: Item, drawn: Item][] {
  const drawn = new Map<string, Item[]>();
  for (const item of items.filter((item) => hasMesh(item) && !isCollisionMesh(item))) {
    if (!drawn.get(item.name)?.push(item)) drawn.set(item.name, [item]);
  }
  return items.filter(hasMesh).flatMap((collider): [Item, Item][] => {
    const namesakes = collider.drawnAs.map((name) => drawn.get(name)).find(Boolean);
    const gap = (item: Item): number => positionOf(item).distanceToSquared(positionOf(collider));
    const drawnOne = namesakes?.reduce((nearest, item) => (gap(item) < gap(nearest) ? item : nearest));
    return drawnOne ? [[collider, drawnOne]] : [];
  });
}

/**
 * The nodes whose meshes a collider stands in for: its own, those of its body, and those that it names.
 * `standing` pairs a collider with the one that it names, or else with its body's only one.
 */
function replacedAmong(items: Item[]): { replaced: Set<number>; standing: Map<Item, Item | undefined> } {
  const colliders = items.filter(({ collider }) => typeof collider === "object");
  const bodies = new Map(colliders.filter(({ owner }) => owner?.isBody).map(({ owner }) => [owner, [] as Item[]]));
  const inBodies = items.filter((item) => bodies.has(item.owner) && !isCollisionMesh(item));
  for (const item of inBodies.filter(hasMesh)) bodies.get(item.owner)?.push(item);
  const ofBodies = colliders.map((collider): [Item, Item | undefined] => {
    const drawn = bodies.get(collider.owner);
    return [collider, drawn?.length === 1 ? drawn[0] : undefined];
  });
  const named = namedByColliders(items);
  // A collider that is made from its own node takes in that node's descendants.
  const sources = colliders.flatMap(({ index, sources }) => (sources?.[0] === index ? sources : []));
  const replaced = [...colliders, ...inBodies, ...named.map(([, drawn]) => drawn)].map(({ index }) => index);
  return { replaced: new Set([...replaced, ...sources]), standing: new Map([...ofBodies, ...named]) };
}

/** Why a node's own mesh is not solid. */
function reasonFor(item: Item, replaced: Set<number>): Reason | undefined {
  if (item.removal) return item.removal;
  if (replaced.has(item.index)) return "replaced";
  if (item.owner?.isTrigger && !item.collider && (item.isTrigger || !isCollisionMesh(item))) return "trigger";
  if (item.kind === "navmesh") return "navmesh";
  // Visibility governs only what is drawn.
  return item.isHidden && !isCollisionMesh(item) && !item.collider ? "hidden" : undefined;
}

/** Extras may be any JSON. A node's own keys go over its mesh's. */
function extrasOf({ node }: Item, { json }: Scene): Part["extras"] {
  const fields = (extras: unknown) => (typeof extras === "object" && !Array.isArray(extras) ? extras : null);
  return { ...fields(json.meshes?.[node.mesh ?? -1]?.extras), ...fields(node.extras) };
}

/** `reason` is why its own mesh is not solid. */
function matterOf(item: Item, reason: Reason | undefined, scene: Scene): Pick<Part, "solid" | "matter"> {
  const { node, matrix, collider, volume, kind, removal } = item;
  const shaped = hasNoSize(item) ? undefined : [collider, volume].find((shape) => typeof shape === "object");
  if (shaped) return { solid: shaped, matter: shaped === collider && !removal ? "solid" : "air" };
  if (reason === "replaced") return { matter: "solid" };
  const isConvex = !!kind && /conv|rigid|unreal/.test(kind);
  return { solid: { meshes: scene.meshOf(node, matrix), isConvex }, matter: reason ? "air" : "solid" };
}

/** A part for each node, after its parent's. */
export function partsOf(scene: Scene): { parts: Part[]; leftOut: LeftOut[] } {
  const [items, left] = [itemsOf(scene), new Map<Reason, string[]>()];
  const { replaced, standing } = replacedAmong(items.filter(({ removal }) => !removal));
  const leave = (reason: Reason, { name }: Item) => left.get(reason)?.push(name) ?? left.set(reason, [name]);
  // A file that holds nothing else is opened for its navigation mesh.
  const isNavmeshAlone = items.every((item) => !item.collider && (!hasMesh(item) || item.kind === "navmesh"));
  const parts = items.map((item): Part => {
    const { index, node, matrix, parent, name, collider, kind, removal } = item;
    const found = reasonFor(item, replaced);
    const reason = found === "navmesh" && isNavmeshAlone ? undefined : found;
    if (collider === "unread" && !removal) leave("unread", item);
    if (reason && (hasMesh(item) || (collider && removal) || (reason === "trigger" && item.isTrigger)))
      leave(reason, item);
    if (!reason && kind?.endsWith("colonly") && !hasMesh(item) && !node.children?.length) leave("shapeless", item);
    const [extras, standsFor] = [extrasOf(item, scene), standing.get(item)?.index];
    return { index, node, matrix, parent, name, extras, standsFor, ...matterOf(item, reason, scene) };
  });
  return { parts, leftOut: [...left].map(([reason, nodes]) => ({ reason: REASONS[reason], nodes })) };
}
