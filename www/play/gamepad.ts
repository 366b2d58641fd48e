// A gamepad, by the indices of the Gamepad API's standard mapping. It has no events for input, so it is polled.
import { isLevel, LEVEL, shaped, type Hands, type Tilt } from "./hands.js";
import type { Bindings } from "./part.js";

const BUTTONS = {
  south: 0,
  east: 1,
  west: 2,
  north: 3,
  leftBumper: 4,
  rightBumper: 5,
  leftTrigger: 6,
  rightTrigger: 7,
  start: 9,
  leftStick: 10,
  rightStick: 11,
  up: 12,
  down: 13,
  left: 14,
  right: 15,
};
const AXES = { leftX: 0, leftY: 1, rightX: 2, rightY: 3 };
const DEAD_ZONE = 0.2;
const FULL = 0.85;

export type PadButton = keyof typeof BUTTONS;

export function standardGamepads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad?.mapping === "standard" && pad.connected);
  } catch {
    // An embedding page may forbid gamepads, and an insecure one may lack them.
    return [];
  }
}

const isDown = (pad: Gamepad, name: PadButton): boolean => pad.buttons[BUTTONS[name]]?.pressed ?? false;
const axis = (pad: Gamepad, name: keyof typeof AXES): number => pad.axes[AXES[name]] ?? 0;

function tiltsOf(pad: Gamepad): Tilt[] {
  const between = (more: PadButton, less: PadButton): number => Number(isDown(pad, more)) - Number(isDown(pad, less));
  const stick: Tilt = [axis(pad, "leftX"), -axis(pad, "leftY")];
  const cross: Tilt = [between("right", "left"), between("up", "down")];
  return [stick, cross].map((tilt) => shaped(tilt, DEAD_ZONE, FULL));
}

/** Returns what to call on every animation frame. */
export function gamepadPoller(hands: Hands, { buttons, aims }: Bindings, stop: () => void): () => void {
  const names = Object.keys(BUTTONS) as PadButton[];
  const downOn = (pads: Gamepad[]) => names.filter((name) => pads.some((pad) => isDown(pad, name)));
  const firstOf = (tilts: Tilt[]): Tilt => tilts.find((tilt) => !isLevel(tilt)) ?? LEVEL;
  let wereDown = downOn(standardGamepads());
  return () => {
    const pads = standardGamepads();
    const areDown = downOn(pads);
    const right = firstOf(
      pads.map((pad) => shaped([axis(pad, "rightX"), aims ? -axis(pad, "rightY") : 0], DEAD_ZONE, 1)),
    );
    const bumpers = Number(areDown.includes("rightBumper")) - Number(areDown.includes("leftBumper"));
    hands.steer("gamepad", firstOf(pads.flatMap(tiltsOf)));
    hands.look("gamepad", aims ? bumpers : right[0]);
    if (aims) hands.aimStick(right);
    for (const name of names.filter((name) => areDown.includes(name) !== wereDown.includes(name))) {
      const [action, isPressed] = [buttons[name], areDown.includes(name)];
      if (action === "fire") hands.point();
      if (action) hands.hold(name, action, isPressed);
      if (name === "start" && isPressed) stop();
    }
    wereDown = areDown;
  };
}
