// What the page needs of the search before its panel has been fetched.
import { signal } from "@preact/signals";
import type { Drawing } from "../../engine/types.js";

export const LAP = "Find a record lap";

/** The planned run and the best lap, for each pane that they are shown over. */
export const overlay = signal<(pane: number) => Drawing | undefined>();
