import { WasmForeign } from "../../../build/wasm/wayleap.js";
import { refusing } from "../refusal.js";
import { drawn } from "../scenario.js";
import type { Drawn, ReviewReport } from "../types.js";
import { Audits } from "./audits.js";
import { inSlices, type SliceOptions } from "./slices.js";

/** A navmesh and links that an engine made. */
export interface ReviewFiles {
  /** Detour's format, or an OBJ. */
  navmesh: Uint8Array;
  /** JSON. They come after any that the navmesh has itself. */
  links?: Uint8Array | string;
  /** What refusals call the two. */
  names?: { navmesh?: string; links?: string };
}

export interface ReviewOptions extends SliceOptions {
  /** Metres per unit of the files. By default, 1. */
  scale?: number;
  /** Which of the files' axes the level's x, y and z are: `"x,z,-y"` for files with Z up. By default, `"x,y,z"`. */
  axes?: string;
  pane?: number;
}

function read({ navmesh, links, names }: ReviewFiles, { scale, axes }: ReviewOptions): WasmForeign {
  const list = typeof links === "string" ? new TextEncoder().encode(links) : links;
  if (!ArrayBuffer.isView(navmesh) || (list !== undefined && !ArrayBuffer.isView(list)))
    throw new TypeError("A navmesh is a Uint8Array, and its links are one too, or JSON text.");
  const [ofMesh, ofLinks] = [names?.navmesh ?? "The navmesh", names?.links ?? "The file of links"];
  return refusing(() => new WasmForeign(ofMesh, navmesh, ofLinks, list, scale, axes));
}

export abstract class Reviews extends Audits {
  /** Throws the `Refusal` that a review would for the files alone. It needs no bake. */
  static checkNavMesh(files: ReviewFiles, options: ReviewOptions = {}): void {
    read(files, options).free();
  }

  /** Holds an engine's navmesh and links against what agent 0's body can do. It does not affect the run. */
  async review(files: ReviewFiles, options: ReviewOptions = {}): Promise<Drawn<ReviewReport>> {
    const review = refusing(() => this.inner.review(this.pane(options.pane ?? 0), read(files, options)));
    await inSlices(review, options);
    return drawn(refusing(() => review.finish() as unknown[])) as Drawn<ReviewReport>;
  }
}
