// How anchors, ropes, voxels and a 3D navmesh look.
import { RUNNER_COLOURS, type Colour } from "./palette.js";
import type { Style } from "./style.js";

export const [VOXELS, CELLS, PORTALS] = ["Voxels", "Air cells", "Air portals"];

export const VOXEL_STYLES: Record<string, Style> = {
  "voxel.blocked": { legend: VOXELS, colour: "sky", fill: 0.55 },
  "voxel.edge": { legend: VOXELS, colour: "muted", line: { width: 0.7, opacity: 0.55 } },
  "cell.apart": { legend: CELLS, isOneOfSet: true, colour: "muted", fill: 0.12 },
  cell: { legend: CELLS, colour: "green", fill: 0.14 },
  "cell.gated": { legend: "Gated by a prop", colour: "violet", fill: 0.4 },
  "cell.edge": { legend: CELLS, colour: "green", line: { width: 1.4, opacity: 0.9 } },
  "cell.portal": { legend: PORTALS, colour: "sky", line: { width: 1.4, opacity: 0.9 } },
};

export const ropeTag = (colour: Colour): string => `rope.ghost.${colour}`;

export const HOOK_STYLES: Record<string, Style> = {
  "anchor.plumb": { legend: "Anchor", colour: "violet", isUpright: true, line: { width: 1, opacity: 0.4 } },
  ...Object.fromEntries(
    RUNNER_COLOURS.map((colour): [string, Style] => [
      ropeTag(colour),
      { legend: "Rope", isOneOfSet: true, colour, line: { width: 1.6, opacity: 0.8 } },
    ]),
  ),
  rope: { legend: "Rope", listedWith: "anchor", colour: "ink", line: { width: 2 } },
  anchor: { legend: "Anchor", colour: "violet", marker: { shape: "grip", size: 7.5 }, showsHeight: true },
  "anchor.ready": { isOnTop: true, colour: "ink", marker: { shape: "sights", size: 14 } },
};
