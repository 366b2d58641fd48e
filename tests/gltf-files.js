// Small glTF files, written by gltf-transform.
import { Document, NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS, KHRDracoMeshCompression } from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { MeshoptEncoder } from "meshoptimizer";

await MeshoptEncoder.ready;

export const io = new NodeIO()
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({ "draco3d.encoder": await draco.createEncoderModule(), "meshopt.encoder": MeshoptEncoder });

/** A floor from the origin, `width` along x and `depth` along z. Its corners go round it, facing up. */
export function floor(width, depth, indices = [0, 1, 2, 0, 2, 3]) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const primitive = document
    .createPrimitive()
    .setAttribute("POSITION", accessor("VEC3", new Float32Array([0, 0, 0, 0, 0, depth, width, 0, depth, width, 0, 0])))
    .setIndices(accessor("SCALAR", new Uint16Array(indices)));
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  return { document, accessor, primitive, node, scene: document.createScene().addChild(node) };
}

export function dracoFloor(width, depth) {
  const { document } = floor(width, depth);
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  return io.writeBinary(document);
}

/** A box's corners in threes, facing outward. */
function boxCorners(min, max) {
  const corner = (index) => [0, 1, 2].map((axis) => (index & (1 << axis) ? max : min)[axis]);
  const quads = ["0462", "1375", "0154", "2673", "0231", "4576"];
  return quads.flatMap(([a, b, c, d]) => [a, b, c, a, c, d].flatMap((index) => corner(Number(index))));
}

/** Its meshes are a unit cube from the origin; two such, 1 m apart along x; and a unit square that faces up. */
export function sceneOf(nodes, extensions, roots) {
  const cube = boxCorners([0, 0, 0], [1, 1, 1]);
  const meshes = [cube, [...cube, ...boxCorners([2, 0, 0], [3, 1, 1])], cube.slice(54, 72)];
  const bytes = Buffer.from(new Float32Array(meshes.flat()).buffer);
  return JSON.stringify({
    asset: { version: "2.0" },
    scenes: roots && [{ nodes: roots }],
    nodes,
    extensions,
    extensionsRequired: Object.keys(extensions ?? {}),
    meshes: meshes.map((_, POSITION) => ({ primitives: [{ attributes: { POSITION } }] })),
    accessors: meshes.map(({ length }, at) => {
      const byteOffset = 4 * meshes.slice(0, at).flat().length;
      return { bufferView: 0, byteOffset, componentType: 5126, type: "VEC3", count: length / 3 };
    }),
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [{ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` }],
  });
}

/** The JSON of a .gltf, and its one buffer, which it names as `uri`. */
export async function separated(document, uri) {
  const { json, resources } = await io.writeJSON(document);
  const bin = resources[json.buffers[0].uri];
  json.buffers[0].uri = uri;
  return { json, bin };
}
