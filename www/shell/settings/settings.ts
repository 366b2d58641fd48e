// What the inspector offers. A new setting is an entry here.
import { EXTRA_MOVES, fieldOf, USUAL_MOVES, valueIn } from "../../engine/moves.js";
import { valueAt, type Path } from "../../engine/patch.js";
import { agentPlaces, bodyOf } from "../../engine/places.js";
import { isInAir, pathOf } from "../../engine/representations.js";
import type { Body, Method, MoveInfo, Scenario, TraceSettings, ValueInfo } from "../../engine/types.js";
import { choice, slider, type Control } from "../../ui/control.js";
import { usesSeed } from "../seeds.js";
import { tidy } from "../editing/rounding.js";
import { boundsOf, makingRoom, withFlight } from "./body.js";
import { SWITCH, typed } from "./controls.js";
import { inCrowd } from "./crowd.js";
import { FIGHTER_SECTIONS } from "./fighter.js";
import { ifAnyPane, onLevel, where, type Condition, type Locate } from "./locate.js";
import { PATH_SECTIONS } from "./path.js";
import { PATROL_SECTIONS } from "./patrol.js";
import type { Sections, Setting } from "./setting.js";

const inLevel = (part: "mesh" | "facility", key: string): Locate =>
  where(
    ({ level }) => Boolean(level?.[part]),
    () => ["level", part, key],
  );

const bodyAt = (seen: Scenario, agent: number): Path => agentPlaces(seen)[agent]?.body ?? ["body"];

export const inBody = (key: keyof Body): Locate => onLevel((seen, agent) => [...bodyAt(seen, agent), key]);

const bodySetting = (label: string, key: keyof Body, control: Setting["control"]): Setting => ({
  label,
  locate: inBody(key),
  control,
  prepare: makingRoom,
});

/** A path's body only walks, so this asks whether any other has the same values. */
function isMoreThanWalker(seen: Scenario, agent: number): boolean {
  const own = bodyAt(seen, agent).join();
  const users = agentPlaces(seen).filter(({ body }) => body.join() === own);
  const isSpawned = own === "body" && Boolean(seen.crowd ?? seen.commands?.length);
  return isSpawned || users.length === 0 || users.some(({ path }) => !path);
}

/** Narrowed portals and a point's floor are baked to a share of the body's radius, even so. */
function hasBodysRadius(seen: Scenario, agent: number): boolean {
  const { radius, sizing } = pathOf(seen, agent) ?? {};
  return !radius || sizing === "portals" || isMoreThanWalker(seen, agent);
}

const ifBody = (uses: Condition, setting: Setting): Setting => ({
  ...setting,
  locate: ifAnyPane(uses, setting.locate),
});
const inAir = (setting: Setting): Setting => ifBody(isMoreThanWalker, setting);

/** Named as the panes of a race are. */
export const METHODS: [Method, string][] = [
  ["walk", "Walking only"],
  ["step-height", "Raised step height"],
  ["manual-links", "Hand-placed links"],
  ["step-height-and-links", "Both"],
  ["generated", "Generated links"],
  ["voxel", "Voxel search"],
  ["volume", "Flying"],
];

const TRACING: Method[] = ["step-height", "step-height-and-links"];
const LINKED: Method[] = ["manual-links", "step-height-and-links", "generated"];
const ON_NAVMESH: Method[] = ["walk", ...TRACING, ...LINKED];

/** A path has a map instead, and a recorded course has its inputs. */
const methodOf = onLevel((seen, agent) => {
  const { task = [], path, fighter } = agentPlaces(seen)[agent] ?? {};
  const isPlanned = task.length > 0 && !path && (fighter ?? !valueAt(seen, [...task, "recording"]));
  return isPlanned ? [...task, "method"] : undefined;
});

/** Of all who find their own way. A bare level is shown, and asked for routes, by the usual method. */
function methodsIn(seen: Scenario): Method[] {
  const agents = agentPlaces(seen);
  const places = [...agents.map((_, agent) => methodOf(seen, agent)), inCrowd("method")(seen, 0)];
  const own = places.flatMap((place) => (place ? [valueAt(seen, place)] : []));
  const spawned = (seen.commands ?? []).map((command) => valueAt(command, ["do", "spawn", "method"]));
  const all = [...own, ...spawned, ...(agents.length === 0 && !seen.crowd ? [undefined] : [])];
  return all.map((method) => (method ?? "generated") as Method);
}

const forMethods = (methods: Method[], locate: Locate): Locate =>
  onLevel(ifAnyPane((seen) => methodsIn(seen).some((method) => methods.includes(method)), locate));

function traceSetting(label: string, key: keyof TraceSettings, control: Control): Setting {
  const own = forMethods(TRACING, () => ["traces", key]);
  // A crowd has its own rule for being stuck.
  const isCourses = key === "timeout" || key === "replans";
  return { label, control, locate: isCourses ? ifAnyPane((seen) => agentPlaces(seen).length > 0, own) : own };
}

const searchesVoxels: Condition = (seen, agent) => methodsIn(seen).includes("voxel") && !bodyOf(seen, agent)?.flySpeed;

const hasVoxels: Condition = (seen, agent) =>
  methodsIn(seen).includes("voxel") || ["dense", "octree"].includes(pathOf(seen, agent)?.map ?? "");

const mayFly: Condition = (seen, agent) =>
  methodsIn(seen).some((method) => method === "voxel" || method === "volume") ||
  isInAir(pathOf(seen, agent) ?? {}) ||
  Boolean(seen.audit);

/** It offers only what the rest of the body allows. A move's first value has one more notch, for off. */
function sliderFor(value: ValueInfo, isFirst: boolean, body?: Body | null): Control {
  const [least, most] = boundsOf(fieldOf(value), body) ?? [0, value.most];
  const startsOff = isFirst && least > 0;
  return {
    ...slider(startsOff ? tidy(least - value.step) : least, most, value.step, value.unit || undefined),
    startsOff,
  };
}

/** Its later values show only once its first is above 0, and none unless the level has the volumes that it needs. */
function moveSettings({ name, values, volumes }: MoveInfo): Setting[] {
  return values.map((value, place) => {
    const [first = value] = values;
    const applies: Condition = (seen, agent) =>
      (place === 0 || valueIn(bodyOf(seen, agent), first) > 0) &&
      (!volumes || Boolean(valueAt(seen, ["level", volumes, 0])));
    const setting = bodySetting(value.label, fieldOf(value), (seen, agent) =>
      sliderFor(value, place === 0, bodyOf(seen, agent)),
    );
    const locate = ifAnyPane(applies, setting.locate);
    return ifBody(name === "fly" ? mayFly : isMoreThanWalker, {
      ...setting,
      locate,
      fallback: (seen, agent) => valueIn({ ...bodyOf(seen, agent), [value.name]: undefined }, value),
    });
  });
}

/** Where there is anyone to avoid. A crowd has a switch of its own. */
const inCompany = onLevel((seen) =>
  agentPlaces(seen).length > (seen.crowd ? 0 : 1) || seen.commands?.length ? ["avoidance"] : undefined,
);

export const JUMPING = "Jumping and falling";

const BY_TITLE: Sections = {
  Mesh: [
    { label: "Scale", locate: inLevel("mesh", "scale"), control: typed("m/unit") },
    { label: "Up axis", locate: inLevel("mesh", "up"), fallback: "y", control: choice(["y", "Y"], ["z", "Z"]) },
  ],
  Facility: [
    { label: "Columns", locate: inLevel("facility", "columns"), control: slider(1, 10, 1) },
    { label: "Rows", locate: inLevel("facility", "rows"), control: slider(1, 10, 1) },
    { label: "Layout seed", locate: inLevel("facility", "seed"), control: typed(undefined, "the run's") },
  ],
  Crowd: [
    { label: "Count", locate: inCrowd("count"), control: typed() },
    { label: "Method", locate: inCrowd("method"), control: choice(...METHODS), prepare: withFlight },
  ],
  ...PATROL_SECTIONS,
  ...FIGHTER_SECTIONS,
  ...PATH_SECTIONS,
  Body: [
    bodySetting("Run speed", "runSpeed", slider(0.5, 15, 0.1, "m/s")),
    ifBody(hasBodysRadius, bodySetting("Radius", "radius", slider(0.1, 0.9, 0.05, "m"))),
    bodySetting("Height", "height", slider(0.8, 4, 0.1, "m")),
    bodySetting("Step height", "stepHeight", slider(0, 1.5, 0.05, "m")),
    bodySetting("Max slope", "maxSlope", slider(0, 85, 1, "°")),
  ],
  [JUMPING]: [
    ...USUAL_MOVES.filter(({ volumes }) => !volumes).flatMap(moveSettings),
    inAir(bodySetting("Gravity", "gravity", slider(2, 40, 0.2, "m/s²"))),
    inAir(bodySetting("Air control", "airControl", slider(0, 40, 0.5, "m/s²"))),
    inAir(bodySetting("Air speed cap", "maxAirSpeed", slider(0, 20, 0.5, "m/s"))),
    inAir(bodySetting("Max drop", "maxDrop", slider(0, 12, 0.1, "m"))),
  ],
  "Moves, each off at 0": [...EXTRA_MOVES, ...USUAL_MOVES.filter(({ volumes }) => volumes)].flatMap(moveSettings),
  "Limits, each off at 0": [
    bodySetting("Acceleration", "acceleration", slider(0, 60, 1, "m/s²")),
    bodySetting("Braking", "braking", slider(0, 60, 1, "m/s²")),
    inAir(bodySetting("Lethal drop", "lethalDrop", slider(0, 30, 0.5, "m"))),
  ],
  Links: [
    { label: "Method", locate: methodOf, control: choice(...METHODS), prepare: withFlight },
    { label: "Margin", locate: forMethods(LINKED, () => ["margin"]), control: slider(0, 1.5, 0.05, "m") },
  ],
  "Voxel search": [
    {
      label: "Voxel size",
      locate: onLevel(ifAnyPane(hasVoxels, () => ["voxels", "cell"])),
      control: typed("m", "by the body"),
    },
    {
      label: "Search budget",
      locate: onLevel(ifAnyPane(searchesVoxels, () => ["voxels", "budget"])),
      control: typed("moves a leg"),
    },
  ],
  "Jump traces": [
    traceSetting("Steep above", "steepAngle", slider(0, 90, 1, "°")),
    traceSetting("Same wall", "sameWall", slider(0, 1, 0.01, "m")),
    traceSetting("Low ray start", "lowStart", slider(0, 1, 0.05)),
    traceSetting("Overrun", "overrun", slider(0, 1, 0.05)),
    traceSetting("Sphere reach", "sphereShare", slider(0, 1, 0.05)),
    traceSetting("Stuck after", "timeout", slider(0.5, 10, 0.5, "s")),
    traceSetting("Replans", "replans", slider(0, 10, 1)),
  ],
  Run: [
    { label: "Seed", locate: ifAnyPane(usesSeed, () => ["seed"]), control: typed() },
    { label: "Keep apart", locate: inCompany, control: SWITCH },
    {
      label: "Route search",
      locate: forMethods(ON_NAVMESH, () => ["search"]),
      fallback: "exact",
      control: choice(["exact", "Exact"], ["a-star", "A* and funnel"], ["dijkstra", "Dijkstra"]),
    },
  ],
};

export const SECTIONS = Object.entries(BY_TITLE).map(([title, settings]) => ({ title, settings }));
