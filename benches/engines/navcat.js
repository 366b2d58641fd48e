import { DEFAULT_QUERY_FILTER, findPath, FindPathResultFlags } from "navcat";
import { generateSoloNavMesh } from "navcat/blocks";
import { indexed } from "./mesh.js";

/** The cells are those that navcat's README recommends, and the rest lie within its ranges. */
export function baker({ triangles, body }) {
  const [mesh, cellSize, cellHeight] = [indexed(triangles), body.radius / 3, body.stepHeight / 2];
  const options = {
    cellSize,
    cellHeight,
    walkableRadiusVoxels: 3,
    walkableRadiusWorld: body.radius,
    walkableClimbVoxels: 2,
    walkableClimbWorld: body.stepHeight,
    walkableHeightVoxels: Math.round(body.height / cellHeight),
    walkableHeightWorld: body.height,
    walkableSlopeAngleDegrees: body.maxSlope,
    borderSize: 0,
    minRegionArea: 8,
    mergeRegionArea: 20,
    maxSimplificationError: 1.3,
    maxEdgeLength: 24,
    maxVerticesPerPoly: 6,
    detailSampleDistance: 6 * cellSize,
    detailSampleMaxError: cellHeight,
  };
  return () => {
    const { navMesh } = generateSoloNavMesh(mesh, options);
    return { floor: () => floorOf(navMesh), router: () => router(navMesh, body), free() {} };
  };
}

function floorOf(navMesh) {
  const fan = ([first, ...rest]) => rest.slice(1).flatMap((last, before) => [first, rest[before], last]);
  return Object.values(navMesh.tiles).flatMap(({ polys, vertices }) =>
    polys.flatMap((polygon) => fan(polygon.vertices)).flatMap((index) => vertices.slice(3 * index, 3 * index + 3)),
  );
}

function router(navMesh, { radius, height }) {
  const halfExtents = [radius, height / 2, radius];
  return (from, to) => {
    const { flags, path } = findPath(navMesh, from, to, halfExtents, DEFAULT_QUERY_FILTER);
    return flags & FindPathResultFlags.COMPLETE_PATH ? path : undefined;
  };
}
