// What a feature is: a list of offers. Each holds its condition, its key, its buttons, its effect and its panel.
import type { ComponentType } from "preact";
import type { Kind } from "../engine/kinds.js";
import type { Drawing, Scenario } from "../engine/types.js";
import type { IconName } from "../ui/Icon.js";
import type { Offered } from "./files/finding.js";
import type { Run } from "./session.js";

/** The frame's places, and then those that a panel leaves for others to fill. */
export type SlotName =
  | "gallery"
  | "bar"
  | "heading"
  | "view buttons"
  | "view tools"
  | "under the stage"
  | "level buttons"
  | "cards"
  | "timeline"
  | "side"
  | "over all"
  | "menu"
  | "verdict"
  | "level file"
  | "audit"
  | "reach"
  | "standings"
  | "scoreboard"
  | "share"
  | "inspector"
  | `settings: ${string}`;

export interface Panel {
  slot: SlotName;
  /** It is fetched when it is first shown. Only an offer with an `applies` is sure of its `run`. */
  load: () => Promise<ComponentType<{ run: Run }>>;
  /** It is opened and closed, and covers the one that was open in its slot. Any other shows while it applies. */
  toggles?: boolean;
  /** A further condition, which needs no scenario and may ask what is open. */
  when?: () => boolean;
  /** It leaves no room for its slot's other panels. */
  fills?: boolean;
  /** It closes when it is covered, on Esc, and when a person takes the controls. */
  isPassing?: boolean;
  /** It opens by itself for such a scenario, until the user closes it. */
  invites?: (scenario: Scenario) => boolean;
}

export interface Offer {
  /** On its buttons, in messages, and for another feature to ask for it by. */
  name: string;
  /** Asked of the scenario on show. It may read any signal. Without it, no scenario is needed. */
  applies?: (scenario: Scenario) => boolean;
  /** It stays while a person has the controls. */
  whilePlaying?: boolean;
  /** As the manual writes it: `L`, `Space`, `Ctrl+Z`. */
  key?: string;
  buttons?: SlotName[];
  look?: { icon?: IconName; wording?: string; primary?: boolean; minor?: boolean };
  isOn?: () => boolean;
  /** `by` is -1 with Shift held. Left out, the effect is to toggle the panel. */
  effect?: (by: 1 | -1) => unknown;
  panel?: Panel;
  /** Opens a file of one of these kinds, from among those that came with it. */
  opens?: { kinds: Kind[]; open: (files: Offered, url: string) => Promise<void> };
  /** Takes those of some files that it knows by their contents, before any is opened, and gives back the rest. */
  claims?: (files: File[]) => Promise<File[]>;
  /** Shapes to lay over a pane. */
  draws?: (pane: number) => Drawing | undefined;
}
