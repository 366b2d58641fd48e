// A navmesh set of one tile, as RecastDemo and recast-navigation save it: little-endian, with 32-bit references.
import type { Subject } from "../subject.js";
import { marked, type Connection } from "./areas.js";
import { boxTreeOf } from "./box-tree.js";
import { checkFits, EXPORT_A_PART, tileOf, type Tile, type TilePolygon } from "./tile.js";

/** "MSET" and "DNAV". */
const [SET_MAGIC, SET_VERSION, TILE_MAGIC, TILE_VERSION] = [0x4d534554, 1, 0x444e4156, 7];
const [CORNERS, MOST_VERTICES, MOST_AREAS] = [6, 0xffff, 64];
/** Above the six bits of a polygon's area. */
const OFF_MESH_TYPE = 1 << 6;
/** The side of a connection that ends in its own tile. */
const SAME_TILE = 0xff;
/** Detour fills these in on loading. A one-way connection takes three: onto it, back to its start, and off it. */
const [SLOT_BYTES, SLOTS_PER_CONNECTION] = [12, 3];

class Bytes {
  readonly all: number[] = [];
  readonly #word = new DataView(new ArrayBuffer(4));

  u8(...values: number[]): this {
    this.all.push(...values);
    return this;
  }

  u16(...values: number[]): this {
    for (const value of values) this.u8(value & 0xff, (value >> 8) & 0xff);
    return this;
  }

  i32(...values: number[]): this {
    for (const value of values) this.u16(value, value >> 16);
    return this;
  }

  f32(...values: number[]): this {
    for (const value of values) {
      this.#word.setFloat32(0, value);
      this.i32(this.#word.getInt32(0));
    }
    return this;
  }
}

const padded = (values: number[]): number[] => Array.from({ length: CORNERS }, (_, at) => values[at] ?? 0);

function addPolygon(bytes: Bytes, { corners, neighbours, flags, area }: Omit<TilePolygon, "triangles">): void {
  bytes.i32(0).u16(...padded(corners), ...padded(neighbours), flags);
  bytes.u8(corners.length, area);
}

function tileBytes(tile: Tile, connections: Connection[], { mesh, body }: Subject): number[] {
  const { polygons, bounds, cell } = tile;
  const vertices = [...mesh.vertices, ...connections.flatMap(({ start, end }) => [start, end])];
  const advice = `Each link takes two. ${EXPORT_A_PART}`;
  checkFits(vertices.length, MOST_VERTICES, "vertices", advice);
  checkFits(polygons.length + connections.length, MOST_VERTICES, "polygons and links", EXPORT_A_PART);
  const [triangles, tree] = [polygons.flatMap((polygon) => polygon.triangles), boxTreeOf(tile, vertices)];
  const slots = polygons.reduce((sum, { corners }) => sum + corners.length, SLOTS_PER_CONNECTION * connections.length);

  const bytes = new Bytes().i32(TILE_MAGIC, TILE_VERSION);
  // The tile's x, y, layer and user id.
  bytes.i32(0, 0, 0, 0);
  bytes.i32(polygons.length + connections.length, vertices.length, slots);
  // Detail meshes, their own vertices, and their triangles.
  bytes.i32(polygons.length, 0, triangles.length);
  bytes.i32(tree.length, connections.length, polygons.length);
  bytes.f32(body.height, body.radius, body.stepHeight, ...bounds.flat(), 1 / cell);

  for (const vertex of vertices) bytes.f32(...vertex);
  for (const polygon of polygons) addPolygon(bytes, polygon);
  connections.forEach(({ flags, area }, at) => {
    const first = mesh.vertices.length + 2 * at;
    addPolygon(bytes, { corners: [first, first + 1], neighbours: [], flags, area: area | OFF_MESH_TYPE });
  });
  for (let byte = 0; byte < slots * SLOT_BYTES; byte++) bytes.u8(0);
  let firstTriangle = 0;
  for (const { triangles } of polygons) {
    bytes.i32(0, firstTriangle).u8(0, triangles.length, 0, 0);
    firstTriangle += triangles.length;
  }
  for (const triangle of triangles) bytes.u8(...triangle);
  for (const { box, index } of tree) bytes.u16(...box.flat()).i32(index);
  connections.forEach(({ start, end, link }, at) => {
    bytes.f32(...start, ...end, body.radius).u16(polygons.length + at);
    bytes.u8(0, SAME_TILE).i32(link.index);
  });
  return bytes.all;
}

/** Each link with both ends on the navmesh is a one-way off-mesh connection, whose user id is the link's `index`. */
export function detourFile(subject: Subject): Uint8Array<ArrayBuffer> {
  const { areas, polygons, connections } = marked(subject);
  checkFits(areas.length, MOST_AREAS, "areas", "Give level.areas fewer different costs.");
  const tile = tileOf(subject.mesh, polygons);
  const [data, [min, max]] = [tileBytes(tile, connections, subject), tile.bounds];
  // A reference is a salt above a polygon's bits, since one tile takes none. The tile's own has the first salt.
  const mostPolygons = 2 ** Math.ceil(Math.log2(polygons.length + connections.length + 1));
  const set = new Bytes().i32(SET_MAGIC, SET_VERSION, 1);
  set.f32(...min, max[0] - min[0], max[2] - min[2]).i32(1, mostPolygons);
  set.i32(mostPolygons, data.length);
  return Uint8Array.from(set.all.concat(data));
}
