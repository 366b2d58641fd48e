// What passes between the page and its worker.
import type {
  AgentState,
  AuditReport,
  Drawing,
  Drawn,
  Fact,
  Frontier,
  MeshPreview,
  Mind,
  PaneReport,
  Progress,
  ReviewReport,
  Scenario,
  Study,
  TickTimes,
} from "./types.js";

/** A scenario and the files that it names, by their `url`. Blobs reach the worker without a copy. */
export interface Source {
  scenario: Scenario;
  files: ReadonlyMap<string, Blob>;
}

/** A pane's level, with its navmesh and links. Equal keys mean equal drawings. */
export interface StaticLayers {
  key: string;
  drawing: Drawing;
}

/** The fighter that the debugger watches. */
export interface Watched extends Mind {
  agent: number;
  /** Its blackboard on the tick before, except at the start, beside a crowd and while a person plays. */
  before?: Fact[];
}

export interface PaneFrame {
  /** All but the crowd's. */
  agents: AgentState[];
  /** Its agents, packed. */
  crowd?: Float64Array;
  /** Of some recent ticks, if any pane has a crowd. */
  times?: TickTimes;
  drawing: Drawing;
  report: PaneReport;
  /** The height of the first thing over agent 0. */
  ceiling?: number;
  mind?: Watched;
  /** Of the first path, while it is being searched. */
  frontier?: Frontier;
  /** Its agent is an audit's witness, and none of the scenario's own. */
  isWitness?: boolean;
  /** Once commands have changed the level: how many have, and what they have made of it. */
  changes?: number;
  world?: StaticLayers;
}

export interface Frame {
  tick: number;
  finished: boolean;
  stateHash: string;
  panes: PaneFrame[];
}

export interface Played {
  frame: Frame;
  /** Whether the person has more of the course to run. */
  isRunning: boolean;
}

export interface Loaded {
  kind: "loaded";
  /** Names this simulation in later requests, so that one meant for its predecessor is not answered. */
  revision: number;
  /** There is none for a pane whose world is that of the run on show. */
  worlds: (StaticLayers | undefined)[];
  frame: Frame;
  /** The tick at which its last crowd stops, if it has one. */
  crowdsEnd?: number;
}

export interface Refused {
  kind: "refused";
  message: string;
  path?: string;
}

export type LoadOutcome = Loaded | Refused | { kind: "cancelled" };

export interface Previewed extends MeshPreview {
  kind: "previewed";
  /** Nine numbers for each triangle. */
  faces: Float32Array[];
  /** What has a role, by the tag of that. */
  marks: Drawing;
}

export type ReadOutcome = Refused | { kind: "read"; scenario: Scenario; urls: string[] };

/** How far the future has been simulated, and whether that is the run's end. */
export interface Horizon {
  tick: number;
  isEnd: boolean;
  /** It is the end of a crowd's time, and nothing has been simulated ahead: a crowd needs all the worker has. */
  isForetold?: boolean;
}

/** How far the patrols have been measured. */
export interface Measured extends Progress {
  /** Once it is done. A pane with no patrol has none. */
  panes?: (Drawn<Study> | undefined)[];
}

/** A finding or a target of a pane's audit. */
export interface AuditItem {
  pane: number;
  id: string;
}

/** How far the audit has got, or the search for a fix. */
export interface AuditSlice extends Progress {
  report: AuditReport;
}

/** An engine's files, and the unit and axes in which to read them. */
export interface ReviewInputs {
  navmesh: File;
  links?: File;
  scale?: number;
  axes?: string;
}

export type ReviewOutcome = Refused | { kind: "reviewed"; report: Drawn<ReviewReport> };

/** Each pane's report at the end of the run, and how far its unreachable legs have been explained. */
export interface Outlook extends Progress {
  panes: PaneReport[];
  /** Whether a leg was explained just now, which changes what a frame draws. */
  hasNews: boolean;
}
