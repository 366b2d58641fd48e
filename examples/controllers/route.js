// Runs a route that Detour plans on an exported navmesh: straight from corner to corner, and by the follower over links.
import { importNavMesh, init, NavMeshQuery, Detour } from "recast-navigation";
import { followLink, walkTo } from "wayleap/follower";

await init();

const [MOST_NODES, MOST_POLYGONS] = [65535, 4096];
/** The flag of floor on which a body must crouch. */
const CROUCH = 2;
/** Those of the moves that character.js lacks: climbs, mantles, swings, air jumps and bounces. */
const LACKING = 128 | 512 | 1024 | 2048 | 4096;
const xyz = ([x, y, z]) => ({ x, y, z });

/** Gives the steps of a route, each a point to walk to or a link to cross. Gives nothing unless it gets all the way. */
export function plannerFor(bytes, { areas, links, body }) {
  const { navMesh } = importNavMesh(bytes);
  const query = new NavMeshQuery(navMesh, { maxNodes: MOST_NODES });
  areas.forEach(({ cost }, area) => query.defaultFilter.setAreaCost(area, cost));
  query.defaultFilter.excludeFlags = LACKING;
  const byIndex = new Map(links.map((link) => [link.index, link]));
  const halfExtents = xyz([body.radius, body.height / 2, body.radius]);
  return (from, to) => {
    const [start, end] = [from, to].map((at) => query.findNearestPoly(xyz(at), { halfExtents }).nearestRef);
    const { polys } = query.findPath(start, end, xyz(from), xyz(to), { maxPathPolys: MOST_POLYGONS });
    const isWhole = polys.size > 0 && polys.get(polys.size - 1) === end;
    const found = query.findStraightPath(xyz(from), xyz(to), polys, {
      maxStraightPathPoints: MOST_POLYGONS,
      straightPathOptions: Detour.DT_STRAIGHTPATH_AREA_CROSSINGS,
    });
    const { straightPath: corners, straightPathFlags: flags, straightPathRefs: refs } = found;
    const steps = Array.from({ length: found.straightPathCount }, (_, at) => {
      const isLink = flags.get(at) & Detour.DT_STRAIGHTPATH_OFFMESH_CONNECTION;
      const link = isLink ? byIndex.get(navMesh.getOffMeshConnectionByRef(refs.get(at)).userId()) : undefined;
      const isLow = at > 0 && navMesh.getPolyFlags(refs.get(at - 1)).flags === CROUCH;
      return { link, isLow, point: [0, 1, 2].map((axis) => corners.get(3 * at + axis)) };
    });
    [polys, corners, flags, refs].forEach((buffer) => buffer.destroy());
    return isWhole ? steps.slice(1) : undefined;
  };
}

/** Takes a character along one step of a route, a frame at a time. Returns whether it arrived. */
export function runStep(character, { link, point, isLow }, seconds) {
  const follower = link ? followLink(link, character.body) : walkTo(point, character.body);
  for (;;) {
    const input = follower.step(character, seconds);
    if (input.status === "arrived" || input.status === "missed") return input.status === "arrived";
    if (isLow && input.status === "approaching") input.buttons.push("crouch");
    character.step(input, seconds);
  }
}
