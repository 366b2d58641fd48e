import {
  Crowd,
  Detour,
  FloatArray,
  getNavMeshPositionsAndIndices,
  init,
  NavMeshQuery,
  Raw,
  UnsignedCharArray,
  UnsignedIntArray,
} from "recast-navigation";
import { generateSoloNavMesh, generateTileCache } from "recast-navigation/generators";
import { planDistance } from "../support/shapes.js";
import { indexed } from "./mesh.js";

await init();

/** The wrapper's defaults. */
const MOST_NODES = 2048;
const MOST_POLYGONS = 256;
/** In radii. With the 8 that Recast suggests where long edges do harm, Detour has more polygons to search. */
const LONGEST_EDGE = 30;
/** An agent that can reach none of so many goals waits for the next `redirect`. */
const GOALS_TRIED = 23;
/** A spacing that is wider than any polygon. With 0, version 0.44 reads out of bounds. */
const NO_SAMPLES = 10_000;

/** Room for so many storeys in each tile of a tile cache, on average. */
const LAYERS = 8;

/** What RecastDemo calls "low": 11 velocities are tried. */
export const LOWEST_AVOIDANCE = { velBias: 0.5, adaptiveDivs: 5, adaptiveRings: 2, adaptiveDepth: 1 };

const point = ([x, y, z]) => ({ x, y, z });

/**
 * Recast's documentation recommends two or three `cells` to the radius, half as high as they are wide.
 * Lengths are in cells, and what is not given is recast-navigation's default.
 */
function configFor(body, { cells = 3, detail = true } = {}) {
  const cs = body.radius / cells;
  const ch = cs / 2;
  return {
    cs,
    ch,
    walkableSlopeAngle: body.maxSlope,
    walkableHeight: Math.round(body.height / ch),
    walkableClimb: Math.round(body.stepHeight / ch),
    walkableRadius: cells,
    maxEdgeLen: LONGEST_EDGE * cells,
    ...(detail ? {} : { detailSampleDist: NO_SAMPLES }),
  };
}

export function baker({ triangles, body }, options) {
  const [{ positions, indices }, config] = [indexed(triangles), configFor(body, options)];
  return () => {
    const { success, error, navMesh } = generateSoloNavMesh(positions, indices, config);
    if (!success) throw new Error(error);
    return {
      floor: () => floorOf(navMesh),
      router: () => router(navMesh, body),
      crowd: (...given) => crowd(navMesh, body, ...given),
      spawner: (most) => spawner(navMesh, body, most),
      free: () => navMesh.destroy(),
    };
  };
}

/** Recast's way with a level that changes. An obstacle only cuts a hole: nobody can stand on it, and there are no links. */
export function obstacles({ triangles, body }) {
  const { positions, indices } = indexed(triangles);
  const config = { ...configFor(body), expectedLayersPerTile: LAYERS };
  const { success, error, navMesh, tileCache } = generateTileCache(positions, indices, config);
  if (!success) throw new Error(error);
  let placed;
  return {
    /** The cache does not keep a body's radius from an obstacle, so the box is grown by that. */
    place({ min, max }) {
      if (placed) tileCache.removeObstacle(placed);
      const middle = min.map((low, axis) => (low + max[axis]) / 2);
      const half = min.map((low, axis) => (max[axis] - low) / 2 + body.radius);
      placed = tileCache.addBoxObstacle(point(middle), point(half), 0).obstacle;
      if (!placed) throw new Error("The tile cache took no obstacle.");
      while (!tileCache.update(navMesh).upToDate);
    },
    free: () => [tileCache, navMesh].forEach((one) => one.destroy()),
  };
}

/** On the raw crowd, with its parameters made once. */
function spawner(navMesh, { radius, height, runSpeed }, most) {
  const all = new Crowd(navMesh, { maxAgents: most, maxAgentRadius: radius });
  const settings = Object.assign(new Raw.Module.dtCrowdAgentParams(), { radius, height, maxSpeed: runSpeed });
  return {
    spawn: (at) => all.raw.addAgent(at, settings),
    remove: (id) => all.raw.removeAgent(id),
    free: () => all.destroy(),
  };
}

function floorOf(navMesh) {
  const [positions, indices] = getNavMeshPositionsAndIndices(navMesh);
  return indices.flatMap((index) => positions.slice(3 * index, 3 * index + 3));
}

/** On the raw query, with buffers made once: the wrapper's `computePath` spends much of its time allocating. */
function router(navMesh, { radius, height }) {
  const { raw: query, defaultFilter } = new NavMeshQuery(navMesh, { maxNodes: MOST_NODES });
  const [filter, halfExtents] = [defaultFilter.raw, [radius, height / 2, radius]];
  const [found, nearest, isOver] = [new Raw.UnsignedIntRef(), new Raw.Vec3(), new Raw.BoolRef()];
  const [polygons, count] = [new UnsignedIntArray().raw, new Raw.IntRef()];
  const [corners, flags, entered] = [new FloatArray(), new UnsignedCharArray(), new UnsignedIntArray()];
  [corners, flags, entered].forEach((buffer) => buffer.resize(3 * MOST_POLYGONS));
  const first = corners.raw.getDataPointer() / Float32Array.BYTES_PER_ELEMENT;
  const locate = (at) => {
    query.findNearestPoly(at, halfExtents, filter, found, nearest, isOver);
    return found.value;
  };
  return (from, to) => {
    const status = query.findPath(locate(from), locate(to), from, to, filter, polygons, MOST_POLYGONS);
    // Detour calls a partial path a success.
    if (status & (Detour.DT_FAILURE | Detour.DT_PARTIAL_RESULT | Detour.DT_BUFFER_TOO_SMALL)) return undefined;
    query.findStraightPath(from, to, polygons, corners.raw, flags.raw, entered.raw, count, MOST_POLYGONS, 0);
    const [heap, path] = [Raw.Module.HEAPF32, []];
    for (let at = first, end = first + 3 * count.value; at < end; at += 3)
      path.push([heap[at], heap[at + 1], heap[at + 2]]);
    return path;
  };
}

/**
 * With the library's defaults, which are for a radius of 0.5 m at 6 m/s, scaled to the body.
 * `redirect` sends those that have arrived on to a goal that they can reach, as ours do themselves.
 */
function crowd(navMesh, { radius, height, runSpeed }, starts, goals, quality = {}) {
  const all = new Crowd(navMesh, { maxAgents: starts.length, maxAgentRadius: radius });
  all.navMeshQuery.defaultQueryHalfExtents = point([2 * radius, height / 2, 2 * radius]);
  const [lengths, route] = [radius / 0.5, router(navMesh, { radius, height })];
  const times = (lengths * 6) / runSpeed;
  const avoidance = Object.assign(all.raw.getObstacleAvoidanceParams(0), quality);
  avoidance.horizTime *= times;
  all.raw.setObstacleAvoidanceParams(0, avoidance);
  const settings = {
    radius,
    height,
    maxSpeed: runSpeed,
    maxAcceleration: (20 * lengths) / times ** 2,
    collisionQueryRange: 2.5 * lengths,
  };
  const agents = starts.map((start) => all.addAgent(point(start), settings));
  const positions = () => agents.map((agent) => agent.position()).map(({ x, y, z }) => [x, y, z]);
  const targets = [...starts];
  let sent = 0;
  return {
    tick: () => all.update(1 / 60),
    positions,
    redirect() {
      for (const [index, at] of positions().entries()) {
        if (planDistance(at, targets[index]) > 2 * radius) continue;
        const goal = Array.from({ length: GOALS_TRIED }, () => goals[sent++ % goals.length]).find((to) =>
          route(at, to),
        );
        targets[index] = goal ?? at;
        agents[index].requestMoveTarget(point(targets[index]));
      }
    },
    free: () => all.destroy(),
  };
}
