// How a representation, its search and its funnel look.
import type { Drawing } from "../engine/types.js";
import { LINE, POINT } from "./buffers.js";
import type { Style } from "./style.js";

/** Markers are painted on every frame, so a map with more nodes than this shows only its cells and edges. */
const MOST_MARKED = 2000;
/** A cell shows where its node is, so only a few large ones need a dot. */
const MOST_CENTRES = 250;
/** Markers lie over lines, so this many closed nodes at full size would hide the path. */
const MANY_CLOSED = 250;
/** This many cells or branches are drawn faintly, and beyond the most cells, their lines would run together. */
const [MANY, MOST_CELLS] = [1000, 30_000];

/** Every search has these sooner or later, and a navmesh's has a funnel, so the legend holds still. */
const listedWith = "path.start";
const ofFunnel = (legend: string, look: Style): Style => ({ legend, listedWith: "map.wall", ...look });

export const MAP_STYLES: Record<string, Style> = {
  "map.elsewhere": { legend: "Other storey", colour: "muted", fill: 0.2, hatch: [1], line: { width: 1, opacity: 0.4 } },
  "map.floor": { legend: "Floor", colour: "sheet", fill: 0.92 },
  "map.blocked": { legend: "Blocked square", colour: "muted", fill: 0.25 },
  "map.cell": { legend: "Cells", colour: "muted", line: { width: 0.8, opacity: 0.42 } },
  "map.cell.fine": { legend: "Cells", colour: "muted", line: { width: 0.5, opacity: 0.22 } },
  "map.wall": { legend: "Floor", colour: "muted", line: { width: 1.2 } },
  "map.edge.fine": { legend: "Edges", colour: "blue", line: { width: 0.7, opacity: 0.09 } },
  "map.edge": { legend: "Edges", colour: "blue", line: { width: 0.9, opacity: 0.24 } },
  "map.narrowed": { legend: "Narrowed portal", colour: "green", line: { width: 2.2, opacity: 0.8 } },
  "map.node": { legend: "Nodes", colour: "muted", marker: { shape: "disc", size: 2.8, isOneOfMany: true } },
};

export const SEARCH_STYLES: Record<string, Style> = {
  "query.closed": {
    legend: "Closed",
    listedWith,
    colour: "sky",
    fill: 0.36,
    marker: { shape: "disc", size: 5.5, isOneOfMany: true },
  },
  "query.closed.fine": { legend: "Closed", colour: "sky", marker: { shape: "disc", size: 2, isOneOfMany: true } },
  "query.open": {
    legend: "Open",
    listedWith,
    colour: "orange",
    fill: 0.55,
    marker: { shape: "diamond", size: 6, isOneOfMany: true },
  },
  "query.tree": { legend: "Came from", listedWith, colour: "blue", line: { width: 1.4, opacity: 0.6 } },
  "query.tree.fine": { legend: "Came from", colour: "blue", line: { width: 0.7, opacity: 0.35 } },
  "query.cone": {
    legend: "Current",
    colour: "pink",
    fill: 0.45,
    line: { width: 2 },
    marker: { shape: "ring", size: 6 },
  },
  "query.current": {
    legend: "Current",
    listedWith,
    colour: "pink",
    line: { width: 3.6 },
    marker: { shape: "target", size: 9 },
  },
  "funnel.portal": ofFunnel("Portals", { colour: "blue", line: { width: 1.8, opacity: 0.8 } }),
  "path.raw": ofFunnel("Before the funnel", { colour: "ink", line: { width: 2.2, opacity: 0.8, dash: [1, 5] } }),
  funnel: ofFunnel("Funnel", { isOnTop: true, colour: "orange", fill: 0.4, marker: { shape: "ring", size: 6 } }),
  "funnel.current": ofFunnel("Portals", { colour: "blue", line: { width: 4.5 } }),
  // The engine names the sides in (x, z), which is the mirror image of the floor as the walker sees it.
  "funnel.right": ofFunnel("Left side", { colour: "green", line: { width: 3.6 } }),
  "funnel.left": ofFunnel("Right side", { colour: "pink", line: { width: 3.6, dash: [6, 6] } }),
  "path.final": { legend: "Path", listedWith, colour: "red", line: { width: 4.2 } },
  "path.start": { legend: "Start", isOnTop: true, colour: "green", marker: { shape: "disc", size: 13.5 } },
  "path.goal": {
    legend: "Goal",
    isOnTop: true,
    isOverAgents: true,
    colour: "ink",
    marker: { shape: "star", size: 11 },
  },
};

/** The search's sets stand aside while the funnel is drawn, and a tree that would bury them is fainter. */
export function legibleSearch(drawing: Drawing): Drawing {
  if (drawing.funnel) return Object.fromEntries(Object.entries(drawing).filter(([tag]) => !tag.startsWith("query.")));
  const { "query.tree": tree, "query.closed": closed, ...rest } = drawing;
  const [branches, discs] = [(tree?.lines.length ?? 0) / LINE, (closed?.points.length ?? 0) / POINT];
  return {
    ...rest,
    ...(closed && { [discs < MANY_CLOSED ? "query.closed" : "query.closed.fine"]: closed }),
    ...(tree && { [branches < MANY ? "query.tree" : "query.tree.fine"]: tree }),
  };
}

/** Puts a navmesh on the same plain floor as the other maps, and thins out what would bury a map's cells. */
export function asMap(drawing: Drawing): Drawing {
  const { navmesh, "navmesh.portal": portals, "navmesh.wall": walls, ...others } = drawing;
  const { "map.node": nodes, "map.edge": edges, "map.cell": cells, ...rest } = others;
  const count = (nodes?.points.length ?? 0) / POINT;
  return {
    ...rest,
    ...(navmesh && { "map.floor": navmesh }),
    ...(portals && { "map.cell": portals }),
    ...(walls && { "map.wall": walls }),
    ...(cells && count <= MOST_CELLS && { [count < MANY ? "map.cell" : "map.cell.fine"]: cells }),
    ...(edges && !cells && { [count < MANY ? "map.edge" : "map.edge.fine"]: edges }),
    ...(edges && cells && count < MANY && { "map.edge.fine": edges }),
    ...(nodes && count <= (cells ? MOST_CENTRES : MOST_MARKED) && { "map.node": nodes }),
  };
}
