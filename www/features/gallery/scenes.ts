/// <reference types="webpack/module" />
import type { Scenario } from "../../engine/types.js";

const files = import.meta.webpackContext("../../../scenes", { regExp: /\.json$/ });

/** The engine validates each as it opens. */
export const sceneNamed = (name: string): Scenario => files(`./${name}.json`) as Scenario;
