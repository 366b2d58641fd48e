// What an embed is told, by the page and the command line that write one.
import type { Scenario } from "../engine/types.js";

export const CONTROLS = ["caption", "scores", "legend", "play", "timeline", "camera"] as const;
export const THEMES = ["auto", "light", "dark"] as const;

export type Control = (typeof CONTROLS)[number];

export interface Options {
  controls: readonly Control[];
  /** The legend entries that start switched off, in place of the scenario's own choice. */
  hide?: readonly string[];
  theme: (typeof THEMES)[number];
  autoplay: boolean;
  /** For a reader who cannot see the picture, in place of the scenario's caption. */
  description?: string;
}

export const PACKED_ID = "packed";

export interface Packed {
  scenario: Scenario;
  /** Each file's `url`, and its bytes in base64. */
  files: [string, string][];
  options: Options;
  /** The address of the full page, if others can reach it. */
  site?: string;
}
