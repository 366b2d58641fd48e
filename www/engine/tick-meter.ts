// Times the ticks of the crowds on show, as they are simulated.
import { perTick, TICK_STAGES } from "./crowds.js";
import type { Simulation } from "./simulation.js";
import type { TickTimes } from "./types.js";

/** A browser's clock is coarser than a stage, so a reading is a sum: of this many ticks, or milliseconds of work. */
const [TICKS, WORK] = [60, 400];

interface Meter {
  /** By pane. */
  sums: TickTimes[];
  reading?: TickTimes[];
}

const meters = new WeakMap<Simulation, Meter>();

export function startMeter(simulation: Simulation): void {
  simulation.timeTicks();
  meters.set(simulation, { sums: [] });
}

export const isMetered = (simulation: Simulation): boolean => meters.has(simulation);

function added(times: TickTimes, earlier?: TickTimes): TickTimes {
  const sum = { ...times, ticks: times.ticks + (earlier?.ticks ?? 0) };
  for (const { stage } of TICK_STAGES) sum[stage] += earlier?.[stage] ?? 0;
  return sum;
}

/** By pane, the last whole reading. Until there is one, it is of the ticks so far. */
export function readMeter(simulation: Simulation): TickTimes[] {
  const meter = meters.get(simulation);
  if (!meter) return [];
  const sums = Array.from({ length: simulation.paneCount }, (_, pane) =>
    added(simulation.takeTickTimes(pane), meter.sums[pane]),
  );
  const isWhole = sums.some((times) => times.ticks >= TICKS || perTick(times) * times.ticks >= WORK);
  Object.assign(meter, isWhole ? { sums: [], reading: sums } : { sums });
  return meter.reading ?? sums;
}
