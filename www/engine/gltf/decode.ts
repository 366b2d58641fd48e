// Turns a glTF into triangles. With its decoders it is large, so it is loaded only when a glTF is met.
import type { Accessor, GLTF, mat4 } from "@gltf-transform/core";
import { MAX_TRIANGLES } from "../limits.js";
import { Refusal } from "../refusal.js";
import { readAccessors } from "./accessors.js";
import { damaged, openContainer } from "./container.js";
import { compose, entry, instanceCount, MODE, multiply, placementsOf, triangleCount } from "./scene.js";
import type { Faces, Placement } from "./scene.js";

const READ =
  /^(KHR_draco_mesh_compression|(EXT|KHR)_meshopt_compression|KHR_mesh_quantization|EXT_mesh_gpu_instancing)$/;
const NOT_GEOMETRY = /texture|material|technique|image|light|animation|audio|visibility|xmp/i;

function checkExtensions(url: string, { extensionsRequired = [] }: GLTF.IGLTF): void {
  const unknown = extensionsRequired.find((name) => !READ.test(name) && !NOT_GEOMETRY.test(name));
  if (unknown) throw new Refusal(`${url} needs the extension ${unknown}, which is not read. Export it without.`);
}

/** Leaves out the placements that have no triangles, and refuses too many before any is made. */
function counted(url: string, all: Placement[], countOf: (accessor: number) => number): [Placement[], number] {
  const sizes = new Map<Faces[], number>();
  const sizeOf = ({ mode, indices, positions }: Faces): number => triangleCount(mode, countOf(indices ?? positions));
  let total = 0;
  const placements = all.filter((placement) => {
    const size = sizes.get(placement.faces) ?? placement.faces.reduce((sum, faces) => sum + sizeOf(faces), 0);
    sizes.set(placement.faces, size);
    const count = size * instanceCount(placement, countOf);
    total += count;
    return count > 0;
  });
  if (total > MAX_TRIANGLES) {
    const [count, limit] = [total.toLocaleString("en"), MAX_TRIANGLES.toLocaleString("en")];
    throw new Refusal(`${url} has ${count} triangles; the limit is ${limit}.`);
  }
  return [placements, total];
}

function* matricesOf(placement: Placement, accessor: (index: number) => Accessor): Generator<mat4> {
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

function expand(placements: Placement[], total: number, accessor: (index: number) => Accessor): Float64Array {
  const corners = new Float64Array(9 * total);
  let end = 0;
  function add(faces: Faces, m: mat4): void {
    const [positions, indices] = [
      accessor(faces.positions),
      faces.indices === undefined ? null : accessor(faces.indices),
    ];
    const [count, vertices] = [triangleCount(faces.mode, (indices ?? positions).getCount()), positions.getCount()];
    const [isMirrored, element] = [mirrors(m), [] as number[]];
    for (let triangle = 0; triangle < count; triangle++) {
      const order = cornersOf(faces.mode, triangle);
      for (const corner of isMirrored ? order.reverse() : order) {
        const vertex = indices?.getScalar(corner) ?? corner;
        if (vertex >= vertices) throw new Error(`a face names vertex ${vertex} of a mesh that has ${vertices}`);
        const [x = NaN, y = NaN, z = NaN] = positions.getElement(vertex, element);
        corners[end++] = m[0] * x + m[4] * y + m[8] * z + m[12];
        corners[end++] = m[1] * x + m[5] * y + m[9] * z + m[13];
        corners[end++] = m[2] * x + m[6] * y + m[10] * z + m[14];
      }
    }
  }
  for (const placement of placements) {
    for (const matrix of matricesOf(placement, accessor)) placement.faces.forEach((faces) => add(faces, matrix));
  }
  return corners;
}

/** Nine coordinates for each triangle. `buffers` holds the files that `buffersOf` names. */
export async function decodeGltf(
  url: string,
  bytes: Uint8Array,
  buffers: ReadonlyMap<string, Uint8Array>,
): Promise<Float64Array> {
  try {
    const container = openContainer(bytes);
    checkExtensions(url, container.json);
    const [declared] = counted(url, placementsOf(container.json), (index) => {
      const { count } = entry(container.json.accessors, index, "accessor");
      if (!Number.isInteger(count) || count < 0) throw new Error(`accessor ${index} has no count`);
      return count;
    });
    const accessors = await readAccessors(url, container, buffers, declared);
    const accessor = (index: number): Accessor => entry(accessors, index, "accessor");
    // Draco data may hold more than the file declares.
    return expand(...counted(url, declared, (index) => accessor(index).getCount()), accessor);
  } catch (error) {
    throw damaged(url, error);
  }
}
