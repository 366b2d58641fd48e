import { useEffect, useState } from "preact/hooks";
import { furnished, type Lists } from "../engine/furnished.js";
import { paneScenarios } from "../engine/patch.js";
import type { LevelSettings } from "../engine/types.js";
import { ask } from "./asking.js";
import { runOnShow } from "./session.js";

/** A pane's level in the run on show. What its file adds comes a moment later. */
export function useLevel(pane = 0): LevelSettings {
  const [run, [lists, setLists]] = [runOnShow.value, useState<Lists>()];
  const level = run && paneScenarios(run.draft.scenario)[pane]?.level;
  const hasMesh = Boolean(level?.mesh);
  useEffect(() => void (hasMesh && ask("levelLists", pane).then(setLists)), [run, pane, hasMesh]);
  return furnished(level, hasMesh ? lists : undefined);
}
