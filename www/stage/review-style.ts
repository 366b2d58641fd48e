// How an engine's navmesh looks beside the level, with what is wrong with it.
import type { Style } from "./style.js";

const broken = { legend: "Broken link", colour: "red", isOnTop: true, isOneOfSet: true } as const;

export const REVIEW_STYLES: Record<string, Style> = {
  "review.floor": { legend: "Its floor", colour: "sky", fill: 0.42 },
  "review.cut-off": { legend: "Cut off", colour: "muted", fill: 0.45 },
  "review.wall": { legend: "Its floor", colour: "blue", line: { width: 1.2, opacity: 0.65 } },
  "review.missing": { legend: "Missing floor", colour: "orange", fill: 0.8, isOnTop: true },
  "review.false": { legend: "False floor", colour: "pink", fill: 0.85, isOnTop: true },
  "review.link": {
    legend: "Its links",
    colour: "blue",
    isAloft: true,
    line: { width: 1.4, opacity: 0.7, arrows: true },
  },
  "review.wanted": {
    legend: "Missing link",
    colour: "green",
    isOnTop: true,
    line: { width: 3.2 },
    marker: { shape: "disc", size: 5 },
  },
  "review.broken": { ...broken, line: { width: 2.6, dash: [4, 4] }, marker: { shape: "cross", size: 6 } },
  "review.try": { ...broken, line: { width: 3.2 } },
  "review.impact": { ...broken, legend: "Impact", marker: { shape: "burst", size: 8 } },
};
