// Turns a glTF into triangles and nodes. With its decoders it is large, so it is loaded only when a glTF is met.
import type { GLTF } from "@gltf-transform/core";
import type { Vector3 } from "three";
import type { Encoded } from "../decoders/decoder.js";
import { MAX_TRIANGLES } from "../limits.js";
import { Refusal } from "../refusal.js";
import type { Model } from "../types.js";
import { readAccessors } from "./accessors.js";
import { animatedAmong, tracksOf } from "./animations.js";
import { damaged, openContainer } from "./container.js";
import { hullOf } from "./hull.js";
import { nodesOf, type Span } from "./nodes.js";
import { entry, instanceCount, Scene, triangleCount, type Faces, type Placement, type Solid } from "./scene.js";
import { partsOf } from "./solids.js";
import { matricesOf, transformed, trianglesOf, type Accessors } from "./triangles.js";

const READ =
  /^(KHR_draco_mesh_compression|(EXT|KHR)_meshopt_compression|KHR_mesh_quantization|EXT_mesh_gpu_instancing)$/;
const PHYSICS = /^(KHR_physics_rigid_bodies|KHR_implicit_shapes|OMI_physics_\w+|OMI_collider)$/;
const NOT_GEOMETRY = /texture|material|technique|image|light|animation|audio|visibility|xmp/i;

function checkExtensions(url: string, { extensionsRequired = [] }: GLTF.IGLTF): void {
  const unknown = extensionsRequired.find((name) => ![READ, PHYSICS, NOT_GEOMETRY].some((known) => known.test(name)));
  if (unknown) throw new Refusal(`${url} needs the extension ${unknown}, which is not read. Export it without.`);
}

function checkCount(url: string, triangles: number): number {
  if (triangles <= MAX_TRIANGLES) return triangles;
  const [count, limit] = [triangles.toLocaleString("en"), MAX_TRIANGLES.toLocaleString("en")];
  throw new Refusal(`${url} has ${count} triangles; the limit is ${limit}.`);
}

/** Leaves out the placements that have no triangles, and refuses too many before any is made. */
function counted(url: string, all: Solid[], countOf: (accessor: number) => number): [Solid[], number] {
  const sizes = new Map<Faces[], number>();
  const sizeOf = ({ mode, indices, attributes }: Faces) => triangleCount(mode, countOf(indices ?? attributes.POSITION));
  let total = 0;
  function counts(placement: Placement): boolean {
    const size = sizes.get(placement.faces) ?? placement.faces.reduce((sum, faces) => sum + sizeOf(faces), 0);
    sizes.set(placement.faces, size);
    const count = size * instanceCount(placement, countOf);
    total += count;
    return count > 0;
  }
  const solids = all.map((solid) => {
    if ("meshes" in solid) return { ...solid, meshes: solid.meshes.filter(counts) };
    total += solid.shape.length / 3;
    return solid;
  });
  return [solids, checkCount(url, total)];
}

function* cornersOf(solid: Solid, accessor: Accessors): Generator<Vector3[], void> {
  if ("shape" in solid) return void (yield transformed(solid.shape, solid.matrix));
  const { meshes, isConvex } = solid;
  if (isConvex && meshes.length > 1) return void (yield hullOf([...cornersOf({ meshes }, accessor)].flat()));
  for (const placement of meshes) {
    const hull = isConvex && [hullOf([...trianglesOf(placement, accessor)].flat())];
    for (const matrix of matricesOf(placement, accessor)) {
      for (const corners of hull || trianglesOf(placement, accessor)) yield transformed(corners, matrix);
    }
  }
}

function expand(url: string, solids: Solid[], expected: number, accessor: Accessors): [Float64Array, Span[]] {
  let [coordinates, end] = [new Float64Array(9 * expected), 0];
  const spans = solids.map((solid): Span => {
    const first = end / 9;
    for (const corners of cornersOf(solid, accessor)) {
      // A hull may have more triangles than the mesh that it wraps.
      if (end + 3 * corners.length > coordinates.length) {
        const larger = new Float64Array(18 * checkCount(url, end / 9 + corners.length / 3));
        larger.set(coordinates);
        coordinates = larger;
      }
      corners.forEach((corner, at) => corner.toArray(coordinates, end + 3 * at));
      end += 3 * corners.length;
    }
    const only = "meshes" in solid && solid.meshes.length === 1 ? solid.meshes[0] : undefined;
    return { faces: [first, end / 9], instances: only ? instanceCount(only, (at) => accessor(at).getCount()) : 1 };
  });
  return [end === coordinates.length ? coordinates : coordinates.slice(0, end), spans];
}

export async function decode({ url, bytes, buffers }: Encoded): Promise<Model> {
  try {
    const container = openContainer(url, bytes);
    checkExtensions(url, container.json);
    const { parts, leftOut } = partsOf(new Scene(container.json));
    const solids = parts.map(({ solid }) => solid ?? { meshes: [] });
    const [declared] = counted(url, solids, (index) => {
      const { count } = entry(container.json.accessors, index, "accessor");
      if (!Number.isInteger(count) || count < 0) throw new Error(`accessor ${index} has no count`);
      return count;
    });
    const placements = declared.flatMap((solid) => ("meshes" in solid ? solid.meshes : []));
    const tracks = tracksOf(container.json);
    const accessors = await readAccessors(url, container, buffers, placements, tracks);
    const accessor: Accessors = (index) => entry(accessors, index, "accessor");
    // Draco data may hold more than the file declares.
    const [corners, spans] = expand(url, ...counted(url, declared, (index) => accessor(index).getCount()), accessor);
    const pathless = parts.filter(({ extras }) => !("path" in extras));
    return { corners, nodes: nodesOf(parts, spans, animatedAmong(pathless, tracks, accessor), corners), leftOut };
  } catch (error) {
    throw damaged(url, error);
  }
}
