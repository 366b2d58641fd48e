// Tells an engine's navmesh and links from the levels and scenarios that may be dropped with them.
import { signal } from "@preact/signals";
import { isLevel, kindOf } from "../../engine/kinds.js";
import type { ReviewInputs } from "../../engine/protocol.js";
import type { Drawing } from "../../engine/types.js";
import { baseName } from "../../engine/urls.js";
import { isOpen } from "../../shell/registry.js";
import { runOnShow } from "../../shell/session.js";

export const REVIEW = "Review a navmesh";

export const overlay = signal<{ pane: number; drawing: Drawing }>();

/** The words that start a tile, a set and a cache of Detour's, in either order of bytes. */
const DETOUR = /^(VAND|DNAV|TESM|MSET|TEST\W)/;
const LINKS = /"wayleap-links"|^\s*(\{\s*"(links|offMeshConnections)"\s*:\s*)?\[[^]*"(from|start|startPosition)"/;
const SNIFFED_BYTES = 1024;

/** A folder cannot be read, and is passed over. */
const startOf = (file: File): Promise<string> =>
  file
    .slice(0, SNIFFED_BYTES)
    .text()
    .catch(() => "");

type Take = (files: Partial<ReviewInputs>, hasLevel: boolean) => Promise<void>;

/** Gives back the files that are not for a review. An OBJ is a level, unless links come with it or a review is open. */
export async function claim(files: File[], take: Take): Promise<File[]> {
  const starts = await Promise.all(files.map(startOf));
  const find = (mark: RegExp): File | undefined => files.find((_, index) => mark.test(starts[index] ?? ""));
  const isLevelOnShow = ({ name }: File): boolean => runOnShow.peek()?.draft.urls.map(baseName).includes(name) ?? false;
  const [links, objs] = [find(LINKS), files.filter((file) => /\.obj$/i.test(file.name) && !isLevelOnShow(file))];
  const isAsked = links !== undefined || (isOpen(REVIEW) && files.length === 1);
  const obj = objs.length > 1 ? objs.find(({ name }) => /nav.?mesh/i.test(name)) : objs[0];
  const navmesh = find(DETOUR) ?? (isAsked ? obj : undefined);
  const others = files.filter((file) => file !== navmesh && file !== links);
  if (others.length === files.length) return files;
  const hasLevel = others.some(({ name }) => isLevel(name) || kindOf(name) === "scenario");
  await take({ navmesh, links }, hasLevel);
  return hasLevel ? others : [];
}
