// Binary glTF 2.0: the navmesh as triangles for each kind of floor and each patch, or the links as a node of lines each.
import type { GLTF } from "@gltf-transform/core";
import type { LinkExport, NavMeshExport } from "../engine/types.js";
import { arcName } from "./arcs.js";
import { floorsOf, patchesOf } from "./floors.js";
import { triangulated } from "./polygons.js";

const [FLOAT, UNSIGNED_INT, LINE_STRIP] = [5126, 5125, 3] as const;
/** "glTF", "JSON" and "BIN", as little-endian words. */
const [MAGIC, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];

type Numbers = Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;

/** Floats are positions, and integers are indices. */
function accessorOf(numbers: Numbers, bufferView: number): GLTF.IAccessor {
  if (numbers instanceof Uint32Array)
    return { bufferView, componentType: UNSIGNED_INT, type: "SCALAR", count: numbers.length };
  const extreme = (pick: typeof Math.min): number[] =>
    [0, 1, 2].map((axis) => numbers.filter((_, at) => at % 3 === axis).reduce((a, b) => pick(a, b)));
  const [min, max] = [extreme(Math.min), extreme(Math.max)];
  return { bufferView, componentType: FLOAT, type: "VEC3", count: numbers.length / 3, min, max };
}

/** A node for each mesh, with its `extras` where importers look for them, and an accessor for each buffer. */
function documentOf(meshes: GLTF.IMesh[], buffers: Numbers[], materials?: GLTF.IMaterial[]): GLTF.IGLTF {
  let end = 0;
  const bufferViews = buffers.map(({ byteLength }) => {
    end += byteLength;
    return { buffer: 0, byteLength, byteOffset: end - byteLength };
  });
  return {
    asset: { version: "2.0", generator: "Wayleap" },
    scene: 0,
    scenes: [{ nodes: [...meshes.keys()] }],
    nodes: meshes.map(({ name, extras }, mesh) => ({ name, mesh, extras })),
    meshes: meshes.map(({ name, primitives }) => ({ name, primitives })),
    materials,
    accessors: buffers.map(accessorOf),
    bufferViews,
    buffers: [{ byteLength: end }],
  };
}

function packed(meshes: GLTF.IMesh[], buffers: Numbers[], materials?: GLTF.IMaterial[]): Promise<ArrayBuffer> {
  const [text, binary] = [JSON.stringify(documentOf(meshes, buffers, materials)), new Blob(buffers)];
  const json = text.padEnd(4 * Math.ceil(text.length / 4));
  const chunks = new Blob([
    Uint32Array.of(json.length, JSON_CHUNK),
    json,
    Uint32Array.of(binary.size, BINARY_CHUNK),
    binary,
  ]);
  return new Blob([Uint32Array.of(MAGIC, 2, 12 + chunks.size), chunks]).arrayBuffer();
}

export function navMeshGlb(mesh: NavMeshExport): Promise<ArrayBuffer> {
  const [{ vertices }, floors] = [mesh, floorsOf(mesh)];
  const indices = floors.map(({ polygons }) =>
    Uint32Array.from(polygons.flatMap((polygon) => triangulated(polygon, vertices))),
  );
  const primitives = floors.map((_, material) => ({ attributes: { POSITION: 0 }, indices: material + 1, material }));
  const materials = floors.map(({ name, crouched, cost }) => ({ name, extras: { crouched, cost } }));
  // A level may have no floor but its props', and glTF allows no empty mesh.
  const meshes: GLTF.IMesh[] = floors.length > 0 ? [{ name: "navmesh", primitives }] : [];
  const buffers: Numbers[] = floors.length > 0 ? [Float32Array.from(vertices.flat()), ...indices] : [];
  for (const { name, prop, corners } of patchesOf(mesh)) {
    const POSITION = buffers.length;
    meshes.push({ name, extras: { prop }, primitives: [{ attributes: { POSITION }, indices: POSITION + 1 }] });
    buffers.push(Float32Array.from(corners.flat()), Uint32Array.from(triangulated([...corners.keys()], corners)));
  }
  return packed(meshes, buffers, floors.length > 0 ? materials : undefined);
}

export function arcsGlb(links: LinkExport[]): Promise<ArrayBuffer> {
  const strips = links.map(({ path }) => Float32Array.from(path.flat()));
  const meshes = links.map((link, POSITION) => ({
    name: arcName(link),
    extras: { ...link, path: undefined },
    primitives: [{ attributes: { POSITION }, mode: LINE_STRIP }],
  }));
  return packed(meshes, strips);
}
