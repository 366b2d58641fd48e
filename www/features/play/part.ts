// What a person plays as. An attempt is the same for each part, but for what is here.
import type { ComponentChildren, FunctionComponent } from "preact";
import type { Frame } from "../../engine/protocol.js";
import type { Control, Recording, Scenario } from "../../engine/types.js";
import type { display } from "../../shell/display.js";
import type { Binding } from "./controls.js";
import type { Taken } from "./hands.js";

export interface Joining {
  role: "fighter" | "target";
  pane: number;
  team?: string;
}

export type Viewpoint = Pick<typeof display.value, "ghosts" | "focus" | "chase">;

export interface Kept {
  /** The scenario with the run written into it. */
  named: (name: string) => Scenario;
  /** False for a bot that was only borrowed. */
  takesName: boolean;
  /** The card that follows it. */
  result: { title: string; figures: ComponentChildren; note: string };
  /** The terms of another try, at a fight or at a course. */
  joining?: Joining;
  hasEveryMove?: boolean;
  /** Without it, the one from before the attempt comes back. */
  view?: Partial<Viewpoint>;
}

export interface Part {
  /** The scenario during the attempt, and the person's pane in it. */
  during: Scenario;
  pane: number;
  /** A bot takes long enough over a leg to freeze the picture, so the race is run once beforehand. */
  needsRehearsal?: boolean;
  /** The most used comes first. */
  bindings: Binding[];
  /** What the mouse does. Unless it looks, the right stick aims, the bumpers turn, and the camera does not trail. */
  pointer: "looks" | "aims" | "leads";
  Hud: FunctionComponent<{ isReady: boolean }>;
  /** `signal` aborts when the controls are given up. */
  takeView(signal: AbortSignal): void;
  /** If the person's body flies: which of the pane's agents it is. */
  flyer?: number;
  /** What is asked for besides steering and the moves' buttons. */
  control?(taken: Taken): Control;
  after(recording: Recording, last: Frame): Kept | undefined;
}
