// Crowds as text for a terminal.
import { overlapText, perTick, speedText, TICK_STAGES } from "../engine/crowds.js";
import type { CrowdReport, TickTimes } from "../engine/types.js";
import { duration, several, whole } from "../engine/units.js";
import type { PaneReport } from "../library.js";
import { table } from "./text.js";

export function crowdLines(crowd: CrowdReport): string[] {
  const { count, arrivals, plans, noRoute, jumps, tracesCast, falls, stuck, overlapping, queueing, heldUp } = crowd;
  const rows = [
    ["routes sought", whole(plans) + (noRoute > 0 ? `, of which ${whole(noRoute)} did not exist` : "")],
    ["jumps", whole(jumps)],
    ["traces cast", whole(tracesCast)],
    ...(falls > 0 ? [["falls out of the level", whole(falls)]] : []),
    ...(stuck > 0 ? [["stuck for a minute", whole(stuck)]] : []),
    ["at the end", `${speedText(crowd)} on average, ${whole(queueing)} queueing, ${whole(heldUp)} held up`],
    ["", `${whole(overlapping)} (${overlapText(crowd)}) overlapping by more than half a radius`],
  ];

  return [`Crowd: ${several(count, "agent")} reached ${several(arrivals, "goal")}`, ...table(rows)];
}

/** A row for each pane that has a crowd. */
export function tickLines(panes: PaneReport[], times: TickTimes[]): string[] {
  const rows = times.flatMap((own, pane) => {
    const parts = TICK_STAGES.map(({ stage }) => perTick(own, [stage]));
    return panes[pane]?.crowd ? [[panes[pane].name ?? "", ...[perTick(own), ...parts].map(duration)]] : [];
  });
  const headings = ["", "mean tick", ...TICK_STAGES.map(({ heading }) => heading)];
  return rows.length > 0 ? ["", ...table([headings, ...rows])] : [];
}
