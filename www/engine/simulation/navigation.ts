import type { Lists } from "../furnished.js";
import { refusing } from "../refusal.js";
import { drawn } from "../scenario.js";
import type { Candidate, Drawing, Drawn, FoundRoute, LinkDetails, LinkExport, NavMeshExport } from "../types.js";
import type {
  Probe,
  ReachReport,
  RouteSearch,
  StraightWalk,
  Vector,
  VolumeExport,
  VoxelSlice,
  Whose,
} from "../types.js";
import { Commands } from "./commands.js";
import { agentId, finitePoint } from "./numbers.js";
import { findRoute } from "./routes.js";

const ray = (from: Vector, to: Vector) => [Float64Array.from(from), Float64Array.from(to)] as const;

type Slice = Omit<VoxelSlice, "dense"> & Partial<VoxelSlice>;

function checked({ axis, at, dense = false }: Slice): VoxelSlice {
  if ([0, 1, 2].includes(axis) && Number.isFinite(at)) return { axis, at, dense };
  throw new RangeError("A slice has an axis of 0, 1 or 2, and is at a finite number.");
}

/**
 * The world as one agent can get round it, at the present tick. With no `agent`, that is agent 0, or the scenario's
 * `body` if it has no task. Nothing here affects the run.
 */
export abstract class Navigation extends Commands {
  /** The level as it is now, and the agent's navmesh, links and reach. */
  drawWorld(pane = 0, agent?: number): Drawing {
    return this.#ask(pane, agent, (...whose) => this.inner.drawWorld(...whose)) as Drawing;
  }

  /**
   * The same for a picture. Links that are out of reach, or too many, are arcs under tags of their own. Layers that
   * differ without the roofs come again under `roofless.`, and `storey` has a point at each height to slice at.
   */
  drawInside(pane = 0): Drawing {
    return this.inner.drawInside(this.pane(pane)) as Drawing;
  }

  /** The floor and the break of one of the places that the report's `reach.findings` lists. */
  drawPlace(index: number, pane = 0): Drawing {
    if (!Number.isInteger(index) || index < 0) throw new RangeError("A place is known by a whole number from 0.");
    return this.inner.drawPlace(this.pane(pane), index) as Drawing;
  }

  /** A plane through agent 0's voxels. Nothing unless its method is `voxel`, or if a dense grid is too large to draw. */
  drawVoxels(slice: Slice, pane = 0): Drawing | undefined {
    return this.inner.drawVoxels(this.pane(pane), checked(slice)) as Drawing | undefined;
  }

  /** A plane through agent 0's 3D navmesh. Nothing unless it flies. */
  drawCells(slice: Slice, pane = 0): Drawing | undefined {
    return this.inner.drawCells(this.pane(pane), checked(slice)) as Drawing | undefined;
  }

  /**
   * A route between two places for the agent's feet, by the scenario's search unless another is given. Null unless both
   * are on the navmesh, or within 2.5 radii of it, and the route gets all the way. A flyer's is through the air.
   */
  route(
    from: Vector,
    to: Vector,
    { search, agent, pane = 0 }: Whose & { search?: RouteSearch } = {},
  ): FoundRoute | null {
    return findRoute(this.inner, this.pane(pane), agentId(agent), finitePoint(from), finitePoint(to), search);
  }

  /** The nearest place of the navmesh, however far away, as one to spawn at or be sent to. */
  nearestFloor(point: Vector, { agent, pane = 0 }: Whose = {}): Vector | undefined {
    const to = Float64Array.from(finitePoint(point));
    return this.#ask(pane, agent, (...whose) => this.inner.nearestFloor(...whose, to) as Vector | null);
  }

  /** How far the agent gets on foot in a straight line. Nothing if `from` is off the navmesh, as for a route. */
  straightWalk(from: Vector, to: Vector, { agent, pane = 0 }: Whose = {}): StraightWalk | undefined {
    const ends = ray(finitePoint(from), finitePoint(to));
    return this.#ask(pane, agent, (...whose) => this.inner.straightWalk(...whose, ...ends) as StraightWalk | null);
  }

  /** The areas in and out of reach of the agent's start, unless its method is `voxel` or `volume`. */
  reach(pane = 0, agent?: number): ReachReport | undefined {
    return this.#ask(pane, agent, (...whose) => this.inner.reach(...whose) as ReachReport | null);
  }

  /** Casts a ray at the level, and finds the agent's route to the floor that it hits. */
  probe(from: Vector, to: Vector, pane = 0, agent?: number): Drawn<Probe> | undefined {
    return drawn<Probe>(this.#ask(pane, agent, (...whose) => this.inner.probe(...whose, ...ray(from, to))));
  }

  /** The index of the first of the agent's links whose ribbon a ray passes through. */
  linkAlong(from: Vector, to: Vector, pane = 0, agent?: number): number | undefined {
    return this.#ask(pane, agent, (...whose) => this.inner.linkAlong(...whose, ...ray(from, to)));
  }

  /** @internal */
  shownLinkAlong(from: Vector, to: Vector, pane: number, tags: string[]): number | undefined {
    return this.inner.shownLinkAlong(this.pane(pane), ...ray(from, to), tags.join(" "));
  }

  /** One of the agent's links, which are numbered from 0, and anew after each change to the level. */
  link(index: number, pane = 0, agent?: number): Drawn<LinkDetails> | undefined {
    return drawn<LinkDetails>(this.#ask(pane, agent, (...whose) => this.inner.link(...whose, index)));
  }

  /** Casts a ray at the level, and lists the leaps and drops that were considered at the navmesh's nearest edge. */
  candidates(from: Vector, to: Vector, pane = 0, agent?: number): Drawn<{ candidates: Candidate[] }> {
    const pair = this.#ask(pane, agent, (...whose) => this.inner.candidates(...whose, ...ray(from, to)) as unknown);
    const [candidates, drawing] = pair as [Candidate[], Drawing];
    return { candidates, drawing };
  }

  /** The agent's navmesh, unless the pane has no level. */
  exportNavMesh(pane = 0, agent?: number): NavMeshExport | undefined {
    return this.#ask(pane, agent, (...whose) => this.inner.exportNavMesh(...whose) as NavMeshExport | null);
  }

  /** The 3D navmesh for the agent's body, whether or not that flies. Nothing if the pane has no level. */
  exportVolume(pane = 0, agent?: number): VolumeExport | undefined {
    return this.#ask(pane, agent, (...whose) => this.inner.exportVolume(...whose) as VolumeExport | null);
  }

  /**
   * What a body collides with, as nine coordinates for each triangle: all that never moves, or else one prop at the start
   * of its path. Nothing if there is no level, or no such prop.
   */
  exportSolids(pane = 0, prop?: number): Float64Array | undefined {
    return this.inner.exportSolids(this.pane(pane), prop);
  }

  /** All the agent's links, in the order of their numbers. With an audit, they are a bot's, and not the player's. */
  exportLinks(pane = 0, agent?: number): LinkExport[] {
    return this.#ask(pane, agent, (...whose) => this.inner.exportLinks(...whose) as unknown) as LinkExport[];
  }

  /** @internal The lists of a pane's level that its file may have added to. */
  levelLists(pane = 0): Lists | undefined {
    return this.#ask(pane, undefined, (own) => this.inner.level(own) as Lists | null);
  }

  #ask<T>(
    pane: number,
    agent: number | undefined,
    ask: (pane: number, agent: number | undefined) => T | null,
  ): T | undefined {
    return refusing(() => ask(this.pane(pane), agentId(agent))) ?? undefined;
  }
}
