// Turns placed meshes into triangles, each of three corners.
import type { Accessor, mat4, vec3 } from "@gltf-transform/core";
import { compose, entry, instanceCount, MODE, multiply, triangleCount, type Faces, type Placement } from "./scene.js";

export type Accessors = (index: number) => Accessor;

export function* matricesOf(placement: Placement, accessor: Accessors): Generator<mat4> {
  const { TRANSLATION, ROTATION, SCALE } = placement.instances;
  const count = instanceCount(placement, (index) => accessor(index).getCount());
  for (let instance = 0; instance < count; instance++) {
    const part = (index?: number) => (index === undefined ? undefined : accessor(index).getElement(instance, []));
    yield multiply(placement.matrix, compose(part(TRANSLATION), part(ROTATION), part(SCALE)));
  }
}

const mirrors = (m: mat4): boolean =>
  m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) + m[8] * (m[1] * m[6] - m[2] * m[5]) < 0;

function cornersOf(mode: number, triangle: number): number[] {
  if (mode === MODE.fan) return [0, triangle + 1, triangle + 2];
  if (mode === MODE.strip) return [triangle, triangle + 1 + (triangle % 2), triangle + 2 - (triangle % 2)];
  return [3 * triangle, 3 * triangle + 1, 3 * triangle + 2];
}

const moved = (m: mat4, [x, y, z]: vec3): vec3 => [
  m[0] * x + m[4] * y + m[8] * z + m[12],
  m[1] * x + m[5] * y + m[9] * z + m[13],
  m[2] * x + m[6] * y + m[10] * z + m[14],
];

/** Corners in threes. A mirrored triangle is reversed, so that it still faces outward. */
export function transformed(corners: vec3[], matrix: mat4): vec3[] {
  const result = corners.map((corner) => moved(matrix, corner));
  return mirrors(matrix) ? result.reverse() : result;
}

/** Gives a vertex where the joints hold it. */
function poser({ attributes }: Faces, skin: Placement["skin"], accessor: Accessors): (vertex: number) => vec3 {
  const positions = accessor(attributes.POSITION);
  const unposed = (vertex: number) => positions.getElement(vertex, []) as number[] as vec3;
  if (!skin) return unposed;
  const { joints, inverseBindMatrices: binds } = skin;
  const poses = joints.map((joint, at) =>
    binds === undefined ? joint : multiply(joint, accessor(binds).getElement(at, []) as number[] as mat4),
  );
  const sets = (kind: string): Accessor[] =>
    Object.keys(attributes).flatMap((_, set) => [attributes[`${kind}_${set}`] ?? []].flat().map(accessor));
  const [jointSets, weightSets] = [sets("JOINTS"), sets("WEIGHTS")];
  return (vertex) => {
    const valuesIn = (sets: Accessor[]): number[] => sets.flatMap((set) => set.getElement(vertex, []));
    const [at, named, weights] = [unposed(vertex), valuesIn(jointSets), valuesIn(weightSets)];
    const pulls = weights.flatMap((weight, slot) =>
      weight > 0 ? { weight, to: moved(entry(poses, named[slot] ?? NaN, "joint"), at) } : [],
    );
    // Quantised weights add up to 1 only nearly.
    const total = pulls.reduce((sum, { weight }) => sum + weight, 0);
    const along = (axis: 0 | 1 | 2): number =>
      pulls.reduce((sum, { weight, to }) => sum + weight * to[axis], 0) / total;
    return total > 0 ? [along(0), along(1), along(2)] : at;
  };
}

/** In the mesh's own space. */
export function* trianglesOf({ faces: all, skin }: Placement, accessor: Accessors): Generator<vec3[]> {
  for (const faces of all) {
    const [vertices, place] = [accessor(faces.attributes.POSITION).getCount(), poser(faces, skin, accessor)];
    const indices = faces.indices === undefined ? undefined : accessor(faces.indices);
    const count = triangleCount(faces.mode, indices?.getCount() ?? vertices);
    for (let triangle = 0; triangle < count; triangle++) {
      yield cornersOf(faces.mode, triangle).map((corner) => {
        const vertex = indices?.getScalar(corner) ?? corner;
        if (vertex >= vertices) throw new Error(`a face names vertex ${vertex} of a mesh that has ${vertices}`);
        return place(vertex);
      });
    }
  }
}
