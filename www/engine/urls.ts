// A file's `url` is a path relative to the scenario, or an address on the web.

export const isAddress = (url: string): boolean => /^[a-z][a-z\d+.-]+:\/\//i.test(url);

const pathOf = (url: string): string => (isAddress(url) ? url.replace(/[?#].*/s, "") : url);

/** Composed, since macOS writes an accent apart from its letter. */
export const baseName = (url: string): string => (pathOf(url).split(/[/\\]/).at(-1) ?? url).normalize();

/** The url of a file that the one at `url` names by a percent-encoded `reference`. */
export function beside(url: string, reference: string): string {
  if (isAddress(reference)) return reference;
  if (isAddress(url)) return new URL(reference, url).href;
  // Exporters often leave a name such as "100%.bin" unencoded.
  const path = reference.replace(/(%[\da-f]{2})+/gi, decodeURIComponent);
  if (path.startsWith("/")) return path;
  const parts = url.split(/[/\\]/).slice(0, -1);
  for (const part of path.split(/[/\\]/)) {
    if (part === ".." && !["..", ".", ""].includes(parts.at(-1) ?? "")) parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}
