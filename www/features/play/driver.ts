// Records a person's input into their pane. Wall time only chooses how many ticks each request holds it for.
import { TICKS_PER_SECOND, type Control } from "../../engine/types.js";
import { engine } from "../../shell/engine.js";
import { changesOnShow, frameOnShow, LONGEST_FRAME, showLive } from "../../shell/playback.js";
import { cameraTurner, inWorld } from "./camera.js";
import { gamepadPoller } from "./gamepad.js";
import { isLevel, type Hands } from "./hands.js";
import type { Part } from "./part.js";
import { Presses } from "./presses.js";

const MOST_BORROWED = 1;
const MOST_OWED = LONGEST_FRAME * TICKS_PER_SECOND;

interface Drive {
  revision: number;
  part: Part;
  hands: Hands;
  /** Ends the drive. */
  signal: AbortSignal;
  /** Called at the first input, which starts the clock. */
  onStart: () => void;
  /** Called when the course or the time has run out, or the gamepad asks to stop. */
  onEnd: () => void;
}

/** Off the ground, a flyer keeps its height until it is asked up or down. On the ground it walks. */
function hovering({ pane, flyer }: Part, { up, down }: Control): Control {
  const body = flyer === undefined ? undefined : frameOnShow.value?.panes[pane]?.agents[flyer];
  return body && !body.grounded && !up && !down ? { climb: 0 } : {};
}

export function drive({ revision, part, hands, signal, onStart, onEnd }: Drive): void {
  const pollGamepad = gamepadPoller(hands, part, onEnd);
  const turnCamera = cameraTurner(hands, part.pointer === "looks");
  const presses = new Presses(part.bindings);
  let hasStarted = false;
  let isRecording = false;
  /** Ticks by which the run is behind the wall clock. */
  let owed = 0;

  function animate(before: number, now: number): void {
    if (!signal.aborted) pollGamepad();
    if (signal.aborted) return;
    requestAnimationFrame((next) => animate(now, next));
    const seconds = Math.min((now - before) / 1000, LONGEST_FRAME);
    turnCamera(seconds);
    if (hasStarted) owed = Math.min(owed + seconds * TICKS_PER_SECOND, MOST_OWED);
    advance();
  }

  /** One request is in flight at a time. A press borrows a tick if none is due, and so goes out at once. */
  function advance(): void {
    const isUrgent = hands.hasNews || (!hasStarted && !isLevel(hands.tilt));
    const ticks = Math.max(Math.round(owed), isUrgent && owed > -MOST_BORROWED ? 1 : 0);
    if (ticks === 0 || isRecording || signal.aborted) return;
    if (!hasStarted) onStart();
    hasStarted = true;
    void record(ticks);
  }

  async function record(due: number): Promise<void> {
    const taken = hands.take();
    const { down, ticks } = presses.next(taken, due);
    const buttons = Object.fromEntries(down.map((action) => [action, true]));
    const control = { steer: inWorld(taken.tilt), ...buttons, ...hovering(part, buttons), ...part.control?.(taken) };
    owed -= ticks;
    isRecording = true;
    const played = await engine.call((worker) => worker.record(revision, part.pane, control, ticks, changesOnShow()));
    isRecording = false;
    if (signal.aborted) return;
    if (played) showLive(played.frame);
    if (!played?.isRunning) onEnd();
    else if (hands.hasNews) advance();
  }

  hands.onNews = advance;
  requestAnimationFrame((now) => animate(now, now));
}
