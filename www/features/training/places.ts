// Where a learner and its enemy spend their time, while that lies over the stage.
import { signal } from "@preact/signals";
import type { Drawing } from "../../engine/types.js";

export const places = signal<{ pane: number; drawing: Drawing }>();
