// Opens a comparison of maps on the level on show, or on a Moving AI map.
import { paneScenarios } from "../../engine/patch.js";
import type { Refused, Source } from "../../engine/protocol.js";
import type { PathSettings, Scenario } from "../../engine/types.js";
import { baseName } from "../../engine/urls.js";
import { openAside } from "../../shell/aside.js";
import { focusAmong, withViewpoint } from "../../shell/display.js";
import { engine } from "../../shell/engine.js";
import { findFiles, type Offered } from "../../shell/files/finding.js";
import { playback } from "../../shell/playback.js";
import { beforeLoad, dismiss, fail, load, session } from "../../shell/session.js";
import { hashOf } from "../../shell/files/shelf.js";
import { GRID_OR_MESH, KINDS_OF_MAP, linedUp, MAPS_OF_THE_AIR } from "./lineups.js";

async function comparisonOn(source: Source, failure: string): Promise<Scenario | undefined> {
  const { version, title, seed, level, body, view } = source.scenario;
  const path = await beforeLoad(() =>
    engine.call<Refused | PathSettings>((worker) => worker.scout(source, playback.value.revision)),
  );
  if (!path) return undefined;
  if ("kind" in path) {
    dismiss();
    return void fail(failure, path.message);
  }
  const slice = path.slice ?? view?.slice;
  const alone: Scenario = { version, title, seed, level, body, path, view: { mode: "plan", slice } };
  // Only a tile map is walked by a point.
  return linedUp(alone, 0, path.radius === 0 ? GRID_OR_MESH : body?.flySpeed ? MAPS_OF_THE_AIR : KINDS_OF_MAP);
}

/** Among several panes, it is on the level of the one in focus. */
export async function compareMaps(): Promise<void> {
  const shown = session.value.run?.draft;
  if (!shown) return;
  const before = withViewpoint(shown.scenario);
  const seen = paneScenarios(before)[focusAmong(before.panes)] ?? before;
  const scenario = await comparisonOn({ scenario: seen, files: shown.files }, "Maps cannot be compared on this level");
  if (scenario) await openAside({ ...shown, scenario: before }, scenario);
}

/** Its unit and its axes are known, so it needs no preview. */
export async function openTileMap(offered: Offered, url: string): Promise<void> {
  const [title, failure] = [baseName(url), `${baseName(url)} cannot be opened`];
  const source = { scenario: { version: 1, level: { mesh: { url } } } as Scenario, files: new Map(), urls: [url] };
  const search = { offered, signal: new AbortController().signal, onDownload: () => undefined };
  const { files, urls, lacks } = await findFiles(source, search);
  if (lacks[0]) return fail(failure, lacks[0].failure ?? "It could not be read.");
  const level = { mesh: { url, hash: hashOf(files, url) } };
  const scenario = await comparisonOn({ scenario: { version: 1, title, level }, files }, failure);
  if (scenario) await load({ scenario, files, urls, origin: { isAddress: false } });
}
