// What a worker does: it runs the page's one simulation, or a share of a sweep or a training.
// A refusal is returned as data, so whatever is thrown from here is a crash.
import { transfer } from "comlink";
import { freshSeed } from "../../build/wasm/wayleap.js";
import { bytesOf, readAll, readerOf, useDecoder } from "./blobs.js";
import { endOfCrowds } from "./crowds.js";
import type { DecodeInWorker } from "./decoders/client.js";
import { fileBody } from "./file-body.js";
import { audit, explain, keyed, lookAhead, measure, transferables, worldsOf } from "./frames.js";
import { gather } from "./gathering.js";
import { buffersOf } from "./gltf/container.js";
import {
  frameOf,
  handOver,
  held,
  heldAt,
  heldIfMade,
  hold,
  noteDone,
  takeOver,
  type Handed,
  type Holding,
} from "./held.js";
import { lapping } from "./lapping.js";
import { decisionsOf, watch } from "./minds.js";
import { startEngine } from "./module.js";
import { pathfinding } from "./pathfinding.js";
import type {
  AuditItem,
  AuditSlice,
  Frame,
  Horizon,
  Loaded,
  LoadOutcome,
  Measured,
  Outlook,
  Played,
  Previewed,
  ReadOutcome,
  Refused,
  Source,
  StaticLayers,
} from "./protocol.js";
import { Refusal, refused } from "./refusal.js";
import { reviewing } from "./reviewing.js";
import { drawLevel, filesOf, linkTo, parseScenario, previewMesh, raceOf, scenarioFromLink } from "./scenario.js";
import { schooling } from "./schooling.js";
import { Simulation } from "./simulation.js";
import { sweeping } from "./sweeping.js";
import type { Body, Control, Decision, Scenario } from "./types.js";
import { holdLock } from "./vigil.js";
import { withWitness } from "./witnesses.js";

let loading: AbortController | undefined;

function adopt(simulation: Simulation, holding: Holding, shown: number): Loaded {
  const [worlds, { revision, scenario, tick }] = [worldsOf(simulation, heldIfMade(shown)), holding];
  hold(simulation, holding);
  const [frame, crowdsEnd] = [frameOf(simulation, tick, []), endOfCrowds(scenario)];
  const drawn = [...worlds.filter((world) => world !== undefined), ...frame.panes];
  return transfer({ kind: "loaded", revision, worlds, frame, crowdsEnd }, transferables(drawn));
}

export const service = {
  ...sweeping,
  ...lapping,
  ...schooling,
  ...pathfinding(heldAt),
  ...reviewing(heldAt),

  start(module: BufferSource, decode: DecodeInWorker, handed?: Handed): Promise<void> {
    useDecoder(decode);
    takeOver(handed);
    return startEngine(module);
  },

  ping: (): void => undefined,
  handOver,
  holdLock,
  freshSeed,
  linkTo,
  watch,

  hash: (files: Source["files"], url: string): Promise<string | Refused> =>
    gather(url, readerOf(files)).then(({ hash }) => hash, refused),

  /** A damaged file names none. It is refused when it is loaded. */
  buffersOf: (url: string, file: Blob): Promise<string[]> =>
    bytesOf(file)
      .then((bytes) => buffersOf(url, bytes))
      .catch(() => []),

  /** A damaged file has none. It is refused when it is loaded. */
  fileBody: (source: Source): Promise<Body> =>
    readAll(source).then(
      (files) => fileBody(source.scenario, files),
      (error) => refused(error) && {},
    ),

  async preview(source: Source): Promise<Previewed | Refused> {
    try {
      const preview = previewMesh(source.scenario, await readAll(source));
      if (!preview) throw new Refusal("The level has no mesh.");
      const { drawing, ...measures } = preview;
      const layers = Object.entries(drawing);
      const faces = layers.flatMap(([tag, { triangles }]) => (tag.startsWith("level.") ? [triangles] : []));
      const marks = Object.fromEntries(layers.filter(([tag]) => !tag.startsWith("level.")));
      return transfer({ kind: "previewed", ...measures, faces, marks }, transferables([preview]));
    } catch (error) {
      return refused(error);
    }
  },

  read(form: "json" | "link", text: string): ReadOutcome {
    try {
      const scenario: Scenario = form === "link" ? scenarioFromLink(text) : parseScenario(text);
      return { kind: "read", scenario, urls: filesOf(scenario) };
    } catch (error) {
      return refused(error);
    }
  },

  race(scenario: Scenario): Refused | { kind: "race"; scenario: Scenario } {
    try {
      return { kind: "race", scenario: raceOf(scenario) };
    } catch (error) {
      return refused(error);
    }
  },

  /** The level alone, which needs no bake. */
  async level({ scenario, files }: Source): Promise<Refused | { kind: "level"; layers: StaticLayers }> {
    try {
      const layers = keyed(drawLevel(scenario, await readAll({ scenario, files })));
      return transfer({ kind: "level", layers }, transferables([layers]));
    } catch (error) {
      return refused(error);
    }
  },

  /**
   * Cancels the load before it. The simulation on show is replaced only if this one succeeds.
   * With a `witness`, the source must be that of the simulation on show.
   */
  async load(
    source: Source,
    [revision, shown]: [own: number, onShow: number],
    tick: number,
    onProgress: (share: number) => void,
    witness?: AuditItem,
  ): Promise<LoadOutcome> {
    loading?.abort();
    const { signal } = (loading = new AbortController());
    try {
      // A dragged slider queues many loads; yielding here lets the last cancel the others before they start.
      await new Promise((resume) => setTimeout(resume));
      signal.throwIfAborted();
      const files = await readAll(source);
      signal.throwIfAborted();
      const scenario = witness ? withWitness(source.scenario, held(), witness) : source.scenario;
      const simulation = await Simulation.prepare(scenario, files, { onProgress, signal, earlier: heldIfMade() });
      return adopt(simulation, { scenario, files, revision, witness, tick, done: new Set() }, shown);
    } catch (error) {
      return error === signal.reason ? { kind: "cancelled" } : refused(error);
    }
  },

  cancel: (): void => loading?.abort(),

  frame(revision: number, tick: number, known: number[]): Frame | undefined {
    const simulation = heldAt(revision);
    const frame = simulation && frameOf(simulation, tick, known);
    return frame && transfer(frame, transferables(frame.panes));
  },

  /** Gives a person's input for some ticks, and returns the frame that it leads to. */
  record(revision: number, pane: number, control: Control, ticks: number, known: number[] = []): Played | undefined {
    const simulation = heldAt(revision);
    if (!simulation) return undefined;
    const isRunning = simulation.record(control, ticks, pane);
    const frame = frameOf(simulation, simulation.tick, known, false);
    return transfer({ frame, isRunning }, transferables(frame.panes));
  },

  /** Calls any of the simulation's own methods, unless another has taken its place. */
  ask(revision: number, method: keyof Simulation, given: unknown[]): unknown {
    const simulation = heldAt(revision);
    return simulation && (simulation[method] as (...given: unknown[]) => unknown).apply(simulation, given);
  },

  decisions(revision: number, from: number, to: number): Decision[][] | undefined {
    const simulation = heldAt(revision);
    return simulation && decisionsOf(simulation, from, to);
  },

  lookAhead(revision: number): Horizon | undefined {
    const simulation = heldAt(revision);
    const horizon = simulation && lookAhead(simulation);
    noteDone("lookAhead", horizon?.isEnd);
    return horizon;
  },

  explain(revision: number): Outlook | undefined {
    const simulation = heldAt(revision);
    const outlook = simulation && explain(simulation);
    noteDone("explain", outlook?.done);
    return outlook;
  },

  audit(revision: number, finding?: AuditItem): AuditSlice | undefined {
    const simulation = heldAt(revision);
    const slice = simulation && audit(simulation, finding);
    noteDone("audit", slice?.done);
    return slice;
  },

  measure(revision: number): Measured | undefined {
    const simulation = heldAt(revision);
    const measured = simulation && measure(simulation);
    return measured && transfer(measured, transferables(measured.panes?.filter((study) => study !== undefined) ?? []));
  },
};

export type Engine = typeof service;
