// Asking the reader for the files that a scenario names.
import { isSameFormat, kindOf } from "../../engine/kinds.js";
import { baseName } from "../../engine/urls.js";
import { edit, loadWith, session } from "../session.js";
import { allow } from "./fetching.js";
import { meshesOf, withHashes, type Lack, type Offered } from "./finding.js";
import { hashOf, shelvedByHash } from "./shelf.js";

export type WantedFile = Lack & { hash?: string | null };

/** The files that are missing, or else the mesh whose hash was refused. */
export function wantedFiles(): WantedFile[] {
  const { draft, trouble } = session.value;
  if (!draft || !trouble) return [];
  const meshes = meshesOf(draft.scenario);
  if (trouble.kind === "missing") {
    return trouble.lacks.map((lack) => ({ ...lack, hash: meshes.find(({ url }) => url === lack.url)?.hash }));
  }
  if (trouble.kind !== "refused" || !trouble.path?.endsWith("mesh.hash")) return [];
  return meshes.filter(({ url, hash }) => hash && hash.toLowerCase() !== hashOf(draft.files, url)).slice(0, 1);
}

/** A stand-in is read under the name that the scenario gives, so it must be of that format. */
const isSameKind = (name: string, url: string): boolean =>
  kindOf(url) ? isSameFormat(name, url) : kindOf(name) === "points";

/** Gives the draft what it is waiting for: a file of that name, or else a renamed one of the right kind. */
export function supply(offered: Offered): boolean {
  const [{ draft }, wanted] = [session.value, wantedFiles()];
  if (!draft || wanted.length === 0) return false;
  const named = new Map(offered);
  const isNamed = (name: string): boolean => draft.urls.some((url) => baseName(url) === baseName(name));
  const strangers = new Map([...offered].filter(([name]) => !isNamed(name)));
  for (const { url } of wanted) {
    const stranger = [...strangers].find(([name]) => isSameKind(name, url));
    if (!stranger || offered.has(baseName(url))) continue;
    strangers.delete(stranger[0]);
    named.set(url, stranger[1]);
  }
  const isSupplied = [...named.keys()].some(isNamed);
  if (isSupplied) void loadWith(draft, named);
  return isSupplied;
}

export function fetchFrom(origin: string): void {
  allow(origin);
  if (session.value.draft) void loadWith(session.value.draft);
}

export async function takeNamesake({ url, namesake }: Lack): Promise<void> {
  const [{ draft }, parts] = [session.value, await shelvedByHash(namesake)];
  if (draft && parts) await loadWith(draft, new Map([[url, parts]]));
}

/** Takes the supplied mesh in place of the one that the scenario was made with. */
export function acceptMesh(): void {
  const { draft } = session.value;
  if (draft) edit((scenario) => withHashes(scenario, draft.files));
}
