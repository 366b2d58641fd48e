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
