// What a pathfinder knows of each polygon and link: flags by which to refuse it, and an area by which to price it.
import type { LinkExport, Move, NavMeshExport, Vector } from "../../engine/types.js";
import { floorAt, floorsOf } from "../floors.js";
import { distance } from "../../stage/vectors.js";
import { cornersOf, placeWithin, rounded } from "../polygons.js";
import type { Subject, WholeBody } from "../subject.js";

/** docs/engines.md lists these, so they must not change. */
const [WALK, CROUCH, OTHER_LINK] = [1, 2, 4];
const LINK_FLAGS: Partial<Record<Move, number>> = {
  jump: 8,
  drop: 16,
  pad: 32,
  teleport: 64,
  climb: 128,
  swim: 256,
  mantle: 512,
  swing: 1024,
  "air-jump": 2048,
  bounce: 4096,
};

export interface Area {
  /** Such as `walk-cost-4`, `link-jump` or `link-walk-gated`. */
  name: string;
  /** Those of a gated link are what it is given to open it. */
  flags: number;
  /** What a metre counts for, where a metre at a run counts for 1. */
  cost: number;
}

/** What each polygon and each connection has. */
export interface Marks {
  /** Into the areas. */
  area: number;
  flags: number;
}

/** A link whose two ends are on the navmesh. A gated one has no flags, so no filter passes it until it is opened. */
export interface Connection extends Marks {
  link: LinkExport;
  /** Moved just inside their polygons, since an engine joins each end to whichever polygon is nearest. */
  start: Vector;
  end: Vector;
}

export interface Marked {
  areas: Area[];
  polygons: Marks[];
  connections: Connection[];
}

export const isOnNavMesh = ({ fromPolygon, toPolygon }: LinkExport): boolean =>
  fromPolygon != null && toPolygon != null;

export const flagOf = ({ kind }: LinkExport): number => LINK_FLAGS[kind] ?? OTHER_LINK;

const areaName = ({ kind, gate }: LinkExport): string => `link-${kind}${gate ? "-gated" : ""}`;

/** As an area's. It is never under 1, where A* would overrate what is left and lose the best route. */
export function costOf(links: LinkExport[], { runSpeed }: WholeBody): number {
  const time = links.reduce((sum, link) => sum + link.time, 0);
  const length = links.reduce((sum, { from, to }) => sum + distance(from, to), 0);
  return length > 0 ? rounded(Math.max((time * runSpeed) / length, 1)) : 1;
}

/** Plain floor, any other floor, and then each kind of link. */
export function areasOf(mesh: NavMeshExport, links: LinkExport[], body: WholeBody): Area[] {
  const areas = new Map<string, Area>([["walk", { name: "walk", flags: WALK, cost: 1 }]]);
  for (const { name, crouched, cost } of floorsOf(mesh)) {
    const [flags, slowness] = crouched ? [CROUCH, body.runSpeed / body.crouchSpeed] : [WALK, 1];
    areas.set(name, { name, flags, cost: rounded(cost * slowness) });
  }
  const joined = links.filter(isOnNavMesh);
  for (const link of joined) {
    const name = areaName(link);
    if (areas.has(name)) continue;
    const alike = joined.filter((other) => areaName(other) === name);
    areas.set(name, { name, flags: flagOf(link), cost: costOf(alike, body) });
  }
  return [...areas.values()];
}

export function marked({ mesh, links, body }: Subject): Marked {
  const areas = areasOf(mesh, links, body);
  const marks = new Map(areas.map(({ name, flags }, area) => [name, { area, flags }]));
  const within = (polygon: number | null | undefined, point: Vector): Vector =>
    placeWithin(cornersOf(mesh.polygons[polygon ?? -1] ?? [], mesh.vertices), point).map(rounded) as Vector;
  return {
    areas,
    polygons: mesh.polygons.map((_, index) => marks.get(floorAt(mesh, index).name) as Marks),
    connections: links.filter(isOnNavMesh).map((link) => ({
      ...(marks.get(areaName(link)) as Marks),
      ...(link.gate && { flags: 0 }),
      link,
      start: within(link.fromPolygon, link.from),
      end: within(link.toPolygon, link.to),
    })),
  };
}
