// The settings of a level that has been given roles, by its name, for when it is exported again on another day.
import type { Body, MeshSettings } from "../../engine/types.js";
import { baseName } from "../../engine/urls.js";

interface Remembered {
  mesh?: Omit<MeshSettings, "url">;
  body?: Body;
}

const keyOf = (url: string): string => `level ${baseName(url)}`;

/** Where storage is refused or full, nothing is kept. */
export function remember({ url, ...mesh }: MeshSettings, body?: Body): void {
  const kept: Remembered = { mesh: { ...mesh, hash: undefined, map: undefined }, body };
  try {
    if (mesh.roles) localStorage.setItem(keyOf(url), JSON.stringify(kept));
    else localStorage.removeItem(keyOf(url));
  } catch {
    return;
  }
}

export function recalled(url: string): Remembered {
  try {
    return JSON.parse(localStorage.getItem(keyOf(url)) ?? "{}") as Remembered;
  } catch {
    return {};
  }
}
