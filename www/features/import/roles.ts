// The roles that the import dialog offers, and how they are written in `level.mesh.roles`.
import type { MeshSettings, NodeGroup, Problem, Role } from "../../engine/types.js";

export type Roles = NonNullable<MeshSettings["roles"]>;
/** A role with what goes with it. */
export type Marking = { role: Role } & Record<string, unknown>;

export interface RoleField {
  key: string;
  label: string;
  unit?: string;
  blank: string;
  /** From what was typed: a number, three of them, or else the text. */
  read?: (typed: unknown) => unknown;
}

interface Offered {
  name: string;
  /** As in "14 named Coin…: targets?" */
  asked: [one: string, several: string];
  /** It makes nothing of a node that has no faces. */
  needsFaces?: boolean;
  fields?: RoleField[];
  /** What it starts with, where the engine has no default. */
  given?: Record<string, unknown>;
}

const LAUNCH: RoleField = { key: "launch", label: "Launch", unit: "m/s", blank: "up, or x, y, z" };

export const ROLES: Record<Role, Offered> = {
  spawn: { name: "Spawn", asked: ["a spawn", "spawns"] },
  target: { name: "Target", asked: ["a target", "targets"] },
  hazard: { name: "Hazard", asked: ["a hazard", "hazards"], needsFaces: true },
  water: { name: "Water", asked: ["water", "water"], needsFaces: true },
  ladder: { name: "Ladder", asked: ["a ladder", "ladders"], needsFaces: true },
  pad: { name: "Pad", asked: ["a pad", "pads"], fields: [LAUNCH], given: { launch: 12 } },
  teleporter: {
    name: "Teleporter",
    asked: ["a teleporter", "teleporters"],
    fields: [{ key: "to", label: "Leads to", blank: "name, or x, y, z" }],
  },
  prop: {
    name: "Moving prop",
    asked: ["a moving prop", "moving props"],
    needsFaces: true,
    fields: [
      { key: "path", label: "Moves by", blank: "as animated", read: (offset) => [offset] },
      { key: "speed", label: "Speed", unit: "m/s", blank: "as animated" },
      { key: "switch", label: "Switch", blank: "none", read: String },
    ],
  },
  switch: { name: "Switch", asked: ["a switch", "switches"] },
  solid: { name: "Solid", asked: ["solid", "solid"], needsFaces: true },
  clip: { name: "Unseen wall", asked: ["an unseen wall", "unseen walls"], needsFaces: true },
  ignore: { name: "Ignore", asked: ["ignore it", "ignore them"] },
};

/** As it is written there, since case is ignored. */
const keyIn = (roles: Roles, pattern: string): string | undefined =>
  Object.keys(roles).find((key) => key.toLowerCase() === pattern.toLowerCase());

export function markingOf(roles: Roles, pattern: string): Marking | undefined {
  const key = keyIn(roles, pattern);
  const value = key === undefined ? undefined : roles[key];
  return typeof value === "string" ? { role: value } : value;
}

/** With no marking, the pattern goes. A role that needs nothing else is written as its name. */
export function withMarking(roles: Roles, pattern: string, marking?: Marking): Roles {
  const [key, fields] = [keyIn(roles, pattern) ?? pattern, Object.entries({ ...marking })];
  const given = fields.filter(([, value]) => value !== undefined);
  const entries = Object.entries({ ...roles, [key]: given.length > 1 ? Object.fromEntries(given) : marking?.role });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Roles;
}

export const freshMarking = (role: Role): Marking => ({ role, ...ROLES[role].given });

/** Nothing can be guessed of where a teleporter leads, so each is taken by itself. */
export const withProposals = (roles: Roles, groups: NodeGroup[]): Roles =>
  groups.reduce(
    (next, { pattern, proposed }) =>
      proposed && proposed !== "teleporter" ? withMarking(next, pattern, freshMarking(proposed)) : next,
    roles,
  );

export function typedValue(text: string): unknown {
  const numbers = text.split(/[\s,;]+/).map(Number);
  if (!numbers.every(Number.isFinite)) return text;
  return numbers.length === 1 ? numbers[0] : numbers;
}

/** The patterns that match no node. */
export const unmatched = (roles: Roles, problems: Problem[]): string[] =>
  Object.keys(roles).filter((pattern) => problems.some(({ path }) => path === `level.mesh.roles.${pattern}`));

/** In place of the engine's refusal, while a teleporter that was just chosen has nowhere to lead. */
export function awaitedIn(roles: Roles = {}): string | undefined {
  const pattern = Object.keys(roles).find((key) => roles[key] === "teleporter");
  return pattern && `Say where ${labelOf(pattern)} leads: to a node’s name, or to a point.`;
}

export const labelOf = (pattern: string): string => pattern.replaceAll("*", "…") || "No name";
