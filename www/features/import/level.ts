// Makes a scenario of a bare level.
import { kindOf } from "../../engine/kinds.js";
import type { Scenario } from "../../engine/types.js";
import { baseName } from "../../engine/urls.js";
import type { Offered } from "../../shell/files/finding.js";
import { draftOf } from "../../shell/opening.js";
import { perform } from "../../shell/registry.js";
import { load, loadWith, session, type Draft } from "../../shell/session.js";
import { isPlacedAlike } from "./placing.js";

export async function openMesh(offered: Offered, url: string): Promise<void> {
  const pointsUrl = [...offered.keys()].find((path) => kindOf(path) === "points");
  const scenario: Scenario = {
    version: 1,
    title: baseName(url),
    caption: "Blue floor is in reach. Hatched floor is not, or is a trap.",
    try: "Choose a finding or a place in the list, drag the start, or click the floor.",
    level: { mesh: { url } },
    reach: {},
    // Nodes that came with the level are a patrol that was asked for.
    ...(pointsUrl && { patrol: { nodes: { url: pointsUrl }, closed: true } }),
    view: { mode: "3d" },
  };
  await loadWith({ ...draftOf(scenario, pointsUrl ? [url, pointsUrl] : [url]), isUnplaced: true }, offered);
}

/** An audit that has nothing but the spawn that it was given. */
const isBare = ({ audit, reach }: Scenario): boolean =>
  Boolean(reach) && audit?.spawns?.length === 1 && Object.keys(audit).length === 1;

/** An audit needs a spawn, and where a player would most likely start is known only once the level is baked. */
export async function openPlaced(draft: Draft, scenario: Scenario): Promise<void> {
  const isNew = draft.origin !== session.value.draft?.origin;
  const isSpawnLost = isBare(scenario) && !isPlacedAlike(scenario.level?.mesh, draft.scenario.level?.mesh);
  const placed = { ...draft, scenario: isSpawnLost ? { ...scenario, audit: undefined } : scenario };
  const outcome = await load(placed, true);
  if (outcome?.kind === "loaded" && session.value.draft === placed && (isNew || isSpawnLost))
    await perform("Audit the level");
}
