// Park and Miller's generator, for tests and benchmarks that must draw the same numbers on every run.
const MODULUS = 2147483647;

/** Whole numbers from 1, below the modulus. */
const rollsFrom = (/** @type {number} */ state) => () => (state = (state * 48271) % MODULUS);

/** Gives numbers between 0 and 1. */
export function diceOf(seed = 1) {
  const roll = rollsFrom(seed);
  return () => roll() / MODULUS;
}

/** Gives an item of a list. */
export function pickerOf(seed = 1) {
  const roll = rollsFrom(seed);
  return (/** @type {unknown[]} */ list) => list[roll() % list.length];
}
