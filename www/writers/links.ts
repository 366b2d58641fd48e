// A pane's links, with all that a game needs to follow them. docs/engines.md is the reference.
import type { LevelSettings } from "../engine/types.js";
import { areasOf } from "./engines/areas.js";
import type { Subject } from "./subject.js";

/** Raised when a field is removed or changes its meaning. */
const VERSION = 1;

const VOLUMES = ["pads", "ladders", "water", "hazards", "areas", "triggers"] as const;

/** The axes and the unit of length that a subject is in. */
export interface Frame {
  length: "metre" | "centimetre";
  up: "+y" | "+z";
  handedness: "right" | "left";
}

const OURS: Frame = { length: "metre", up: "+y", handedness: "right" };

/** Those lists that are not empty, as the level has them. */
export const volumesIn = (level?: LevelSettings | null): Partial<LevelSettings> =>
  Object.fromEntries(VOLUMES.flatMap((list) => (level?.[list]?.length ? [[list, level[list]]] : [])));

export function linksDocument({ mesh, links, body, level }: Subject, { length, up, handedness } = OURS): object {
  return {
    format: "wayleap-links",
    version: VERSION,
    units: { length, time: "second", angle: "degree" },
    axes: { up, handedness },
    mesh: level.mesh ?? undefined,
    body,
    areas: areasOf(mesh, links, body),
    volumes: volumesIn(level),
    props: level.props,
    switches: level.switches,
    patches: mesh.patches,
    links,
  };
}
