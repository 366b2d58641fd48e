// The first visit.
import { computed } from "@preact/signals";
import audit from "../../scenes/audit.json";
import type { Scenario } from "../engine/types.js";
import { session } from "./session.js";

/** It opens on a finding, so that something is seen to happen. */
export const FRONT_SCENE = { ...audit, view: { ...audit.view, finding: "skip-1" } } as unknown as Scenario;

/** From before anything has loaded, until the visitor opens or changes something. */
export const isFrontPage = computed(() => {
  const { draft, run } = session.value;
  const shown = run?.draft ?? draft;
  return shown ? shown.scenario === FRONT_SCENE && shown.origin.isAddress : !location.hash;
});
