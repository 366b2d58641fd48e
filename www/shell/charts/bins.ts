// Sorts several lists of values into the same bins.
import { clamp } from "../../stage/picture.js";
import { roundStep } from "../../stage/world.js";

interface Bins {
  width: number;
  middles: number[];
  /** By list, and then by bin. */
  counts: number[][];
}

/** Whole numbers stand in the middle of their bins. Otherwise the greatest value ends a bin, and starts none. */
export function binned(lists: (number | null)[][], isWhole = false): Bins {
  const sorted = Float64Array.from(lists.flat().filter((value) => value !== null)).sort();
  const [low, high] = [sorted[0] ?? 0, sorted.at(-1) ?? 1];
  const wanted = clamp(5 * Math.sqrt(sorted.length / lists.length), 24, 90);
  // Values that differ only by rounding are one value.
  const spread = high - low > 1e-9 * high ? high - low : high || 1;
  const width = Math.max(roundStep(spread / wanted), isWhole ? 1 : 0);
  const binOf = (value: number): number => Math.floor(value / width + 1e-9);
  const last = isWhole ? binOf(high) : Math.max(Math.ceil(high / width - 1e-9) - 1, 0);
  const first = Math.min(binOf(low), last);
  const middles = Array.from({ length: last - first + 1 }, (_, bin) => (first + bin + 0.5) * width - +isWhole / 2);
  const counts = lists.map((values) => {
    const tally = middles.map(() => 0);
    for (const value of values.filter((value) => value !== null)) {
      const bin = Math.min(binOf(value), last) - first;
      tally[bin] = (tally[bin] ?? 0) + 1;
    }
    return tally;
  });
  return { width, middles, counts };
}
