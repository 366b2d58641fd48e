import { unzipSync } from "fflate";
import { isArchive } from "../../engine/kinds.js";

/** The maps in a .pk3, as `level.mesh.map` names them. A damaged one has none, and is refused when it is read. */
export async function mapsIn(url: string, file?: Blob): Promise<string[]> {
  const maps: string[] = [];
  // An archive made on a Mac has a hidden twin of each file.
  function note({ name }: { name: string }): false {
    maps.push(...(/(?:^|[/\\])(?!\._)([^/\\]+)\.bsp$/i.exec(name)?.slice(1) ?? []));
    return false;
  }
  try {
    if (file && isArchive(url)) unzipSync(new Uint8Array(await file.arrayBuffer()), { filter: note });
  } catch {
    return [];
  }
  return maps.sort();
}
