import { DEFAULT_QUERY_FILTER, findPath, FindPathResultFlags } from "navcat";
import { generateSoloNavMesh } from "navcat/blocks";
import { indexed, voxelsFor } from "./voxels.js";

/** navcat takes region sizes as areas, and detail in metres. */
export function baker({ triangles, body }) {
  const [mesh, voxels] = [indexed(triangles), voxelsFor(body)];
  const options = {
    cellSize: voxels.cell,
    cellHeight: voxels.cell,
    walkableRadiusVoxels: voxels.radius,
    walkableRadiusWorld: body.radius,
    walkableClimbVoxels: voxels.climb,
    walkableClimbWorld: body.stepHeight,
    walkableHeightVoxels: voxels.height,
    walkableHeightWorld: body.height,
    walkableSlopeAngleDegrees: body.maxSlope,
    borderSize: 0,
    minRegionArea: voxels.leastRegion ** 2,
    mergeRegionArea: voxels.mergedRegion ** 2,
    maxSimplificationError: 1.3,
    maxEdgeLength: voxels.longestEdge,
    maxVerticesPerPoly: 6,
    detailSampleDistance: voxels.detail * voxels.cell,
    detailSampleMaxError: voxels.cell,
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
