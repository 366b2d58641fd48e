// One HTML file that holds the scenario on show, its files and every script, and so runs from disk.
import type { Source } from "../../engine/protocol.js";
import { CONTROLS, type Options } from "../../shell/embedding/options.js";
import { isLocal, siteHere } from "../../shell/embedding/packed.js";
import { selfContainedPage, type Parts } from "../../writers/standalone.js";
import { packed } from "./markup.js";

/** They come in a script, since a page that was opened from disk cannot fetch. */
function loadParts(): Promise<Parts> {
  const script = Object.assign(document.createElement("script"), { src: "embed-parts.js" });
  return new Promise<Parts>((resolve, reject) => {
    script.addEventListener("parts", (event) => resolve((event as CustomEvent<Parts>).detail));
    // After the parts have come, this changes nothing.
    script.onload = script.onerror = () => reject(new Error("The page's scripts could not be loaded."));
    document.head.append(script);
  }).finally(() => script.remove());
}

export async function standalonePage(source: Source): Promise<Blob> {
  const [shown, parts] = await Promise.all([packed(source), loadParts()]);
  const options: Options = { controls: CONTROLS, theme: "auto", autoplay: true };
  // An address on the author's computer is no use to a reader, and none of their business.
  const site = isLocal(location.href) ? undefined : siteHere();
  return new Blob([selfContainedPage({ ...shown, options, site }, parts)], { type: "text/html" });
}
