// Triggers and water, as convex shapes. A game would use its engine's sensors.
import { Box3, Triangle, Vector3 } from "three";
import { ConvexHull } from "three/addons/math/ConvexHull.js";

function cornersOf({ min, max, yaw = 0, points }) {
  if (points) return points.map((point) => new Vector3(...point));
  const centre = new Vector3(...min).lerp(new Vector3(...max), 0.5);
  const corner = (bits) => new Vector3(...[0, 1, 2].map((axis) => ((bits >> axis) & 1 ? max : min)[axis]));
  const turned = (at) => at.sub(centre).applyAxisAngle(new Vector3(0, 1, 0), (yaw * Math.PI) / 180);
  return Array.from({ length: 8 }, (_, bits) => turned(corner(bits)).add(centre));
}

export function volume(settings) {
  const corners = cornersOf(settings);
  const [hull, box] = [new ConvexHull().setFromPoints(corners), new Box3().setFromPoints(corners)];
  const faces = hull.faces.map((face) => new Triangle(...[0, 1, 2].map((side) => face.getEdge(side).head().point)));
  const distance = (at) =>
    hull.containsPoint(at)
      ? 0
      : Math.min(...faces.map((face) => face.closestPointToPoint(at, new Vector3()).distanceTo(at)));
  return {
    ...settings,
    holds: (point) => hull.containsPoint(new Vector3(...point)),
    /** Whether an upright capsule does. Its distance has one least value along its axis, which is closed in on. */
    touches([x, y, z], radius, height) {
      // A trigger may be flush with a wall, which a controller keeps a hair away from.
      const reach = 1.01 * radius;
      let [low, high] = [y + radius, y + height - radius];
      if (box.distanceToPoint(new Vector3(x, Math.min(Math.max(box.min.y, low), high), z)) > reach) return false;
      while (high - low > radius / 50) {
        const [a, b] = [low + (high - low) / 3, high - (high - low) / 3];
        [low, high] = distance(new Vector3(x, a, z)) < distance(new Vector3(x, b, z)) ? [low, b] : [a, high];
      }
      return distance(new Vector3(x, (low + high) / 2, z)) <= reach;
    },
  };
}
