import type { Counted } from "../../build/types/results.js";
import type { Body } from "../../build/types/scenario.js";

export type * from "../../build/types/results.js";
export type * from "../../build/types/scenario.js";
export type {
  FindingKind,
  MapKind,
  Method,
  Recording,
  Region,
  Role,
  Rule,
  StoredPolicy,
} from "../../build/types/scenario.js";

export { TICKS_PER_SECOND } from "../../build/types/constants.js";

export type Vector = [x: number, y: number, z: number];

/** What a decoder makes of a level file, in the file's own units and axes. */
export interface Model {
  /** Nine coordinates for each triangle. One that is in no node is solid. */
  corners: Float64Array;
  nodes?: ModelNode[];
  /** It holds where the scenario's own says nothing. */
  body?: Body;
  /** The least and the greatest corner of an audit's `bounds`, unless the scenario gives its own. */
  bounds?: [Vector, Vector] | null;
  leftOut?: LeftOut[];
  /** Sentences on whatever else may not have been read as it was meant. */
  notes?: string[];
  /** Which of an archive's maps this is. */
  map?: string | null;
  /** The one whose entities it has, if it is a Quake map. */
  gameType?: string | null;
}

export interface ModelNode {
  /** What the patterns of `level.mesh.roles` are held against. */
  name: string;
  /** An earlier node. */
  parent?: number | null;
  at: Vector;
  /** Its first triangle, and the one after its last. */
  faces: [number, number];
  /** What its faces are when no role says otherwise. By default, solid. */
  matter?: "solid" | "clip" | "sky" | "air";
  /** Its faces close a convex solid, which others may overlap. */
  isBrush?: boolean;
  /** Its `role`, and what goes with that. */
  extras?: Record<string, unknown>;
}

/** A level in a format that the module does not read itself: glTF, or one of Quake's. */
export interface DecodedMesh extends Model {
  /** What `level.mesh.hash` is held against. */
  hash: string;
}

/** The nodes of a file that are not taken as solid, for one reason. */
export interface LeftOut {
  reason: string;
  /** Their names, or `node 3` for one that has none. */
  nodes: string[];
}

/** The files that a scenario names, by their `url`. */
export type Files = ReadonlyMap<string, Uint8Array | DecodedMesh>;

/** The shapes that share a tag, in world coordinates. */
export interface Layer {
  /** Five numbers each: x, y, z, a radius in metres (0 for a marker of no size), and the index of what it stands for. */
  points: Float32Array;
  /** Six numbers each: two ends. */
  lines: Float32Array;
  /** Nine numbers each: three corners, counter-clockwise from the front. */
  triangles: Float32Array;
}

/** Layers by tag, such as `navmesh` or `node.searched`. */
export type Drawing = Record<string, Layer>;

/** An answer, with the shapes that show it. */
export type Drawn<T> = T & { drawing: Drawing };

/** A complete way from one point to another. */
export interface FoundRoute {
  /** From the start to the end. The way between two is straight in plan, unless a link begins at the first. */
  corners: Vector[];
  /** Each leads from `corner` to the next corner. Its `index` is as for `Simulation.link`. */
  links: { index: number; corner: number }[];
  /** Seconds. */
  time: number;
  /** Whether slow or costly floor bears on it, so that it is near the quickest, but not surely that. */
  approximate: boolean;
}

/** Whom a call is about. */
export interface Whose {
  /** Its id. */
  agent?: number;
  pane?: number;
}

/** What a person asks of the body. Each move's button is a field, under the name that `moves()` gives it. */
export interface Control {
  /** In the world's x and z, of length 1 at most. It is rounded to one of 128 headings and to eighths. */
  steer?: [x: number, z: number];
  /** From -1 to 1, the upward part of `steer`: in water, on a ladder, or for a body that flies. It is rounded to eighths. */
  climb?: number;
  jump?: boolean;
  /** Takes a teleporter, if one is within reach. */
  teleport?: boolean;
  /** On a course: goes back to where the body first stood after its last checkpoint. */
  reset?: boolean;
  /** The rest are a fighter's. This is the direction to face. Without one, it faces the enemy that it attacks. */
  aim?: Vector;
  fire?: boolean;
  shield?: boolean;
  /** With the melee weapon, or else with the shield. */
  strike?: boolean;
  reload?: boolean;
  /** For a body with a `bounceSpeed`. */
  bounce?: boolean;
  /** For a body with a `hookRange`: held in the air, it takes and keeps hold of an anchor. */
  hook?: boolean;
  /** For a body with a `crouchHeight`, for as long as it is held. */
  crouch?: boolean;
  /** For a body with a `minJumpSpeed`: the least jump. */
  hop?: boolean;
  /** Held, it takes hold of a ladder and climbs, swims up, or mantles onto a ledge that is steered at. */
  up?: boolean;
  /** Held, it climbs or swims down. */
  down?: boolean;
  /** A place to run to by a route, in place of steering. It is rounded to 0.1 m. */
  goTo?: Vector;
}

export interface AgentState {
  /** For one of the scenario's tasks, its place among them. */
  id: number;
  /** Of the feet. A node (x, y) on the open plane is at (x, 0, -y). */
  position: Vector;
  /** A unit vector (x, z) along which it is moving, or zero. For a fighter, the way that it faces. */
  heading: [x: number, z: number];
  grounded: boolean;
  /** Both are 0 on the open plane, where a patrol has no body. */
  radius: number;
  height: number;
  /** Its height when it stands. `height` is less while it crouches. */
  stature: number;
  /** The distance that it has come. */
  length: number;
  /** Its score: so many, out of `total`, of whatever it `counts`. */
  done: number;
  total: number;
  counts: Counted;
}
