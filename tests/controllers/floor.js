// Holds an export's links against all that Wayleap's own routes may take.
import { Triangle, Vector3 } from "three";

export const middleOf = ({ polygons, vertices }, polygon) =>
  [0, 1, 2].map((axis) => polygons[polygon].reduce((sum, at, _, all) => sum + vertices[at][axis] / all.length, 0));

export const trianglesOf = ({ polygons, vertices }, polygon) => {
  const [first, ...rest] = polygons[polygon].map((corner) => new Vector3(...vertices[corner]));
  return rest.slice(1).map((last, before) => new Triangle(first, rest[before], last));
};

/** By polygon, or by prop: those that it leads to, over a side or by a link. */
export function waysOf({ mesh, links }) {
  const sidesOf = (corners) => corners.map((from, at) => [from, corners[(at + 1) % corners.length]]);
  const owners = new Map(mesh.polygons.flatMap((own, index) => sidesOf(own).map((side) => [`${side}`, index])));
  const beyond = (corners) => sidesOf(corners).flatMap((side) => owners.get(`${side.toReversed()}`) ?? []);
  const [sides, linked] = [mesh.polygons.map(beyond), new Map()];
  for (const { fromPolygon, toPolygon, timed } of links) {
    const from = fromPolygon ?? `prop ${timed.fromProp}`;
    linked.set(from, [...(linked.get(from) ?? []), toPolygon ?? `prop ${timed.toProp}`]);
  }
  return { onFoot: (at) => sides[at] ?? [], anyhow: (at) => [...(sides[at] ?? []), ...(linked.get(at) ?? [])] };
}

export function flood(seeds, onward) {
  const reached = new Set(seeds);
  for (const at of reached) onward(at).forEach((next) => reached.add(next));
  return reached;
}

/** Square metres: what the exported links lead to from some starts, and what only Wayleap's own routes get to with the usual margin. */
export function floorInReach(simulation, level, starts) {
  const [{ mesh }, { onFoot, anyhow }] = [level, waysOf(level)];
  const [all, floors] = [[...mesh.polygons.keys()], starts.map((start) => simulation.nearestFloor(start))];
  const faces = all.map((polygon) => trianglesOf(mesh, polygon));
  function polygonAt(point) {
    const at = new Vector3(...point);
    const gaps = faces.map((own) =>
      Math.min(...own.map((face) => face.closestPointToPoint(at, new Vector3()).distanceTo(at))),
    );
    return gaps.indexOf(gaps.reduce((a, b) => Math.min(a, b)));
  }
  const areaOf = (polygons) =>
    [...polygons].flatMap((at) => faces[at] ?? []).reduce((sum, face) => sum + face.getArea(), 0);
  const [homes, links] = [floors.map(polygonAt), simulation.exportLinks().filter(({ tight }) => !tight)];
  const [seen, byAnyLink] = [flood(homes, anyhow), flood(homes, waysOf({ mesh, links }).anyhow)];
  // A route may take any crossing of a link, and not only the exported one. Among props, it takes too long to fail.
  const keepsMargin = (route) => route?.links.every(({ index }) => !simulation.link(index).tight);
  const isRoutedTo = (to) =>
    level.props.length === 0 && floors.some((floor) => keepsMargin(simulation.route(floor, to)));
  const areas = { exported: areaOf(seen), lost: 0 };
  for (const polygon of all) {
    if (seen.has(polygon)) continue;
    const island = flood([polygon], onFoot);
    island.forEach((at) => seen.add(at));
    if (byAnyLink.has(polygon) || isRoutedTo(middleOf(mesh, polygon))) areas.lost += areaOf(island);
  }
  return areas;
}
