// The ways of moving, as the build read them from the module. The page's own thread has no module to ask.
import { MOVES } from "../../build/types/moves.js";
import type { MoveInfo } from "./types.js";

/** Every way of moving, the plainest first. */
export const moves = (): MoveInfo[] => structuredClone(MOVES);
