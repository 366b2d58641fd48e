// The pieces of a page. Whatever a user typed stays text in them.
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

export const escaped = (text: string): string =>
  text.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);

export const inlined = (code: string): string => `<script>${code.replace(/<(?=!--|\/script)/gi, "\\x3C")}</script>`;

export const dataScript = (id: string, data: unknown): string =>
  `<script type="application/json" id="${id}">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>`;

/** `head` and `body` are markup. */
export const htmlPage = (title: string, head: string, body: string): string => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escaped(title)}</title>
${head}
<body>
${body}`;

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

/** The head of a page that holds all that it needs, and may fetch nothing. */
export const sealedHead = (styles: string[]): string =>
  `<meta http-equiv="Content-Security-Policy" content="${POLICY}">\n<style>${styles.join("\n")}</style>`;
