// Small levels that name their own spawns and targets.
import { sceneOf } from "./gltf-files.js";

/** A node whose mesh is the box between two corners. */
export const block = (name, min, max, rest) => ({
  name,
  mesh: 0,
  translation: min,
  scale: max.map((value, axis) => value - min[axis]),
  ...rest,
});

/** A floor 12 m long, with a start, a coin that lies on it, and a second coin at some height. */
export const yardGltf = (height, more = [], start = { name: "PlayerStart" }) =>
  sceneOf([
    block("Floor", [0, -1, 0], [12, 0, 4]),
    { ...start, translation: [1, 0, 2] },
    { name: "Coin.001", translation: [5, 0.5, 2] },
    { name: "Coin.002", translation: [9, height, 2] },
    ...more,
  ]);

/** Gives node 0 of a glTF a clip. `values` are points, or for a spline, a tangent, a point and a tangent for each time. */
export function withClip(gltf, times, values, interpolation) {
  const json = JSON.parse(gltf);
  const [input, output] = [times, values].map((numbers, isOutput) => {
    const bytes = Buffer.from(new Float32Array(numbers.flat()).buffer);
    const uri = `data:application/octet-stream;base64,${bytes.toString("base64")}`;
    const buffer = json.buffers.push({ byteLength: bytes.length, uri }) - 1;
    const bufferView = json.bufferViews.push({ buffer, byteLength: bytes.length }) - 1;
    const accessor = { bufferView, componentType: 5126, count: numbers.length, type: isOutput ? "VEC3" : "SCALAR" };
    return json.accessors.push(accessor) - 1;
  });
  const channels = [{ sampler: 0, target: { node: 0, path: "translation" } }];
  return JSON.stringify({ ...json, animations: [{ channels, samplers: [{ input, output, interpolation }] }] });
}

const entity = (fields, ...brushes) =>
  ["{", ...Object.entries(fields).map(([key, value]) => `"${key}" "${value}"`), ...brushes, "}"].join("\n");

const entities = (gravity, height, ...brushes) =>
  [
    entity({ classname: "worldspawn", gravity }, ...brushes),
    entity({ classname: "info_player_deathmatch", origin: "48 64 32" }),
    entity({ classname: "item_health", targetname: "low", origin: "160 64 24" }),
    entity({ classname: "item_quad", targetname: "high", origin: `288 64 ${height}`, spawnflags: 1 }),
    entity({ classname: "misc_oddity", origin: "0 0 0" }),
    "",
  ].join("\n");

const SLAB = { min: [0, 0, -16], max: [384, 128, 0] };

/** The same yard as a Quake .map, in its units. The second item hangs in the air. */
export function yardMap(height = 24, gravity = 800) {
  const side = (corner, axes) => {
    const points = [-1, ...axes].map((along) => corner.map((value, axis) => value + (axis === along ? 1 : 0)));
    return `${points.map((point) => `( ${point.join(" ")} )`).join(" ")} stone 0 0 0 1 1`;
  };
  const pairs = [0, 1, 2].map((axis) => [(axis + 1) % 3, (axis + 2) % 3]);
  const sides = pairs.flatMap((axes) => [side(SLAB.min, axes), side(SLAB.max, axes.toReversed())]);
  return entities(gravity, height, "{", ...sides, "}");
}

/** And compiled for Quake III, with only the lumps that collision needs. */
export function yardBsp(height = 24) {
  const [ints, floats] = [Int32Array, Float32Array].map((Kind) => (all) => Buffer.from(new Kind(all).buffer));
  const plane = (axis, sign, corner) => [...[0, 0, 0].with(axis, sign), sign * corner[axis]];
  const planes = [0, 1, 2].flatMap((axis) => [plane(axis, -1, SLAB.min), plane(axis, 1, SLAB.max)]);
  const lumps = {
    0: Buffer.from(`${entities(800, height)}\0`),
    1: Buffer.concat([Buffer.from("stone".padEnd(64, "\0")), ints([0, 1])]),
    2: floats(planes.flat()),
    7: Buffer.concat([floats([...SLAB.min, ...SLAB.max]), ints([0, 0, 0, 1])]),
    8: ints([0, 6, 0]),
    9: ints(planes.flatMap((_, index) => [index, 0])),
  };
  let end = 8 + 17 * 8;
  const places = Array.from({ length: 17 }, (_, lump) => [end, -end + (end += lumps[lump]?.length ?? 0)]);
  return Buffer.concat([Buffer.from("IBSP"), ints([46, ...places.flat()]), ...Object.values(lumps)]);
}
