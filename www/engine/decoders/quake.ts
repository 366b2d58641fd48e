// Quake's formats are read by a module of their own, which is loaded only when such a file is met.
import instantiate, { readQuake } from "../../../build/quake/quake.js";
import module from "../../../build/quake/quake_bg.wasm?bytes";
import { Refusal } from "../refusal.js";
import type { Model } from "../types.js";
import { baseName } from "../urls.js";
import type { Encoded } from "./decoder.js";

export async function decode({ url, bytes, map, gameType }: Encoded): Promise<Model> {
  await instantiate({ module_or_path: module });
  try {
    const { corners, json } = readQuake(baseName(url), bytes, map, gameType);
    return { ...(JSON.parse(json) as Omit<Model, "corners">), corners };
  } catch (thrown) {
    throw typeof thrown === "string" ? new Refusal(`${url} ${thrown.replace(/\.$/, "")}.`) : thrown;
  }
}
