import { Crowd, getNavMeshPositionsAndIndices, init, NavMeshQuery } from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";
import { planDistance } from "../support/shapes.js";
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
    return {
      floor: () => floorOf(navMesh),
      router: () => router(navMesh, body),
      crowd: (starts, goals) => crowd(navMesh, body, starts, goals),
      free: () => navMesh.destroy(),
    };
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

/** With the library's defaults, apart from the body. `redirect` sends on those that have arrived, as ours do themselves. */
function crowd(navMesh, { radius, height, runSpeed }, starts, goals) {
  const all = new Crowd(navMesh, { maxAgents: starts.length, maxAgentRadius: radius });
  const agents = starts.map((start) => all.addAgent(point(start), { radius, height, maxSpeed: runSpeed }));
  const positions = () => agents.map((agent) => agent.position()).map(({ x, y, z }) => [x, y, z]);
  const targets = [...starts];
  let sent = 0;
  return {
    tick: () => all.update(1 / 60),
    positions,
    redirect() {
      for (const [index, at] of positions().entries()) {
        if (planDistance(at, targets[index]) > 2 * radius) continue;
        targets[index] = goals[sent++ % goals.length];
        agents[index].requestMoveTarget(point(targets[index]));
      }
    },
    free: () => all.destroy(),
  };
}
