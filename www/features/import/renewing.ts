// Takes a new export of the level that is open. All that was set for the last one stays, and so does the camera.
import { kindOf } from "../../engine/kinds.js";
import { baseName } from "../../engine/urls.js";
import { update } from "../../reactive/update.js";
import { findFiles, meshesOf, withHashes, type Offered } from "../../shell/files/finding.js";
import { loadWith, session, type Draft } from "../../shell/session.js";

/** What is being worked on, in the import dialog or on the stage, if its mesh has that name. */
export function draftNaming(url: string): Draft | undefined {
  const { preview, draft, run } = session.value;
  const own = preview ?? draft;
  const isNamed = own && meshesOf(own.scenario).some((mesh) => baseName(mesh.url) === baseName(url));
  // A level that never opened has nothing worth keeping but its roles, and those are remembered.
  return isNamed && (preview ?? own.origin === run?.draft.origin) ? own : undefined;
}

export async function renew(draft: Draft, offered: Offered): Promise<void> {
  // A glTF's buffers go with it.
  const files = new Map([...draft.files].filter(([url]) => (kindOf(url) ?? "buffer") !== "buffer"));
  if (draft !== session.value.preview) return void (await loadWith({ ...draft, files, isFresh: true }, offered));
  const search = { offered, signal: new AbortController().signal, onDownload: () => undefined };
  const { lacks, ...found } = await findFiles({ ...draft, files }, search);
  if (draft !== session.value.preview) return;
  if (lacks.length > 0) await loadWith({ ...draft, files, isUnplaced: true }, offered);
  else update(session, { preview: { ...draft, ...found, scenario: withHashes(draft.scenario, found.files) } });
}
