// Where a glTF's meshes stand. Matrices are used as written: gltf-transform would take them apart and lose any shear.
import type { GLTF } from "@gltf-transform/core";
import { Matrix4, Quaternion, Vector3 } from "three";

export const MODE = { triangles: 4, strip: 5, fan: 6 };
export const DRACO = "KHR_draco_mesh_compression";

/** The accessors of a primitive that has faces. */
export interface Faces {
  /** Its positions, and the joints and weights of a skin. */
  attributes: Record<string, number> & { POSITION: number };
  indices?: number;
  mode: number;
  draco?: { bufferView: number; attributes: Record<string, number> };
}

export interface Placement {
  faces: Faces[];
  matrix: Matrix4;
  /** The accessors that repeat the mesh. */
  instances: Partial<Record<"TRANSLATION" | "ROTATION" | "SCALE", number>>;
  /** The joints place a skinned mesh, in place of `matrix`. */
  skin?: { joints: Matrix4[]; inverseBindMatrices?: number };
}

/** What a body collides with: meshes or their convex hull, or a shape's corners in threes. */
export type Solid = { meshes: Placement[]; isConvex?: boolean } | { shape: Vector3[]; matrix: Matrix4 };

/** A node, where the hierarchy puts it. */
export interface Placed {
  index: number;
  node: GLTF.INode;
  matrix: Matrix4;
  parent?: Placed;
}

export function entry<T>(list: readonly T[] | undefined, index: number, kind: string): T {
  const found = Number.isInteger(index) ? list?.[index] : undefined;
  if (found === undefined) throw new Error(`it names ${kind} ${index}, which it does not have`);
  return found;
}

export const compose = (translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1]): Matrix4 =>
  new Matrix4().compose(new Vector3(...translation), new Quaternion(...rotation), new Vector3(...scale));

export const positionOf = ({ matrix }: Placed): Vector3 => new Vector3().setFromMatrixPosition(matrix);

const shaping = (attributes: Record<string, number>) =>
  Object.fromEntries(Object.entries(attributes).filter(([name]) => /^(POSITION$|JOINTS_|WEIGHTS_)/.test(name)));

function facesOf({ primitives }: GLTF.IMesh): Faces[] {
  return primitives.flatMap(({ attributes, indices, mode = MODE.triangles, extensions }) => {
    if (attributes.POSITION === undefined || !Object.values(MODE).includes(mode)) return [];
    const packed = extensions?.[DRACO] as Faces["draco"];
    const draco = packed && { ...packed, attributes: shaping(packed.attributes) };
    // Draco decodes a strip to a list.
    return {
      attributes: shaping(attributes) as Faces["attributes"],
      indices,
      mode: draco ? MODE.triangles : mode,
      draco,
    };
  });
}

function rootsOf({ nodes = [] }: GLTF.IGLTF): number[] {
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  return [...nodes.keys()].filter((index) => !children.has(index));
}

export class Scene {
  readonly #meshes?: Faces[][];
  #everyNode?: Placed[];

  constructor(readonly json: GLTF.IGLTF) {
    this.#meshes = json.meshes?.map(facesOf);
  }

  /** Those of the default scene. */
  nodes(): Placed[] {
    const { scenes, scene = 0 } = this.json;
    return this.under(scenes?.length ? (entry(scenes, scene, "scene").nodes ?? []) : rootsOf(this.json), compose());
  }

  /** Some nodes and all their descendants, each after its parent. */
  under(roots: number[], base: Matrix4): Placed[] {
    const [placed, seen] = [[] as Placed[], new Set<number>()];
    const queue: [number, Placed?][] = roots.map((index) => [index]);
    for (const [index, parent] of queue) {
      if (seen.has(index)) throw new Error(`node ${index} is in the scene twice, or inside itself`);
      seen.add(index);
      const node = entry(this.json.nodes, index, "node");
      const local = node.matrix
        ? new Matrix4().fromArray(node.matrix)
        : compose(node.translation, node.rotation, node.scale);
      const own = { index, node, matrix: local.premultiply(parent?.matrix ?? base), parent };
      placed.push(own);
      for (const child of node.children ?? []) queue.push([child, own]);
    }
    return placed;
  }

  /** Nothing for a node that has no mesh. Placements of one mesh share their list of faces. */
  meshOf({ mesh, skin, extensions }: GLTF.INode, matrix: Matrix4): Placement[] {
    if (mesh === undefined) return [];
    const instancing = extensions?.EXT_mesh_gpu_instancing as { attributes: Placement["instances"] } | undefined;
    const placement = { faces: entry(this.#meshes, mesh, "mesh"), matrix, instances: instancing?.attributes ?? {} };
    return [skin === undefined ? placement : { ...placement, matrix: compose(), skin: this.#skin(skin) }];
  }

  #skin(index: number): Placement["skin"] {
    const { joints, inverseBindMatrices } = entry(this.json.skins, index, "skin");
    // A joint need not be in the scene.
    const all = (this.#everyNode ??= this.under(rootsOf(this.json), compose()).sort((a, b) => a.index - b.index));
    return { joints: joints.map((joint) => entry(all, joint, "node").matrix), inverseBindMatrices };
  }
}

export const distinctFaces = (placements: Placement[]): Faces[] =>
  [...new Set(placements.map(({ faces }) => faces))].flat();

export const triangleCount = (mode: number, corners: number): number =>
  mode === MODE.triangles ? Math.floor(corners / 3) : Math.max(corners - 2, 0);

export function instanceCount({ instances }: Placement, countOf: (accessor: number) => number): number {
  const [first] = Object.values(instances);
  return first === undefined ? 1 : countOf(first);
}
