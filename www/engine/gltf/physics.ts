// What Khronos's and OMI's physics extensions say of a node, in their present forms and in those that Godot 4 wrote.
import type { GLTF, vec3 } from "@gltf-transform/core";
import type { Matrix4, Vector3 } from "three";
import { MAX_TRIANGLES } from "../limits.js";
import { entry, type Placed, type Scene, type Solid } from "./scene.js";
import { box, capsule, cylinder } from "./shapes.js";

interface Measures {
  size?: vec3;
  height?: number;
  radius?: number;
  radiusBottom?: number;
  radiusTop?: number;
  mesh?: number;
}

/** Its measures are under the name of its type, or else beside it. */
type Shape = Measures & { type: string; isTrigger?: boolean } & Record<string, unknown>;

interface Geometry {
  shape?: number;
  mesh?: number;
  node?: number;
  convexHull?: boolean;
}

type Shaped = Geometry & { geometry?: Geometry };

interface Body {
  type?: string;
  motion?: { type?: string };
  collider?: Shaped;
  trigger?: Shaped;
}

interface NodeExtensions {
  KHR_physics_rigid_bodies?: Body;
  OMI_physics_body?: Body;
  OMI_physics_shape?: { shape: number };
  OMI_collider?: { collider: number };
}

type ShapeList = "KHR_implicit_shapes" | "OMI_physics_shape" | "OMI_collider";

export interface Physical {
  /** It gathers the colliders below it into one object. */
  isBody: boolean;
  isTrigger: boolean;
  /** Nothing if the node has none, and "unread" if its shape is of another type. */
  collider?: Solid | "unread";
  /** The nodes whose meshes the collider is made from. */
  sources?: number[];
  /** A trigger's shape. */
  volume?: Solid | "unread";
}

function cornersOf(type: string, measures: Measures, list: ShapeList): Vector3[] | undefined {
  const isKhronos = list === "KHR_implicit_shapes";
  const { size = [1, 1, 1], radius = isKhronos && type !== "sphere" ? 0.25 : 0.5 } = measures;
  const { radiusBottom = radius, radiusTop = radius } = measures;
  // Beside a single radius, as Godot writes it, a capsule's height is the whole of it.
  const isCapped = type === "capsule" && measures.radius !== undefined;
  const { height = isKhronos ? 0.5 : type === "capsule" && !isCapped ? 1 : 2 } = measures;
  const numbers = [size[0], size[1], size[2], height, radius, radiusBottom, radiusTop];
  if (!numbers.every((value) => Number.isFinite(value) && value >= 0)) {
    throw new Error(`a ${type} collider has a measure that is negative or not a number`);
  }
  if (type === "box") return box(size);
  if (type === "sphere") return capsule(0, radius, radius);
  if (type === "capsule") return capsule(isCapped ? Math.max(height - 2 * radius, 0) : height, radiusBottom, radiusTop);
  return type === "cylinder" ? cylinder(height, radiusBottom, radiusTop) : undefined;
}

export class Physics {
  readonly #corners = new Map<Shape, Vector3[] | undefined>();
  #nodesGathered = 0;

  constructor(readonly scene: Scene) {}

  of({ node, matrix }: Placed, isInTrigger: boolean): Physical {
    const extensions = (node.extensions ?? {}) as NodeExtensions;
    const { KHR_physics_rigid_bodies: khronos, OMI_physics_body: omi } = extensions;
    const { type, motion, collider, trigger } = khronos ?? omi ?? {};
    const isTrigger = !!trigger || (type ?? motion?.type) === "trigger";
    const isBody = !!(type ?? motion) && !isTrigger;
    const [physical, shapes] = [{ isBody, isTrigger }, khronos ? "KHR_implicit_shapes" : "OMI_physics_shape"] as const;
    const solid = this.#from(collider, shapes, matrix);
    if (solid.collider) return { ...physical, ...solid };
    const volume = this.#from(trigger, shapes, matrix).collider;
    // In OMI's earlier forms a node names a shape alone, and the shape or the body above says if it is a trigger.
    const list = extensions.OMI_collider ? "OMI_collider" : "OMI_physics_shape";
    const bare = extensions.OMI_collider?.collider ?? extensions.OMI_physics_shape?.shape;
    if (bare === undefined) return { ...physical, isBody: isBody || !!collider, volume };
    return (this.#shape(list, bare).isTrigger ?? (isTrigger || (isInTrigger && !isBody)))
      ? { isBody, isTrigger: true, volume: this.#fromShape(list, bare, matrix) }
      : { ...physical, collider: this.#fromShape(list, bare, matrix) };
  }

  #from(given: Shaped | undefined, list: ShapeList, matrix: Matrix4): Pick<Physical, "collider" | "sources"> {
    const { shape = -1, mesh, node, convexHull } = given?.geometry ?? given ?? {};
    if (node !== undefined) return this.#fromNode(node, matrix, convexHull);
    if (mesh !== undefined) return { collider: this.#fromMesh(mesh, matrix, convexHull) };
    return shape >= 0 ? { collider: this.#fromShape(list, shape, matrix) } : {};
  }

  #shape(list: ShapeList, index: number): Shape {
    const { shapes, colliders } = (this.scene.json.extensions?.[list] ?? {}) as Record<string, Shape[]>;
    return entry(shapes ?? colliders, index, "shape");
  }

  #fromShape(list: ShapeList, index: number, matrix: Matrix4): Solid | "unread" {
    const shape = this.#shape(list, index);
    const { type } = shape;
    const measures = (shape[type] ?? shape) as Measures;
    if (["trimesh", "convex", "hull"].includes(type))
      return this.#fromMesh(measures.mesh ?? -1, matrix, type !== "trimesh");
    if (!this.#corners.has(shape)) this.#corners.set(shape, cornersOf(type, measures, list));
    const corners = this.#corners.get(shape);
    return corners ? { shape: corners, matrix } : "unread";
  }

  #fromMesh(mesh: number, matrix: Matrix4, isConvex?: boolean): Solid {
    return { meshes: this.scene.meshOf({ mesh }, matrix), isConvex };
  }

  /** The meshes of a node and its descendants, with the collider's transform in place of that node's own. */
  #fromNode(index: number, matrix: Matrix4, isConvex?: boolean): Pick<Physical, "collider" | "sources"> {
    const node: GLTF.INode = entry(this.scene.json.nodes, index, "node");
    const all = [{ index, node, matrix }, ...this.scene.under(node.children ?? [], matrix)];
    if ((this.#nodesGathered += all.length) > MAX_TRIANGLES) {
      throw new Error(`its colliders are made from more than ${MAX_TRIANGLES.toLocaleString("en")} nodes`);
    }
    const meshes = all.flatMap(({ node, matrix }) => this.scene.meshOf(node, matrix));
    return { collider: { meshes, isConvex }, sources: all.map(({ index }) => index) };
  }
}
