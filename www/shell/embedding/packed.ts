// A scenario with its files, carried inside a page in place of an address.
import { PACKED_ID, type Packed } from "../../ui/embedding.js";

export type { Packed };

export function packedHere(): Packed | undefined {
  const json = document.getElementById(PACKED_ID)?.textContent;
  return json ? (JSON.parse(json) as Packed) : undefined;
}

/** The full page, which lies beside this one. */
export const siteHere = (): string => new URL(location.protocol === "file:" ? "index.html" : ".", location.href).href;

/** Whether an address leads to its author's own computer, which readers cannot reach. */
export function isLocal(address: string): boolean {
  const { protocol, hostname } = new URL(address);
  return protocol === "file:" || ["localhost", "127.0.0.1", "[::1]"].includes(hostname);
}
