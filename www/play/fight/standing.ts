import type { PaneFrame } from "../../engine/protocol.js";
import type { FighterReport } from "../../engine/types.js";
import { count } from "../../panels/format.js";

export const fighterIn = (pane: PaneFrame | undefined, agent: number): FighterReport | undefined =>
  (pane?.report.agents ?? [pane?.report])[agent]?.fighter ?? undefined;

export const several = (many: number, thing: string): string => `${count(many)} ${thing}${many === 1 ? "" : "s"}`;
