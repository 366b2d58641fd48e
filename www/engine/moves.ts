// The ways of moving, as the build read them from the module. The page needs them before that has loaded.
import { MOVES } from "../../build/types/moves.js";
import { DEFAULT_BODY } from "../../build/types/scenario.js";
import type { Body, Move, MoveInfo, ValueInfo } from "./types.js";
import { capitalised } from "./units.js";

/** Every way of moving, the plainest first. */
export const moves = (): MoveInfo[] => structuredClone(MOVES);

/** @internal */
export const fieldOf = ({ name }: ValueInfo): keyof Body => name as keyof Body;

/** @internal With the default, or its share of what it follows, in place of a value that is left out. */
export function valueIn(body: Body | null | undefined, value: ValueInfo): number {
  const field = (value.follows ?? value.name) as keyof Body;
  return body?.[fieldOf(value)] ?? value.share * (body?.[field] ?? DEFAULT_BODY[field] ?? 0);
}

/** @internal */
export const isHadBy = (body: Body | null | undefined, { values: [first] }: MoveInfo): boolean =>
  !first || valueIn(body, first) > 0;

/** @internal One that could not fly does so as fast as it runs. */
export const flying = (body?: Body | null): Body =>
  body?.flySpeed ? body : { ...body, flySpeed: body?.runSpeed ?? DEFAULT_BODY.runSpeed };

/** @internal The moves that every body has unless it says otherwise, and those that it has only if it says so. */
export const [USUAL_MOVES, EXTRA_MOVES] = [
  MOVES.filter((move) => isHadBy({}, move)),
  MOVES.filter((move) => !isHadBy({}, move)),
];

/** @internal As it starts a sentence. */
export const titleOf = (move: Move): string => capitalised(MOVES.find(({ name }) => name === move)?.noun ?? move);
