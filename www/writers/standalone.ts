// An embed that carries its scenario and files, in place of an address.
import browsers from "../ui/browsers.json";
import { PACKED_ID, type Packed } from "../ui/embedding.js";
import { dataScript, htmlPage, inlined, sealedHead } from "./html.js";

/** The text of a page's built files. scripts/webpack/pages.js gathers the embed's. */
export interface Parts {
  scripts: string[];
  styles: string[];
}

const UNSTARTED = `<p class="unstarted"><b>This demo has not started.</b> Save the file, and open it with JavaScript on in ${browsers}.</p>`;

/** `head` and `scripts` are markup. */
export const packedPage = (packed: Packed, head: string, scripts: string): string =>
  htmlPage(
    packed.scenario.title || "Wayleap demo",
    head,
    [UNSTARTED, dataScript(PACKED_ID, packed), scripts].join("\n"),
  );

/** With every script in it too, so that it runs from disk. */
export const selfContainedPage = (packed: Packed, { scripts, styles }: Parts): string =>
  packedPage(packed, sealedHead(styles), scripts.map(inlined).join("\n"));
