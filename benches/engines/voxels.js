/** Our cell, and the body in such cells. The rest are recast-navigation's defaults, with walls of up to 30 radii. */
export function voxelsFor({ radius, height, stepHeight }) {
  const cell = radius / 4;
  const [tall, climb] = [height, stepHeight].map((metres) => Math.round(metres / cell));
  return { cell, radius: 4, height: tall, climb, longestEdge: 120, leastRegion: 8, mergedRegion: 20, detail: 6 };
}

/** Each vertex once, as a mesh file has them. */
export function indexed(triangles) {
  const [numbers, positions] = [new Map(), []];
  const indices = Uint32Array.from({ length: triangles.length / 3 }, (_, corner) => {
    const vertex = triangles.subarray(3 * corner, 3 * corner + 3);
    const key = vertex.join();
    if (!numbers.has(key)) numbers.set(key, positions.push(...vertex) / 3 - 1);
    return numbers.get(key);
  });
  return { positions: Float32Array.from(positions), indices };
}
