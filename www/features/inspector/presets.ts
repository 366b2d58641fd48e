// The bodies of some engines' and games' own characters. docs/page.md gives each value's source and conversion.
import { DEFAULT_BODY } from "../../../build/types/scenario.js";
import { bindings, writtenEverywhere } from "../../engine/patch.js";
import type { Body, Scenario } from "../../engine/types.js";
import { edit, session } from "../../shell/session.js";
import { inBody } from "../../shell/settings/settings.js";

/** How far a body may drop is a rule of the game, and no source's inertia converts, so a preset leaves these alone. */
const RULES = ["maxDrop", "lethalDrop", "acceleration", "braking"];

export interface Preset {
  name: string;
  /** What it leaves out takes Wayleap's default. */
  body: Body;
  note?: string;
}

const KEYS = Object.keys(DEFAULT_BODY).filter((key) => !RULES.includes(key)) as (keyof Body)[];

const UNREAL = { stepHeight: 0.45, maxSlope: 44.77, runSpeed: 5, jumpSpeed: 7, maxAirSpeed: 5 };

export const PRESETS: Preset[] = [
  { name: "Wayleap", body: {} },
  {
    name: "Unreal Blueprint",
    body: { ...UNREAL, radius: 0.35, height: 1.8, gravity: 17.15, airControl: 5.25 },
    note: "The Blueprint third-person template, which scales gravity by 1.75.",
  },
  {
    name: "Unreal C++",
    body: { ...UNREAL, radius: 0.42, height: 1.92, gravity: 9.8, airControl: 7.168 },
    note: "The C++ third-person template, which leaves gravity as it is.",
  },
  {
    name: "Unity",
    body: { radius: 0.28, height: 1.8, stepHeight: 0.25, maxSlope: 45, runSpeed: 5.335, jumpSpeed: 6, gravity: 15 },
    note: "Starter Assets, sprinting. It has no figure for air control.",
  },
  {
    name: "Godot",
    body: {
      radius: 0.5,
      height: 2,
      maxSlope: 45,
      runSpeed: 5,
      jumpSpeed: 4.5,
      gravity: 9.8,
      airControl: 600,
      maxAirSpeed: 5,
    },
    note: "The CharacterBody3D template. It has no step height.",
  },
  {
    name: "Quake III",
    body: {
      radius: 0.47,
      height: 1.75,
      stepHeight: 0.5625,
      maxSlope: 45.5,
      runSpeed: 10,
      jumpSpeed: 8.44,
      gravity: 25,
      airControl: 10,
      maxAirSpeed: 10,
      crouchHeight: 1.25,
      crouchSpeed: 2.5,
      swimSpeed: 5,
    },
    note: "At 32 units to a metre, and without strafe jumping.",
  },
  {
    name: "Platformer",
    body: {
      radius: 0.3,
      height: 1,
      maxSlope: 45,
      runSpeed: 4.167,
      jumpSpeed: 7,
      gravity: 25,
      airControl: 41.67,
      maxAirSpeed: 4.167,
      airJumps: 1,
    },
    note: "Kenney's Starter Kit 3D Platformer, which jumps twice. It has no step height.",
  },
];

/** The preset that an agent's body matches in every pane. */
export function presetOf(scenario: Scenario, agent: number): Preset | undefined {
  const holds = (body: Body, key: keyof Body): boolean =>
    bindings(scenario, (seen) => inBody(key)(seen, agent)).every(
      ({ value = DEFAULT_BODY[key] }) => value === (body[key] ?? DEFAULT_BODY[key]),
    );
  return PRESETS.find(({ body }) => KEYS.every((key) => holds(body, key)));
}

export function applyPreset({ body }: Preset, agent: number): void {
  // What is left unwritten would be the level file's, where that has a body.
  const { fileBody = {} } = session.value.draft ?? {};
  const valueOf = (key: keyof Body) => body[key] ?? (key in fileBody ? DEFAULT_BODY[key] : undefined);
  const withKey = (scenario: Scenario, key: keyof Body): Scenario =>
    writtenEverywhere(scenario, (seen) => inBody(key)(seen, agent), valueOf(key));
  edit((scenario) => KEYS.reduce(withKey, scenario));
}
