// The part of a runner in a race.
import type { JSX } from "preact";
import { paneScenarios } from "../../engine/patch.js";
import type { CourseReport, Scenario } from "../../engine/types.js";
import { several } from "../../engine/units.js";
import { update } from "../../reactive/update.js";
import { verdictOnShow } from "../../shell/answers/verdicts.js";
import { display } from "../../shell/display.js";
import { frameOnShow } from "../../shell/playback.js";
import { stage } from "../../shell/staging.js";
import { poses } from "../../stage/poses.js";
import { count, seconds } from "../../ui/format.js";
import { poseForNow } from "./camera.js";
import { JUMP, TELEPORT, withMoves, type Binding, type Spare } from "./controls.js";
import { Hud } from "./Hud.js";
import { canTeleportIn, keepLap, MAX_PANES, panesDuring, type LineUp } from "./lineup.js";
import { playerName } from "./names.js";
import type { Kept, Part } from "./part.js";
import { courseIn, lastSplit, setbacksIn, splitText, wayToCheckpoint } from "./progress.js";

/** With a hook: body heights across the screen, and degrees down from straight above. */
const [SWING_SPAN, SWING_TILT] = [7.5, 80];

const RESET: Binding = { action: "reset", does: "back to checkpoint", label: "Back", keys: ["KeyR"], pad: "Y" };

const SPARE: Spare = {
  usual: { hook: { pad: "RT", mouse: "Right-click" }, crouch: { pad: "LT" }, up: { pad: "RB" }, down: { pad: "LB" } },
  pads: ["B", "X", "RS", "LS"],
};

/** From farther off and lower down, so that the anchors ahead are in the picture. */
function lookUpAtAnchors(pane: number, signal: AbortSignal): void {
  const person = frameOnShow.value?.panes[pane]?.agents[0];
  if (!person || poses.value["3d chase"]) return;
  poseForNow("3d chase", { target: person.position, span: SWING_SPAN * person.height, tilt: SWING_TILT }, signal);
}

/** It waits for the verdict, which has the times of rivals that are still running. */
function Comparison(): JSX.Element | null {
  const panes = verdictOnShow.value?.panes;
  const split = panes && lastSplit(panes, panes.length - 1);
  return split ? <>, {splitText(split)}</> : null;
}

function resultOf({ time, reached, legs }: CourseReport, { displaced }: LineUp, isKept: boolean): Kept["result"] {
  const fate = isKept
    ? "Your run is now a ghost in the race, and the link carries it."
    : `This run was not kept. A race has room for ${MAX_PANES} runners, and your best lap holds the last place.`;
  const setbacks = setbacksIn(legs);
  return {
    title: `${reached === legs.length ? "Finished in" : "Stopped after"} ${seconds(time)}`,
    figures: [
      `${count(reached)} of ${count(legs.length)} checkpoints`,
      setbacks > 0 && `, ${several(setbacks, "restart")}`,
      isKept && <Comparison />,
    ],
    note: displaced ? `${fate} ${displaced.name} left to make room, as a race has ${MAX_PANES} places.` : fate,
  };
}

export function runnerPart(scenario: Scenario, lineUp: LineUp): Part {
  const during = { ...scenario, panes: panesDuring(lineUp) };
  const pane = during.panes.length - 1;
  const { body, level } = paneScenarios(during)[pane] ?? scenario;
  const teleport: Binding[] = canTeleportIn(scenario) ? [{ ...TELEPORT, pad: "X" }] : [];
  return {
    during,
    pane,
    needsRehearsal: paneScenarios(during).some(({ body, level }) => body?.hookRange && level?.anchors?.length),
    bindings: [...withMoves([JUMP, ...teleport], SPARE, body, level), RESET],
    pointer: "looks",
    flyer: body?.flySpeed ? 0 : undefined,
    Hud: ({ isReady }) => <Hud scenario={during} pane={pane} isReady={isReady} />,
    takeView(signal) {
      if (body?.hookRange) lookUpAtAnchors(pane, signal);
      update(display, { ghosts: true, focus: pane, chase: true });
      const way = wayToCheckpoint(during, frameOnShow.value?.panes[pane]);
      if (way) stage.lookAlong([way[0], way[2]]);
    },
    after(recording, last) {
      const course = courseIn(last.panes[pane]?.report);
      if (!course) return undefined;
      const { time, reached, legs } = course;
      const { panesNamed, isKept } = keepLap(lineUp, recording, reached === legs.length ? time : Infinity);
      return {
        named: (name) => ({ ...scenario, panes: panesNamed(name) }),
        takesName: true,
        result: resultOf(course, lineUp, isKept),
        hasEveryMove: lineUp.moves !== undefined,
        view: { focus: panesNamed(playerName()).length - 1 },
      };
    },
  };
}
