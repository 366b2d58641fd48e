import { fromBase64 } from "./base64.js";
import { scenarioPart } from "./options.js";

/** In characters. A stranger's link may unpack to a thousand times its length. */
const LONGEST = 16_000;

/** The JSON in a link, before there is an engine to read it. Whatever is wrong with a link is left for that to say. */
export async function peekAt(link: string): Promise<{ link: unknown } | undefined> {
  const [, packed] = scenarioPart(link).split(".");
  if (!packed || packed.length > LONGEST) return undefined;
  try {
    const zipped = fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/"));
    return { link: await new Response(zipped.stream().pipeThrough(new DecompressionStream("deflate"))).json() };
  } catch {
    return undefined;
  }
}
