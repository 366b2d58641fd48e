// Navmeshes that Recast makes and recast-navigation saves, and a level of boxes to plant faults in.
import { exportNavMesh, getNavMeshPositionsAndIndices, init } from "recast-navigation";
import { generateSoloNavMesh, generateTiledNavMesh } from "recast-navigation/generators";

await init();

export const slab = (x0, z0, x1, z1, top = 0, bottom = -1) => ({ min: [x0, bottom, z0], max: [x1, top, z1] });

/** The default body clears 4.8 m on the flat and rises 1.6 m. So it gets from the yard to `east` and `south`, but not to `far`. */
export const PARTS = {
  yard: slab(0, 0, 14, 12),
  wall: slab(5.9, 0, 6.1, 6, 4, 0),
  east: slab(17, 0, 25, 12),
  far: slab(33, 0, 41, 12),
  south: slab(2, 15, 8, 21),
};

export const scenarioOf = (parts) => ({
  version: 1,
  level: { boxes: Object.values(parts) },
  reach: { start: [2, 0, 2] },
});

const point = ([x, y, z]) => ({ x, y, z });

export const connection = (from, to, bidirectional = true) => ({
  startPosition: point(from),
  endPosition: point(to),
  radius: 0.5,
  bidirectional,
});

export const LINKS = {
  east: connection([13.4, 0, 6], [17.6, 0, 6]),
  south: connection([5, 0, 11.4], [5, 0, 15.6]),
  tooLong: connection([24.4, 0, 6], [33.6, 0, 6], false),
  throughWall: connection([4.5, 0, 2], [7.5, 0, 2], false),
};

/** The top and the sides of each, nine numbers to a triangle. */
export const facesOf = (parts) =>
  Object.values(parts).flatMap(({ min: [x0, y0, z0], max: [x1, y1, z1] }) => {
    const ring = [[x0, z0], [x0, z1], [x1, z1], [x1, z0]]; // prettier-ignore
    const sides = ring.map(([x, z], at) => {
      const [u, v] = ring[(at + 1) % 4];
      return [[x, y0, z], [u, y0, v], [u, y1, v], [x, y1, z]]; // prettier-ignore
    });
    return [ring.map(([x, z]) => [x, y1, z]), ...sides].flatMap(([a, b, c, d]) => [a, b, c, a, c, d].flat());
  });

/** As Detour's bytes, and as triangles. The cells are those that Recast's documentation recommends. */
export function recast(faces, { body = {}, links = [], tileSize, cells = 2 } = {}) {
  const { radius = 0.4, height = 1.8, stepHeight = 0.4, maxSlope = 45 } = body;
  const [cs, ch] = [radius / cells, radius / cells / 2];
  const config = {
    ...{ cs, ch, walkableRadius: cells, walkableSlopeAngle: maxSlope, maxEdgeLen: 16 * cells },
    ...{ walkableHeight: Math.ceil(height / ch), walkableClimb: Math.round(stepHeight / ch) },
    ...(links.length > 0 && { offMeshConnections: links }),
    ...(tileSize && { tileSize }),
  };
  const indices = Array.from({ length: faces.length / 3 }, (_, index) => index);
  const { success, error, navMesh } = (tileSize ? generateTiledNavMesh : generateSoloNavMesh)(faces, indices, config);
  if (!success) throw new Error(error);
  const [bytes, [positions, corners]] = [exportNavMesh(navMesh).slice(), getNavMeshPositionsAndIndices(navMesh)];
  navMesh.destroy();
  return { bytes, triangles: corners.flatMap((index) => positions.slice(3 * index, 3 * index + 3)) };
}

/** `place` gives the file's coordinates of a point. */
export function objOf(triangles, place = (at) => at) {
  const lines = Array.from({ length: triangles.length / 3 }, (_, corner) => {
    const vertex = `v ${place([...triangles.slice(3 * corner, 3 * corner + 3)]).join(" ")}\n`;
    return corner % 3 === 2 ? `${vertex}f -3 -2 -1\n` : vertex;
  });
  return lines.join("");
}
