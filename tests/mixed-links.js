/** A gap that only a tight jump crosses, and two slabs overhead that nothing leads to. */
export const MIXED = {
  version: 1,
  level: {
    boxes: [
      ...[0, 8, 19].map((x) => ({ min: [x, -1, 0], max: [x + 6, 0, 4] })),
      ...[0, 8].map((x) => ({ min: [x, 19, 10], max: [x + 6, 20, 14] })),
    ],
  },
  course: { start: [2, 0, 2], checkpoints: [{ at: [22, 0, 2] }] },
};
