// Reads the accessors that hold a glTF's geometry, and nothing else of it.
// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- an ambient declaration cannot be imported
/// <reference path="./draco.d.ts" />
import { Accessor, BufferUtils, Logger, WebIO, type GLTF } from "@gltf-transform/core";
import { EXTMeshoptCompression, KHRDracoMeshCompression } from "@gltf-transform/extensions";
import dracoBytes from "draco3dgltf/draco_decoder_gltf.wasm?bytes";
import createDraco from "draco3dgltf/draco_decoder_gltf_nodejs.js";
import { MeshoptDecoder } from "meshoptimizer/decoder";
import { checkSize } from "../limits.js";
import { bufferUrl, isFallback, type Container } from "./container.js";
import { distinctFaces, DRACO, entry, type Placement } from "./scene.js";

const MESHOPT = "EXT_meshopt_compression";
const UNUSED: GLTF.IAccessor = { type: "SCALAR", componentType: 5121, count: 0 };

interface Range {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
}

/** The ratified extension differs from the earlier one only in what the same decoder reads. */
const packingOf = ({ extensions }: GLTF.IBufferView) =>
  (extensions?.[MESHOPT] ?? extensions?.KHR_meshopt_compression) as
    (Range & { count: number; byteStride: number }) | undefined;

const elementBytes = ({ type, componentType }: GLTF.IAccessor): number =>
  Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);

const fits = (offset: number, length: number, room: number): boolean =>
  offset >= 0 && length >= 0 && offset + length <= room;

/** The indices and the values that override some of an accessor's. */
function sparseParts({ sparse, type, componentType }: GLTF.IAccessor): GLTF.IAccessor[] {
  if (!sparse) return [];
  const { count, indices, values } = sparse;
  return [
    { ...indices, count, type: "SCALAR" },
    { ...values, count, type, componentType },
  ];
}

/** Where those have no offset, gltf-transform gives them the accessor's, and not 0. */
function withSparseOffsets(accessor: GLTF.IAccessor): GLTF.IAccessor {
  if (!accessor.sparse) return accessor;
  const { count, indices, values } = accessor.sparse;
  const byteOffset = 0;
  return { ...accessor, sparse: { count, indices: { byteOffset, ...indices }, values: { byteOffset, ...values } } };
}

function contentsOf(url: string, { json, binary }: Container, files: ReadonlyMap<string, Uint8Array>): Uint8Array[] {
  return (json.buffers ?? []).map((buffer, index) => {
    if (isFallback(buffer)) return new Uint8Array();
    const file = bufferUrl(url, buffer);
    const bytes = file ? files.get(file) : buffer.uri ? BufferUtils.createBufferFromDataURI(buffer.uri) : binary;
    if (bytes && bytes.length >= buffer.byteLength) return bytes;
    throw new Error(`${file ?? `buffer ${index}`} has ${bytes?.length ?? 0} of its ${buffer.byteLength} bytes`);
  });
}

/** gltf-transform checks no range, and would read whatever lies beyond one. Gives the bytes that reading will take. */
function checkRanges(views: GLTF.IBufferView[], accessors: GLTF.IAccessor[], contents: Uint8Array[]): number {
  let total = 0;
  for (const [index, view] of views.entries()) {
    const packing = packingOf(view);
    const { buffer, byteOffset = 0, byteLength } = packing ?? view;
    const isWithin = fits(byteOffset, byteLength, entry(contents, buffer, "buffer").length);
    const unpacked = packing ? packing.count * packing.byteStride : 0;
    if (!isWithin || (packing && !fits(0, view.byteLength, unpacked))) {
      throw new Error(`buffer view ${index} runs past the end of its buffer`);
    }
    total += unpacked;
  }
  for (const [index, accessor] of accessors.entries()) {
    total += accessor.count * elementBytes(accessor);
    for (const part of [accessor, ...sparseParts(accessor)]) {
      const { bufferView, byteOffset = 0, count } = part;
      if (bufferView === undefined || count === 0) continue;
      const size = elementBytes(part);
      const { byteLength, byteStride = size } = entry(views, bufferView, "buffer view");
      if (byteStride < size || !fits(byteOffset, (count - 1) * byteStride + size, byteLength)) {
        throw new Error(`accessor ${index} runs past the end of its data`);
      }
    }
  }
  return total;
}

/** By their numbers in the file. Those that no placement or track uses are left empty. */
export async function readAccessors(
  url: string,
  container: Container,
  files: ReadonlyMap<string, Uint8Array>,
  placements: Placement[],
  tracks: GLTF.IAnimationSampler[],
): Promise<Accessor[]> {
  const { bufferViews = [], accessors: all = [] } = container.json;
  const faces = distinctFaces(placements);
  const used = new Set([
    ...faces.flatMap(({ attributes, indices }) => [...Object.values(attributes), indices]),
    ...placements.flatMap(({ instances, skin }) => [...Object.values(instances), skin?.inverseBindMatrices]),
    ...tracks.flatMap(({ input, output }) => [input, output]),
  ]);
  const accessors = all.map((accessor, index) => (used.has(index) ? withSparseOffsets(accessor) : UNUSED));
  const contents = contentsOf(url, container, files);
  checkSize({ name: `Unpacked, ${url}`, size: checkRanges(bufferViews, accessors, contents) });

  const primitives = faces.flatMap(({ attributes, indices, draco }) =>
    draco ? { attributes, indices, extensions: { [DRACO]: draco } } : [],
  );
  const json: GLTF.IGLTF = {
    asset: { version: "2.0" },
    extensionsUsed: primitives.length > 0 ? [MESHOPT, DRACO] : [MESHOPT],
    buffers: contents.map(({ length }, index) => ({ uri: `${index}.bin`, byteLength: length })),
    bufferViews: bufferViews.map((view) => ({ ...view, extensions: { [MESHOPT]: packingOf(view) } })),
    accessors,
    meshes: [{ primitives }],
  };
  await MeshoptDecoder.ready;
  const io = new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions([EXTMeshoptCompression, KHRDracoMeshCompression])
    .registerDependencies({
      "meshopt.decoder": MeshoptDecoder,
      "draco3d.decoder": primitives.length > 0 && (await createDraco({ wasmBinary: dracoBytes })),
    });
  const resources = Object.fromEntries(contents.map((bytes, at) => [`${at}.bin`, bytes as Uint8Array<ArrayBuffer>]));
  return (await io.readJSON({ json, resources })).getRoot().listAccessors();
}
