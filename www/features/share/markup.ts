// Writes the HTML that authors paste or send. Whatever a user typed stays text in it.
import type { Source } from "../../engine/protocol.js";
import { toBase64 } from "../../shell/embedding/base64.js";
import { entriesOf, fragmentOf, scenarioPart, type Options } from "../../shell/embedding/options.js";
import type { Packed } from "../../shell/embedding/packed.js";
import { escaped } from "../../writers/html.js";

const attributes = (entries: [string, string][]): string =>
  entries.map(([name, value]) => `\n  ${name}${value && `="${escaped(value)}"`}`).join("");

export interface Chosen extends Options {
  /** In CSS pixels. */
  height: number;
}

/** The folder of a copy of the site, from its address or that of a page in it. Nothing if that is no web address. */
export function siteAt(typed: string): string | undefined {
  const text = typed.trim();
  const hasScheme = text.includes("://");
  const address = hasScheme ? text : `https://${text.replace(/^\/\//, "")}`;
  if (/\s|^[./](?!\/)/.test(text) || !URL.canParse(address)) return undefined;
  const { protocol, username, hostname, origin, pathname } = new URL(address);
  // Browsers parse almost any word as a host, so one with no dot must be spelled out as an address.
  const isHost = /^([\w-]+(\.[\w-]+)*|\[.+\])$/.test(hostname) && (hasScheme || /\.(?!html$)/.test(hostname));
  if (!/^https?:$/.test(protocol) || username || !isHost) return undefined;
  return origin + pathname.replace(/(\/[^/]+\.html|\/wayleap-demo\.js)?\/*$/i, "/");
}

/** The embed's files lie beside the page that the share link leads to. */
export function iframeSnippet(link: string, title: string, { height, ...options }: Chosen): string {
  return `<iframe${attributes([
    ["title", title],
    ["loading", "lazy"],
    ["width", "100%"],
    ["height", String(height)],
    ["style", "box-sizing: border-box; border: 1px solid #8884; border-radius: 12px"],
    ["src", new URL("embed.html", link).href + fragmentOf(link, entriesOf(options))],
  ])}\n></iframe>`;
}

export function elementSnippet(link: string, title: string, { height, ...options }: Chosen): string {
  const given = attributes([...entriesOf(options), ["style", `height: ${height}px`], ["scenario", scenarioPart(link)]]);
  const script = `<script src="${escaped(new URL("wayleap-demo.js", link).href)}"></script>`;
  // The link inside shows where scripts do not run, as in a feed reader.
  return `${script}\n<wayleap-demo${given}\n><a href="${escaped(link)}">${escaped(title)}</a></wayleap-demo>`;
}

export async function packed({ scenario, files }: Source): Promise<Pick<Packed, "scenario" | "files">> {
  const encoded = [...files].map(async ([url, file]): Promise<[string, string]> => [url, await toBase64(file)]);
  return { scenario, files: await Promise.all(encoded) };
}
