// Exports as other programs' pathfinders load them, by the manual's own code.
import * as navcat from "navcat";
import { crowd as navcatCrowd } from "navcat/blocks";
import { Crowd, importNavMesh, init, NavMeshQuery } from "recast-navigation";
import { exportAs } from "wayleap";
import { pickerOf } from "../scripts/dice.js";
import { flood, middleOf, waysOf } from "./controllers/floor.js";
import { example } from "./manual.js";

await init();

const AsyncFunction = (async () => {}).constructor;
/** Seconds, and metres. */
const [FRAME, ARRIVED] = [1 / 30, 0.3];
const NEAR = [0.3, 0.5, 0.3];
const LONGEST_PATH = 2048;

const run = (place, given, result) =>
  new AsyncFunction(...Object.keys(given), `${example(place, "js")} return ${result};`)(...Object.values(given));

const xyz = ([x, y, z]) => ({ x, y, z });
export const apart = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));

export const textAs = async (...given) => String(Buffer.from((await exportAs(...given)).bytes));
export const jsonAs = async (...given) => JSON.parse(await textAs(...given));

const agentOf = ({ radius, height, runSpeed }) => ({
  radius,
  height,
  maxSpeed: runSpeed,
  maxAcceleration: 200,
  collisionQueryRange: 4 * radius,
  pathOptimizationRange: 30 * radius,
  separationWeight: 0,
  // All five. With avoidance and no optimising of its path, an agent may stall beside a wall on stairs.
  updateFlags: 31,
});

function arrives(to, seconds, step) {
  for (let time = 0; time < seconds; time += FRAME) if (apart(step(), to) < ARRIVED) return true;
  return false;
}

/** `route` gives the links on the way, or nothing unless it gets there. `walks` sends an agent of a crowd. */
export async function inDetour(simulation) {
  const disk = new Map();
  const writeFileSync = (name, bytes) => disk.set(name, Buffer.from(bytes));
  await run("engines#formats", { simulation, exportAs, writeFileSync });
  const given = { readFileSync: (name) => disk.get(name), importNavMesh, NavMeshQuery };
  const loaded = await run("engines#detour", given, "{ navMesh, query, linkAt, open, refs, areas, links }");
  const [{ navMesh, query, linkAt, refs, areas }, { body }] = [loaded, JSON.parse(disk.get("arena.json"))];
  const connections = new Set(refs);
  const polygonAt = (point) => query.findNearestPoly(xyz(point), { halfExtents: xyz(NEAR) }).nearestRef;

  function route(from, to) {
    const [start, end] = [from, to].map(polygonAt);
    const { polys } = query.findPath(start, end, xyz(from), xyz(to), { maxPathPolys: LONGEST_PATH });
    const path = [...polys.getHeapView()];
    polys.destroy();
    return end && path.at(-1) === end ? path.filter((ref) => connections.has(ref)).map(linkAt) : undefined;
  }

  function walks(from, to, seconds) {
    const crowd = new Crowd(navMesh, { maxAgents: 1, maxAgentRadius: body.radius });
    areas.forEach(({ cost }, area) => crowd.getFilter(0).setAreaCost(area, cost));
    const agent = crowd.addAgent(xyz(from), agentOf(body));
    agent.requestMoveTarget(xyz(to));
    const hasArrived = arrives(to, seconds, () => (crowd.update(FRAME), Object.values(agent.position())));
    crowd.destroy();
    return hasArrived;
  }

  /** The polygons that Detour joined to its start and to its end. */
  function joined(ref) {
    const [tile, ends] = [navMesh.getTile(0), []];
    const base = navMesh.getPolyRefBase(tile);
    for (let slot = tile.polys(ref - base).firstLink() | 0; slot !== -1; slot = tile.links(slot).next() | 0)
      ends[tile.links(slot).edge()] = tile.links(slot).ref() - base;
    return ends;
  }

  return { ...loaded, route, walks, joins: () => refs.map((ref) => [linkAt(ref).index, ...joined(ref)]) };
}

/** The same, in navcat. */
export async function inNavcat(simulation) {
  const text = await textAs(simulation, "navcat");
  const { addOffMeshConnection, addTile, buildTile, createNavMesh, DEFAULT_QUERY_FILTER: filter } = navcat;
  const given = { readFileSync: () => text, addOffMeshConnection, addTile, buildTile, createNavMesh };
  const [navMesh, { links, body }] = [await run("engines#navcat", given, "navMesh"), JSON.parse(text)];
  const nodeOf = (ref) => navcat.getNodeByRef(navMesh, ref);

  function route(from, to) {
    const { flags, nodePath } = navcat.findPath(navMesh, from, to, NEAR, filter);
    if (!(flags & navcat.FindPathResultFlags.COMPLETE_PATH)) return undefined;
    const crossed = nodePath.path.map(nodeOf).filter(({ type }) => type === navcat.NodeType.OFFMESH);
    const ids = crossed.map((node) => navMesh.offMeshConnections[node.offMeshConnectionId].userId);
    return ids.map((id) => links.find(({ index }) => index === id));
  }

  function walks(from, to, seconds) {
    const crowd = navcatCrowd.create(body.radius);
    const settings = { ...agentOf(body), queryFilter: filter, autoTraverseOffMeshConnections: true };
    const id = navcatCrowd.addAgent(crowd, navMesh, [...from], settings);
    const target = navcat.findNearestPoly(navcat.createFindNearestPolyResult(), navMesh, to, NEAR, filter);
    navcatCrowd.requestMoveTarget(crowd, id, target.nodeRef, target.position);
    return arrives(to, seconds, () => (navcatCrowd.update(crowd, navMesh, FRAME), crowd.agents[id].position));
  }

  const joins = () =>
    Object.entries(navMesh.offMeshConnectionAttachments).map(([id, { startPolyNode, endPolyNode }]) => [
      navMesh.offMeshConnections[id].userId,
      nodeOf(startPolyNode).polyIndex,
      nodeOf(endPolyNode).polyIndex,
    ]);

  return { links, route, walks, joins };
}

/** Seeded pairs of polygons' middles. By shared sides and open links, the first of each leads to the second. */
export function journeys(mesh, links, count) {
  const open = links.filter(({ gate }) => !gate);
  const { anyhow } = waysOf({ mesh, links: open });
  const pick = pickerOf();
  return Array.from({ length: open.length > 0 ? count : 0 }, () => {
    const start = pick(open).fromPolygon;
    return [start, pick([...flood([start], anyhow)])].map((polygon) => middleOf(mesh, polygon));
  });
}
