// The hook and the bounce: who has them, and the controls that come with them.
import { paneScenarios } from "../engine/patch.js";
import type { Body, Scenario } from "../engine/types.js";
import type { Hint } from "./ControlHints.js";
import type { PadButton } from "./gamepad.js";
import type { Bindings } from "./part.js";
import type { ThumbButton } from "./TouchControls.js";

export type Move = "bounce" | "hook";

const KEYS: Record<Move, string[]> = { bounce: ["KeyX"], hook: ["ShiftLeft", "ShiftRight"] };
const LABELS: Record<Move, string> = { bounce: "Bounce", hook: "Hook" };

export const movesOf = (body?: Body | null): Move[] => [
  ...(body?.bounceSpeed ? (["bounce"] as const) : []),
  ...(body?.hookRange ? (["hook"] as const) : []),
];

/** A person has no control for flying. */
export const canRun = ({ course, body }: Scenario): boolean => Boolean(course) && !body?.flySpeed;

/** What the body would need to match the rival that has most moves, if that has more than it does. */
export function rivalsMoves(scenario: Scenario): Body | undefined {
  const [{ body } = scenario] = paneScenarios(scenario).toSorted(
    (a, b) => movesOf(b.body).length - movesOf(a.body).length,
  );
  if (!canRun(scenario) || movesOf(body).length <= movesOf(scenario.body).length) return undefined;
  return { hookRange: body?.hookRange, bounceSpeed: body?.bounceSpeed, bounceCooldown: body?.bounceCooldown };
}

export const withMoves = (
  { keys, buttons, aims }: Bindings,
  moves: Move[],
  pad: Record<Move, PadButton>,
): Bindings => ({
  keys: { ...keys, ...Object.fromEntries(moves.flatMap((move) => KEYS[move].map((code) => [code, move]))) },
  buttons: { ...buttons, ...Object.fromEntries(moves.map((move) => [pad[move], move])) },
  aims,
});

export const moveHints = (moves: Move[], pad: Record<Move, string>, mouse: string[] = []): Hint[] =>
  moves.map((move) => ({
    ...(move === "hook" ? { does: "hook, held in the air", keys: ["Shift", ...mouse] } : { does: move, keys: ["X"] }),
    pad: [pad[move]],
  }));

export const moveButtons = (moves: Move[]): ThumbButton[] => moves.map((move) => [move, LABELS[move]]);
