// How an audit looks: what it asks, and the finding that is being looked at. Numbers on the stage are left to its pins.
import type { Shape } from "./markers.js";
import type { Colour } from "./palette.js";
import type { Style } from "./style.js";

const target = (legend: string | undefined, colour: Colour, shape: Shape, size: number): Style => ({
  legend,
  colour,
  fill: 0.22,
  marker: { shape, size },
});

export const AUDIT_STYLES: Record<string, Style> = {
  "audit.bounds": { legend: "Bounds", colour: "violet", line: { width: 1.2, opacity: 0.5, dash: [8, 5] } },
  "finding.floor": { colour: "red", fill: 0.4 },
  "finding.way": { legend: "Way", colour: "ink", line: { width: 2, opacity: 0.8, dash: [2, 4] } },
  "finding.jump": { legend: "Key jump", isOnTop: true, colour: "pink", line: { width: 4 } },
  "audit.spawn": { legend: "Spawn", isOnTop: true, colour: "green", marker: { shape: "target", size: 9 } },
  "audit.target.pending": target(undefined, "orange", "diamond", 6),
  "audit.target.reachable": target("Target", "green", "star", 7),
  "audit.target.unreachable": target("No way", "red", "cross", 6),
};
