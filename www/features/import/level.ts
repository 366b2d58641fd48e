// Makes a scenario of a bare level.
import { ownBody, withBodyUnder } from "../../engine/file-body.js";
import { isPlaced, kindOf } from "../../engine/kinds.js";
import type { MeshPreview, Scenario } from "../../engine/types.js";
import { baseName } from "../../engine/urls.js";
import type { Offered } from "../../shell/files/finding.js";
import { draftOf } from "../../shell/opening.js";
import { perform } from "../../shell/registry.js";
import { load, loadWith, previewNew, session, type Draft } from "../../shell/session.js";
import { LINK_LEGENDS } from "../../stage/link-style.js";
import { mapsIn } from "./archive.js";
import { isPlacedAlike } from "./placing.js";
import { recalled, remember } from "./remembering.js";
import { draftNaming, renew } from "./renewing.js";

/** A shipped map has so many links that they would bury it. The legend brings them back. */
const CLUTTER = [...LINK_LEGENDS.filter((name) => name !== "Teleport"), "Wait", "Polygons", "Bounds"];

export async function openMesh(offered: Offered, url: string): Promise<void> {
  const pointsUrl = [...offered.keys()].find((path) => kindOf(path) === "points");
  const earlier = draftNaming(url);
  if (earlier && (!pointsUrl || earlier.urls.includes(pointsUrl))) return renew(earlier, offered);
  const [{ mesh, body }, file] = [recalled(url), offered.get(url)];
  const maps = await mapsIn(url, file instanceof Blob ? file : undefined);
  const scenario: Scenario = {
    version: 1,
    title: baseName(url),
    caption: "Blue floor is in reach. Hatched floor is not, or is a trap.",
    try: "Choose a finding or a place in the list, drag the start, or click the floor.",
    level: { mesh: { url, ...mesh, map: maps.length > 1 ? maps[0] : undefined } },
    body,
    reach: {},
    // Nodes that came with the level are a patrol that was asked for.
    ...(pointsUrl && { patrol: { nodes: { url: pointsUrl }, closed: true } }),
    view: { mode: "3d", hidden: isPlaced(url) ? CLUTTER : undefined },
  };
  const draft = draftOf(scenario, pointsUrl ? [url, pointsUrl] : [url]);
  if (isPlaced(url) && maps.length <= 1 && !pointsUrl) await openUnasked(draft, offered);
  else await loadWith({ ...draft, isUnplaced: true }, offered);
}

/** A Quake map says all that the dialog would ask. If it is refused, as for having no spawn, the dialog says why. */
async function openUnasked(draft: Draft, offered: Offered): Promise<void> {
  const outcome = await loadWith({ ...draft, scenario: { ...draft.scenario, audit: {} }, isFresh: true }, offered);
  const tried = session.value.draft;
  if (outcome?.kind === "refused" && tried?.origin === draft.origin)
    previewNew({ ...tried, scenario: { ...tried.scenario, audit: undefined } });
}

/** Its audit has nothing but the spawn that it was given, or nothing at all. */
const isBare = ({ audit, reach }: Scenario): boolean =>
  Boolean(reach && audit) &&
  (audit?.spawns?.length ?? 0) <= 1 &&
  Object.entries({ ...audit }).every(([key, value]) => key === "spawns" || value === undefined);

/** Whether a bare audit must find its spawns afresh, with the mesh as it is now placed and marked. */
function isSpawnLost(scenario: Scenario, before: Scenario, { spawns }: MeshPreview): boolean {
  const [mesh, old] = [scenario.level?.mesh, before.level?.mesh];
  if (!isBare(scenario)) return false;
  if (!isPlacedAlike(mesh, old) || mesh?.map !== old?.map) return true;
  return spawns > 0 ? JSON.stringify(mesh?.roles) !== JSON.stringify(old?.roles) : !scenario.audit?.spawns?.length;
}

/** Where the file names no spawn, a player's likeliest start is known only once the level is baked. */
export async function openPlaced(draft: Draft, chosen: Scenario, preview: MeshPreview): Promise<void> {
  const [{ level, audit, reach }, isNew] = [chosen, draft.origin !== session.value.draft?.origin];
  if (level?.mesh) remember(level.mesh, ownBody(chosen.body, preview.body));
  const wantsAudit = audit ? isSpawnLost(chosen, draft.scenario, preview) : isNew && Boolean(reach);
  const audited = wantsAudit ? { ...chosen, audit: preview.spawns > 0 ? {} : undefined } : chosen;
  const fileBody = Object.keys(preview.body).length > 0 ? preview.body : undefined;
  const isOtherMap = level?.mesh?.map !== draft.scenario.level?.mesh?.map;
  const origin = isOtherMap ? { isAddress: false } : draft.origin;
  const placed = { ...draft, origin, scenario: withBodyUnder(audited, preview.body), fileBody };
  const outcome = await load(placed, true);
  if (outcome?.kind === "loaded" && session.value.draft === placed && wantsAudit) await perform("Audit the level");
}
