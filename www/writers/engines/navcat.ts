// What navcat's `buildTile` and `addOffMeshConnection` take. Its own navmesh is left to it, since that holds its pools.
import { jsonLines } from "../json.js";
import { linksDocument } from "../links.js";
import type { Subject } from "../subject.js";
import { marked } from "./areas.js";
import { tileOf } from "./tile.js";

const START_TO_END = 0;

export function navcatFile(subject: Subject): string {
  const [{ mesh, body }, marks] = [subject, marked(subject)];
  const { bounds, cell, polygons } = tileOf(mesh, marks.polygons);
  const [min, max] = bounds;
  let end = 0;
  const detailMeshes = polygons.map(({ triangles: { length } }) => {
    end += length;
    return { verticesBase: 0, verticesCount: 0, trianglesBase: end - length, trianglesCount: length };
  });
  const tile = {
    tileX: 0,
    tileY: 0,
    tileLayer: 0,
    bounds: bounds.flat(),
    cellSize: cell,
    cellHeight: cell,
    walkableHeight: body.height,
    walkableRadius: body.radius,
    walkableClimb: body.stepHeight,
    vertices: mesh.vertices.flat(),
    polys: polygons.map(({ corners, neighbours, flags, area }) => ({
      vertices: corners,
      neis: neighbours,
      flags,
      area,
    })),
    detailMeshes,
    detailVertices: [],
    detailTriangles: polygons.flatMap(({ triangles }) => triangles.flat()),
  };
  const offMeshConnections = marks.connections.map(({ link, ...connection }) => ({
    userId: link.index,
    ...connection,
    radius: body.radius,
    direction: START_TO_END,
  }));
  const grid = { origin: min, tileWidth: max[0] - min[0], tileHeight: max[2] - min[2] };
  return jsonLines({ ...linksDocument(subject), navcat: { grid, tile, offMeshConnections } });
}
