// What the inspector offers. A new setting is an entry here.
import { DEFAULT_BODY, DEFAULT_TRACES } from "../../build/types/scenario.js";
import { paneScenarios, valueAt } from "../engine/patch.js";
import { agentPlaces } from "../engine/places.js";
import type { Body, Method, Scenario, TraceSettings } from "../engine/types.js";
import { inCrowd } from "./crowd-settings.js";
import { FIGHTER_SECTIONS } from "./fighter-settings.js";
import { PATH_SECTIONS } from "./path-settings.js";
import { PATROL_SECTIONS } from "./patrol-settings.js";
import { choice, onLevel, slider, within, type Control, type Locate, type Section, type Setting } from "./setting.js";

const inMesh =
  (key: string): Locate =>
  (scenario) =>
    scenario.level?.mesh ? ["level", "mesh", key] : undefined;
const inFacility =
  (key: string): Locate =>
  (scenario) =>
    scenario.level?.facility ? ["level", "facility", key] : undefined;

export const inBody = (key: keyof Body): Locate =>
  onLevel((scenario, agent) => within(agentPlaces(scenario)[agent]?.body ?? ["body"], key));

function bodySetting(label: string, key: keyof Body, control: Control): Setting {
  return { label, locate: inBody(key), fallback: DEFAULT_BODY[key], control };
}

/** Named as the panes of a race are. */
export const METHODS: [Method, string][] = [
  ["walk", "Walking only"],
  ["step-height", "Raised step height"],
  ["manual-links", "Hand-placed links"],
  ["step-height-and-links", "Both"],
  ["generated", "Generated links"],
  ["voxel", "Voxel search"],
];

const castsTraces = (method: unknown): boolean => method === "step-height" || method === "step-height-and-links";

const methodOf = onLevel((scenario, agent) => within(agentPlaces(scenario)[agent]?.task, "method"));

/** Only while some pane has a use for it. A pane sees the other panes too, so one row serves a whole race. */
const ifAnyPane =
  (other: Locate, needsIt: (value: unknown) => boolean, locate: Locate): Locate =>
  (scenario, agent) => {
    const isNeeded = (pane: Scenario): boolean => {
      const path = other(pane, agent);
      return path !== undefined && needsIt(valueAt(pane, path));
    };
    return paneScenarios(scenario).some(isNeeded) ? locate(scenario, agent) : undefined;
  };

function traceSetting(label: string, key: keyof TraceSettings, control: Control): Setting {
  const [forAgent, forCrowd] = [methodOf, inCrowd("method")].map((method) =>
    ifAnyPane(method, castsTraces, () => ["traces", key]),
  );
  // A crowd has its own rule for being stuck.
  const isCourses = key === "timeout" || key === "replans";
  const locate: Locate = (...given) => forAgent?.(...given) ?? (isCourses ? undefined : forCrowd?.(...given));
  return { label, locate, fallback: DEFAULT_TRACES[key], control };
}

const withVoxels = (locate: Locate): Locate => ifAnyPane(methodOf, (method) => method === "voxel", locate);

const methodsFor = (seen: Scenario, agent: number): Control =>
  choice(...METHODS.filter(([method]) => method !== "voxel" || agentPlaces(seen)[agent]?.task.at(-1) === "course"));

export const SECTIONS: Section[] = [
  {
    title: "Mesh",
    settings: [
      { label: "Scale", locate: inMesh("scale"), fallback: 1, control: { kind: "number", unit: "m/unit" } },
      { label: "Up axis", locate: inMesh("up"), fallback: "y", control: choice(["y", "Y"], ["z", "Z"]) },
    ],
  },
  {
    title: "Facility",
    settings: [
      { label: "Columns", locate: inFacility("columns"), fallback: 4, control: slider(1, 10, 1) },
      { label: "Rows", locate: inFacility("rows"), fallback: 3, control: slider(1, 10, 1) },
      {
        label: "Layout seed",
        locate: inFacility("seed"),
        fallback: undefined,
        control: { kind: "number", blank: "the run's" },
      },
    ],
  },
  {
    title: "Crowd",
    settings: [
      { label: "Count", locate: inCrowd("count"), fallback: undefined, control: { kind: "number" } },
      {
        label: "Method",
        locate: inCrowd("method"),
        fallback: "generated",
        control: choice(...METHODS.filter(([method]) => method !== "voxel")),
      },
    ],
  },
  ...PATROL_SECTIONS,
  ...FIGHTER_SECTIONS,
  ...PATH_SECTIONS,
  {
    title: "Body",
    settings: [
      bodySetting("Run speed", "runSpeed", slider(0.5, 15, 0.1, "m/s")),
      bodySetting("Jump speed", "jumpSpeed", slider(0, 16, 0.1, "m/s")),
      bodySetting("Gravity", "gravity", slider(2, 40, 0.2, "m/s²")),
      bodySetting("Air control", "airControl", slider(0, 40, 0.5, "m/s²")),
      bodySetting("Air speed cap", "maxAirSpeed", slider(0, 20, 0.5, "m/s")),
      bodySetting("Max drop", "maxDrop", slider(0, 12, 0.1, "m")),
      bodySetting("Radius", "radius", slider(0.1, 0.9, 0.05, "m")),
      bodySetting("Height", "height", slider(0.8, 4, 0.1, "m")),
      bodySetting("Step height", "stepHeight", slider(0, 1.5, 0.05, "m")),
      bodySetting("Max slope", "maxSlope", slider(0, 85, 1, "°")),
    ],
  },
  {
    title: "Moves, each off at 0",
    settings: [
      bodySetting("Acceleration", "acceleration", slider(0, 60, 1, "m/s²")),
      bodySetting("Braking", "braking", slider(0, 60, 1, "m/s²")),
      bodySetting("Hook range", "hookRange", slider(0, 30, 0.5, "m")),
      bodySetting("Bounce speed", "bounceSpeed", slider(0, 25, 0.5, "m/s")),
      {
        ...bodySetting("Bounce cooldown", "bounceCooldown", slider(0, 10, 0.1, "s")),
        locate: ifAnyPane(inBody("bounceSpeed"), Boolean, inBody("bounceCooldown")),
      },
      { ...bodySetting("Fly speed", "flySpeed", slider(0, 20, 0.5, "m/s")), locate: withVoxels(inBody("flySpeed")) },
    ],
  },
  {
    title: "Links",
    settings: [
      {
        label: "Method",
        locate: methodOf,
        fallback: "generated",
        control: choice(...METHODS),
        adapt: (seen, agent) => ({ control: methodsFor(seen, agent) }),
      },
      { label: "Margin", locate: onLevel(() => ["margin"]), fallback: 0, control: slider(0, 1.5, 0.05, "m") },
    ],
  },
  {
    title: "Voxel search",
    settings: [
      {
        label: "Voxel size",
        locate: withVoxels(() => ["voxels", "cell"]),
        fallback: undefined,
        control: { kind: "number", unit: "m", blank: "by the body" },
      },
      {
        label: "Search budget",
        locate: withVoxels(() => ["voxels", "budget"]),
        fallback: 100_000,
        control: { kind: "number", unit: "moves a leg" },
      },
    ],
  },
  {
    title: "Jump traces",
    settings: [
      traceSetting("Steep above", "steepAngle", slider(0, 90, 1, "°")),
      traceSetting("Same wall", "sameWall", slider(0, 1, 0.01, "m")),
      traceSetting("Low ray start", "lowStart", slider(0, 1, 0.05)),
      traceSetting("Overrun", "overrun", slider(0, 1, 0.05)),
      traceSetting("Sphere reach", "sphereShare", slider(0, 1, 0.05)),
      traceSetting("Stuck after", "timeout", slider(0.5, 10, 0.5, "s")),
      traceSetting("Replans", "replans", slider(0, 10, 1)),
    ],
  },
  {
    title: "Run",
    settings: [
      { label: "Seed", locate: () => ["seed"], fallback: 0, control: { kind: "number" } },
      {
        label: "Route search",
        locate: onLevel(() => ["search"]),
        fallback: "exact",
        control: choice(["exact", "Exact"], ["a-star", "A* and funnel"], ["dijkstra", "Dijkstra"]),
      },
    ],
  },
];
