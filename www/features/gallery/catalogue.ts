// The built-in scenes by name. They are fetched only when one is chosen.
import { beginOpening, openScene } from "../../shell/opening.js";
import { fail } from "../../shell/session.js";

/** The files of scenes/, by subject and in order. `npm run pictures` takes their pictures. */
export const GALLERY: [subject: string, scenes: string[]][] = [
  ["Walks and jumps", ["audit", "walk-course", "gap", "ledge", "trap", "unreachable"]],
  ["Patrols", ["patrol-rules", "patrol-best", "patrol-upset", "two-storeys", "facility"]],
  ["Fights", ["guard", "deciders", "goap", "range", "arena", "learner"]],
  ["Races", ["obstacle-course", "record-lap", "traces", "trace-failures"]],
  ["Through the air", ["every-move", "pad", "chasm", "flyer", "flock"]],
  ["Levels that move", ["ferries"]],
  ["Representations", ["maps", "grids", "funnel", "sizes", "air-maps"]],
  ["Crowds", ["crowd", "doorway"]],
];

export function openNamed(name: string): void {
  const isLatest = beginOpening();
  import(/* webpackChunkName: "scenes" */ "./scenes.js")
    .then(({ sceneNamed }) => isLatest() && openScene(sceneNamed(name)))
    .catch(({ message }: Error) => fail("The scene could not be loaded", message));
}
