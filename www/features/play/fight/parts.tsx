// The parts of a fighter and of a target. Either has one pane to itself while it plays.
import { paneScenarios, writtenEverywhere } from "../../../engine/patch.js";
import { bodyOf } from "../../../engine/places.js";
import type { PaneFrame } from "../../../engine/protocol.js";
import { TICKS_PER_SECOND, type Agent, type Control, type Scenario, type Vector } from "../../../engine/types.js";
import { several } from "../../../engine/units.js";
import { update } from "../../../reactive/update.js";
import { display } from "../../../shell/display.js";
import { YOU } from "../../../shell/earlier-runs.js";
import { Sheet } from "../../../shell/editing/sheet.js";
import { Surfaces } from "../../../shell/editing/surfaces.js";
import { frameOnShow } from "../../../shell/playback.js";
import type { Run } from "../../../shell/session.js";
import { stage } from "../../../shell/staging.js";
import { atHeight } from "../../../stage/buffers.js";
import { minus, plus } from "../../../stage/vectors.js";
import { seconds } from "../../../ui/format.js";
import { inWorld, poseForNow } from "../camera.js";
import { JUMP, TELEPORT, withMoves, type Binding, type Spare } from "../controls.js";
import { isLevel, type Taken } from "../hands.js";
import { canTeleportIn } from "../lineup.js";
import type { Joining, Part } from "../part.js";
import { fighterIn } from "../progress.js";
import { aimAlong, bearingAlong, roughly } from "./aiming.js";
import { entryInto, sharesTarget, withRecording, type Entry } from "./entry.js";
import { FightHud } from "./FightHud.js";
import { guestName } from "./roster.js";

/** Seconds: how long a person may play at the least, and how long a fight lasts unless its scenario says. */
const [LEAST_PLAY, USUAL_DURATION] = [180, 120];
/** In body heights, across the screen's shorter side; and degrees down from straight above. */
const [PLAN_SPAN, ORBIT_SPAN, ORBIT_TILT] = [20, 8, 55];
/** Metres. A finer place would only lengthen the link. */
const PLACE_STEP = 0.2;

const BINDINGS: Binding[] = [
  { action: "fire", does: "fire", label: "Fire", keys: ["KeyJ"], mouse: "Click", pad: "RT" },
  { action: "shield", does: "shield", label: "Shield", keys: ["KeyK"], mouse: "Right-click", pad: "LT" },
  JUMP,
  { action: "strike", does: "strike", label: "Strike", keys: ["KeyC", "KeyL"], mouse: "Middle-click", pad: "B" },
  { action: "reload", does: "reload", label: "Reload", keys: ["KeyR"], pad: "X" },
  { ...TELEPORT, pad: "Y" },
];

const SPARE: Spare = {
  usual: { hook: { pad: "RS" }, up: { pad: "Up" }, down: { pad: "Down" } },
  pads: ["LS", "RS", "Back", "Left", "Right"],
};

const ADVICE = "Scrub back to see why the bots did what they did. The link carries it.";

const livePane = (): PaneFrame | undefined => frameOnShow.value?.panes[0];

function fighterBindings(seen: Scenario, { agent, settings: { weapon, melee, shield = true } }: Entry): Binding[] {
  const hasGun = weapon !== "none";
  const uses: Record<string, boolean> = {
    fire: hasGun,
    reload: hasGun,
    shield,
    strike: shield || Boolean(melee),
    teleport: canTeleportIn(seen),
  };
  const own = BINDINGS.filter(({ action }) => uses[action] ?? true);
  return withMoves(own, SPARE, bodyOf(seen, agent), seen.level);
}

function fighterControl({ agent, settings: { team } }: Entry, { actions, held, pointer, aim }: Taken): Control {
  const wants = (action: "fire" | "shield" | "strike" | "reload"): boolean => actions.has(action) || held.has(action);
  const buttons = { fire: wants("fire"), shield: wants("shield"), strike: wants("strike"), reload: wants("reload") };
  const [pane, [x, z]] = [livePane(), inWorld(aim)];
  const person = pane?.agents[agent];
  if (!pane || !person) return buttons;
  const enemies = pane.agents.filter(({ done }, other) => {
    const report = fighterIn(pane, other);
    return report && other !== agent && done > 0 && (!team || report.team !== team);
  });
  const ray = pointer && stage.sight(0)?.ray(pointer);
  const bearing: Vector | undefined = isLevel(aim) ? ray && bearingAlong(ray, person, enemies) : [x, 0, z];
  if (!bearing || Math.hypot(...bearing) === 0) return buttons;
  return { ...buttons, aim: buttons.fire ? aimAlong(bearing, person, enemies) : roughly(bearing) };
}

/** It runs on to where it was let go, unless it is steered. */
function targetControl({ agent }: Entry, surfaces: Surfaces): (taken: Taken) => Control {
  let goTo: Vector | undefined;
  return ({ pointer, tilt }) => {
    const [ray, target] = [pointer && stage.sight(0)?.ray(pointer), livePane()?.agents[agent]];
    if (ray && target) {
      const long = { from: ray.from, to: plus(ray.from, minus(ray.to, ray.from), 4) };
      const overNothing = ray.to[1] < ray.from[1] ? atHeight(ray.from, ray.to, target.position[1]) : goTo;
      goTo = surfaces.footing(long, PLACE_STEP) ?? overNothing;
    } else if (!isLevel(tilt) || target?.done === 0) goTo = undefined;
    return { goTo };
  };
}

/** From farther off than on a course, so that the enemies are in the picture. */
function followFighter({ agent }: Entry, signal: AbortSignal): void {
  const person = livePane()?.agents[agent];
  if (!person) return;
  const { position: target, height, heading } = person;
  poseForNow("plan chase", { target, span: PLAN_SPAN * height }, signal);
  poseForNow("3d chase", { target, span: ORBIT_SPAN * height, tilt: ORBIT_TILT }, signal);
  update(display, { ghosts: false, chase: true });
  stage.lookAlong(heading);
}

function lastingAtLeast(scenario: Scenario, time: number): Scenario {
  const ifShorter = (seen: Scenario) => ((seen.duration ?? USUAL_DURATION) < time ? ["duration"] : undefined);
  return writtenEverywhere(scenario, ifShorter, Math.ceil(time));
}

const unplayed = <Owner extends Pick<Agent, "course">>(owner: Owner): Owner =>
  owner.course ? { ...owner, course: { ...owner.course, recording: undefined } } : owner;

export function fightPart(run: Run, joining: Joining): Part | undefined {
  const { scenario } = run.draft;
  const { role, pane } = joining;
  const world = run.worlds[pane];
  if (!world) return undefined;
  const entry = entryInto(scenario, world, joining);
  const seen = paneScenarios(withRecording(entry, { inputs: "" }, YOU, pane))[pane] ?? scenario;
  // The first task with a recording is the one that is driven.
  const [{ course }, agents] = [unplayed(seen), seen.agents?.map(unplayed)];
  const during = lastingAtLeast({ ...seen, course, agents, panes: undefined, view: undefined }, LEAST_PLAY);
  const prompt = role === "target" ? "Drag, and the target runs there" : "The fight starts when you move";
  const handling: Pick<Part, "bindings" | "pointer" | "takeView" | "control"> =
    role === "target"
      ? {
          bindings: [JUMP],
          pointer: "leads",
          takeView: () => update(display, { ghosts: false, chase: false }),
          control: targetControl(entry, new Surfaces(new Sheet(scenario, pane), run)),
        }
      : {
          bindings: fighterBindings(seen, entry),
          pointer: "aims",
          takeView: (signal) => followFighter(entry, signal),
          control: (taken) => fighterControl(entry, taken),
        };
  return {
    ...handling,
    flyer: role === "fighter" && bodyOf(seen, entry.agent)?.flySpeed ? entry.agent : undefined,
    during,
    pane: 0,
    Hud: ({ isReady }) => <FightHud agent={entry.agent} prompt={isReady ? prompt : undefined} />,
    after(recording, { tick, panes: [last] }) {
      const report = fighterIn(last, entry.agent);
      if (!report) return undefined;
      const time = tick / TICKS_PER_SECOND;
      const isInEveryPane = role === "target" && sharesTarget(entry);
      // The hash is of how the run ended in the pane that was played.
      const kept = isInEveryPane ? { inputs: recording.inputs } : recording;
      const named = (name: string): Scenario =>
        lastingAtLeast(withRecording(entry, kept, guestName(name), isInEveryPane ? undefined : pane), time);
      const { hits, shots, kills, deaths } = report;
      const shooting =
        role === "target" ? "" : `${several(hits, "hit")} in ${several(shots, "shot")}, ${several(kills, "kill")}, `;
      const result = {
        title: `${role === "target" ? "Ran" : "Fought"} for ${seconds(time)}`,
        figures: shooting + several(deaths, "death"),
        note: `Your run is now part of ${isInEveryPane ? "every pane" : "the fight"}. ${ADVICE}`,
      };
      return { named, takesName: !entry.isBorrowed, result, joining };
    },
  };
}
