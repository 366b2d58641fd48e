// A walled yard with a pit and a ledge that is too high, for the tests of `wayleap audit`.
const box = (min, max) => ({ min, max });

export const PIT = box([0, -8, 10], [20, -3, 14]);
export const BODIES = [{ name: "Plain" }, { name: "High jump", patch: { body: { jumpSpeed: 12 } } }];

/** The default body jumps 1.6 m high. `pit` is the floor at the far side. */
export const yard = ({ pit = PIT, targets = [], ...rest } = {}) => ({
  version: 1,
  title: "The yard",
  level: {
    boxes: [
      box([0, -8, 0], [20, 0, 10]),
      pit,
      box([-1, -8, -1], [0, 9, 15]),
      box([20, -8, -1], [21, 9, 15]),
      box([0, -8, -1], [20, 9, 0]),
      box([0, -8, 14], [20, 9, 15]),
      box([8, 0, 1], [10, 1.4, 3]),
      box([15, 0, 0], [20, 3.5, 4]),
    ],
  },
  audit: {
    spawns: [[2, 0, 2]],
    targets: [
      { name: "coin", at: [12, 0.5, 7] },
      { name: "crate", at: [9, 4.2, 2], radius: 0.3 },
      { name: "gem", at: [17, 4.5, 2] },
      { name: "ruby", at: [17.2, 4.5, 2] },
      ...targets,
    ],
  },
  ...rest,
});
