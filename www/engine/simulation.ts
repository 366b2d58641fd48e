import { WasmPreparation, type WasmSimulation } from "../../build/wasm/wayleap.js";
import { unpacked } from "./agents.js";
import { refusing } from "./refusal.js";
import { findRoute } from "./routes.js";
import { drawn, withFiles } from "./scenario.js";
import type {
  AgentState,
  Candidate,
  Control,
  Decision,
  Drawing,
  Drawn,
  Files,
  FoundRoute,
  Frontier,
  LinkDetails,
  LinkExport,
  Mind,
  NavMeshExport,
  Probe,
  Progress,
  Recording,
  Report,
  RouteSearch,
  Scenario,
  Study,
  TickTimes,
  Vector,
  VoxelSlice,
} from "./types.js";

const LAST_TICK = 2 ** 32 - 1;
const BUTTONS = ["jump", "teleport", "reset", "fire", "shield", "strike", "reload", "bounce", "hook"] as const;
/** Milliseconds of work between two chances to report progress and hear a cancel. */
const SLICE = 25;

export interface PrepareOptions {
  /** Called with the share of the work that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
  signal?: AbortSignal;
  /** Its levels and navmeshes are reused where they still apply. The result is the same. */
  earlier?: Simulation;
}

/** A scenario being run. The scenario and its files decide every tick, bit for bit, on every platform. */
export class Simulation {
  readonly #inner: WasmSimulation;

  private constructor(inner: WasmSimulation) {
    this.#inner = inner;
  }

  /** Bakes and plans in one go. Throws a `Refusal` if the input cannot be run. */
  static create(scenario: Scenario, files: Files = new Map()): Simulation {
    return new Simulation(refusing(() => begin(scenario, files).finish()));
  }

  /** Does the same in slices, leaving the event loop free between them. */
  static async prepare(
    scenario: Scenario,
    files: Files = new Map(),
    options: PrepareOptions = {},
  ): Promise<Simulation> {
    const { onProgress, signal, earlier } = options;
    const preparation = begin(scenario, files, earlier && earlier.#inner);
    try {
      for (let done = false, resumed = performance.now(); !done;) {
        signal?.throwIfAborted();
        const progress = refusing(() => preparation.advance() as Progress);
        done = progress.done;
        if (performance.now() - resumed < SLICE) continue;
        onProgress?.(progress.share);
        await new Promise((resume) => setTimeout(resume));
        resumed = performance.now();
      }
      signal?.throwIfAborted();
    } catch (error) {
      // After a panic the preparation is still borrowed, and freeing it would throw over the real cause.
      if (signal?.aborted === true || (error as Error).name === "Refusal") preparation.free();
      throw error;
    }
    return new Simulation(refusing(() => preparation.finish()));
  }

  get tick(): number {
    return this.#inner.tick();
  }

  /** Whether every task has ended, or the scenario's `duration` is up. */
  get finished(): boolean {
    return this.#inner.finished();
  }

  /** At least 1: a scenario with no `panes` is a single pane. */
  get paneCount(): number {
    return this.#inner.paneCount();
  }

  /** The last tick that has been simulated. */
  get horizon(): number {
    return this.#inner.horizon();
  }

  get stateHash(): string {
    return this.#inner.stateHash();
  }

  /** Advances by this many ticks, or to the end if that comes first. */
  step(ticks = 1): void {
    this.seek(this.tick + ticks);
  }

  /** Goes to a tick, backward or forward, or to the end if that comes first. */
  seek(tick: number): void {
    this.#inner.seek(wholeTicks(tick));
  }

  /** Goes to the end, and explains every unreachable checkpoint. */
  runToEnd(): void {
    this.seek(Infinity);
    while (!this.explain().done);
  }

  /**
   * Does one slice of the work of explaining the checkpoints that are unreachable, as far as the run has been simulated.
   * Reports give each explanation once it is complete.
   */
  explain(): Progress {
    return this.#inner.explain() as Progress;
  }

  /** Does one slice of the work of measuring the patrols over their whole run, whatever the present tick. */
  measure(): Progress {
    return this.#inner.measure() as Progress;
  }

  /** A pane's measures and heat maps, once `measure` is done, unless it has no patrol. */
  study(pane = 0): Drawn<Study> | undefined {
    return drawn<Study>(this.#inner.study(this.#pane(pane)));
  }

  /** Simulates this many more ticks of the future without leaving the present one. Returns the last tick, once known. */
  lookAhead(ticks: number): number | undefined {
    return this.#inner.lookAhead(wholeTicks(ticks));
  }

  /**
   * Holds `control` for this many ticks, as the pane's first runner or fighter that has a `recording`. Whatever was
   * recorded after the present tick is lost; if the recording ends before it, the simulation goes back to there.
   * Returns whether that person has more to play.
   */
  record(control: Control, ticks = 1, pane = 0): boolean {
    const { steer = [0, 0], aim, goTo } = control;
    const [x, z] = steer;
    if (![x, z, ...(aim ?? []), ...(goTo ?? [])].every(Number.isFinite))
      throw new RangeError("A steer is two finite numbers, and an aim or a place is three.");
    const buttons = BUTTONS.reduce((bits, button, bit) => bits | (control[button] ? 1 << bit : 0), 0);
    const [direction, place] = [aim, goTo].map((vector) => vector && Float64Array.from(vector));
    return this.#inner.record(this.#pane(pane), Float64Array.of(x, z), buttons, direction, place, wholeTicks(ticks));
  }

  /** That person's inputs up to the present tick, with their hash. As the task's `recording`, they replay the run. */
  recording(pane = 0): Recording | undefined {
    return (this.#inner.recording(this.#pane(pane)) as Recording | null) ?? undefined;
  }

  /** A fighter's decider and blackboard, as they are now. */
  mind(agent = 0, pane = 0): Mind | undefined {
    return (this.#inner.mind(this.#pane(pane), agent) as Mind | null) ?? undefined;
  }

  /** What a pane's fighters decided from one tick to another, both included, as far as the run has been simulated. */
  decisions(from = 0, to = Infinity, pane = 0): Decision[] {
    return this.#inner.decisions(this.#pane(pane), wholeTicks(from), wholeTicks(to)) as Decision[];
  }

  /** A path's search as it stands: its open set, with the costs. */
  frontier(agent = 0, pane = 0): Frontier | undefined {
    return (this.#inner.frontier(this.#pane(pane), agent) as Frontier | null) ?? undefined;
  }

  /**
   * Does a part of a path's or a course's work again, so many times, for the caller to time. The run is not affected.
   * A course's query is the planning of every leg that has been simulated.
   */
  repeat(stage: "floor" | "build" | "query", times = 1, agent = 0, pane = 0): void {
    this.#inner.repeat(this.#pane(pane), agent, stage, wholeTicks(times));
  }

  /** From now on, each stage of a tick is timed. The run is not affected. */
  timeTicks(): void {
    this.#inner.timeTicks();
  }

  /** The ticks that a pane has simulated since this was last asked, and the milliseconds that each stage took in all. */
  takeTickTimes(pane = 0): TickTimes {
    return this.#inner.takeTickTimes(this.#pane(pane)) as TickTimes;
  }

  /** The run so far. */
  report(): Report {
    return this.#inner.report() as Report;
  }

  /** The run as far as it has been looked ahead. */
  outlook(): Report {
    return this.#inner.outlook() as Report;
  }

  /** A crowd's come last. */
  agents(pane = 0): AgentState[] {
    return unpacked(this.packedAgents(pane));
  }

  /** @internal */
  packedAgents(pane: number): Float64Array {
    return this.#inner.agents(this.#pane(pane));
  }

  /** What never moves: the level, and agent 0's navmesh, links and reach. */
  drawWorld(pane = 0): Drawing {
    return this.#inner.drawWorld(this.#pane(pane)) as Drawing;
  }

  /** What moves, as it is now: routes, trails, nodes, checkpoints, and where the explained ones break. */
  drawFrame(pane = 0): Drawing {
    return this.#inner.drawFrame(this.#pane(pane)) as Drawing;
  }

  /** A plane through agent 0's voxels. Nothing unless its method is `voxel`, or if a dense grid is too large to draw. */
  drawVoxels(
    { axis, at, dense = false }: Omit<VoxelSlice, "dense"> & Partial<VoxelSlice>,
    pane = 0,
  ): Drawing | undefined {
    if (![0, 1, 2].includes(axis) || !Number.isFinite(at))
      throw new RangeError("A slice has an axis of 0, 1 or 2, and is at a finite number.");
    return this.#inner.drawVoxels(this.#pane(pane), { axis, at, dense }) as Drawing | undefined;
  }

  /** Casts a ray at the level, and finds agent 0's route to the floor that it hits. The run is not affected. */
  probe(from: Vector, to: Vector, pane = 0): Drawn<Probe> | undefined {
    return drawn<Probe>(this.#inner.probe(this.#pane(pane), ...ray(from, to)));
  }

  /**
   * Agent 0's route between two places for its feet, by the scenario's search unless another is given. Null unless both
   * are on the navmesh, or within 2.5 radii of it, and the route gets all the way. The run is not affected.
   */
  route(
    from: Vector,
    to: Vector,
    { search, pane = 0 }: { search?: RouteSearch; pane?: number } = {},
  ): FoundRoute | null {
    return findRoute(this.#inner, this.#pane(pane), from, to, search);
  }

  /** The index of the first of agent 0's links whose ribbon a ray passes through. */
  linkAlong(from: Vector, to: Vector, pane = 0): number | undefined {
    return this.#inner.linkAlong(this.#pane(pane), ...ray(from, to));
  }

  /** One of agent 0's links, which are numbered from 0 up to the report's `links.kept`. */
  link(index: number, pane = 0): Drawn<LinkDetails> | undefined {
    return drawn<LinkDetails>(this.#inner.link(this.#pane(pane), index));
  }

  /** Casts a ray at the level, and lists the jumps and drops that were considered at the navmesh's nearest edge. */
  candidates(from: Vector, to: Vector, pane = 0): Drawn<{ candidates: Candidate[] }> {
    const [candidates, drawing] = this.#inner.candidates(this.#pane(pane), ...ray(from, to)) as [Candidate[], Drawing];
    return { candidates, drawing };
  }

  /** Agent 0's navmesh, unless the pane has no level. */
  exportNavMesh(pane = 0): NavMeshExport | undefined {
    return (this.#inner.exportNavMesh(this.#pane(pane)) as NavMeshExport | null) ?? undefined;
  }

  /** Agent 0's links, in the order of their numbers. */
  exportLinks(pane = 0): LinkExport[] {
    return this.#inner.exportLinks(this.#pane(pane)) as LinkExport[];
  }

  /** The height of the first thing over agent 0, if anything is. */
  ceiling(pane = 0): number | undefined {
    return this.#inner.ceiling(this.#pane(pane));
  }

  /** Releases the memory now, without waiting for the garbage collector. The simulation cannot be used afterwards. */
  free(): void {
    this.#inner.free();
  }

  #pane(pane: number): number {
    if (Number.isInteger(pane) && pane >= 0 && pane < this.paneCount) return pane;
    throw new RangeError(`There is no pane ${pane}: the scenario has ${this.paneCount}.`);
  }
}

const ray = (from: Vector, to: Vector) => [Float64Array.from(from), Float64Array.from(to)] as const;

function wholeTicks(ticks: number): number {
  if (Number.isNaN(ticks)) throw new RangeError("A tick must be a number.");
  return Math.min(Math.max(Math.floor(ticks), 0), LAST_TICK);
}

function begin(scenario: Scenario, files: Files, earlier?: WasmSimulation): WasmPreparation {
  return withFiles(scenario, files, (valid, needed) => {
    return earlier ? WasmPreparation.after(earlier, valid, needed) : new WasmPreparation(valid, needed);
  });
}
