/// <reference types="webpack/module" />
import type { Scenario } from "../../engine/types.js";

const files = import.meta.webpackContext("../../../scenes", { regExp: /\.json$/ });

/** The engine validates each as it opens. */
export const sceneNamed = (name: string): Scenario => files(`./${name}.json`) as Scenario;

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
