import { getNavMeshPositionsAndIndices, init, NavMeshQuery } from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";
import { indexed, voxelsFor } from "./voxels.js";

await init();

/** With the defaults of 2,048 and 256, long routes at this cell size stop short. */
const MOST_NODES = 16_384;
const MOST_POLYGONS = 1024;
/** A spacing that is wider than any polygon. With 0, version 0.44 reads out of bounds. */
const NO_SAMPLES = 10_000;

const point = ([x, y, z]) => ({ x, y, z });

/** recast-navigation takes height, climb, radius and detail in voxels, and region sizes as sides. */
export function baker({ triangles, body }, { detail = true } = {}) {
  const [{ positions, indices }, voxels] = [indexed(triangles), voxelsFor(body)];
  const config = {
    cs: voxels.cell,
    ch: voxels.cell,
    walkableSlopeAngle: body.maxSlope,
    walkableHeight: voxels.height,
    walkableClimb: voxels.climb,
    walkableRadius: voxels.radius,
    maxEdgeLen: voxels.longestEdge,
    minRegionArea: voxels.leastRegion,
    mergeRegionArea: voxels.mergedRegion,
    detailSampleDist: detail ? voxels.detail : NO_SAMPLES,
  };
  return () => {
    const { success, error, navMesh } = generateSoloNavMesh(positions, indices, config);
    if (!success) throw new Error(error);
    return { floor: () => floorOf(navMesh), router: () => router(navMesh, body), free: () => navMesh.destroy() };
  };
}

function floorOf(navMesh) {
  const [positions, indices] = getNavMeshPositionsAndIndices(navMesh);
  return indices.flatMap((index) => positions.slice(3 * index, 3 * index + 3));
}

/** `computePath` calls a partial path a success. It then ends on its last polygon, short of the goal. */
function router(navMesh, { radius, height }) {
  const query = new NavMeshQuery(navMesh, { maxNodes: MOST_NODES });
  const options = { halfExtents: point([radius, height / 2, radius]), maxPathPolys: MOST_POLYGONS };
  return (from, to) => {
    const { path } = query.computePath(point(from), point(to), options);
    const end = path.at(-1);
    const isComplete = end && Math.hypot(end.x - to[0], end.z - to[2]) < 1e-2 && Math.abs(end.y - to[1]) < height / 2;
    return isComplete ? path : undefined;
  };
}
