import type { LeftOut } from "./types.js";
import { whole } from "./units.js";

const NAMES_SHOWN = 4;
const NAME_LENGTH = 60;

export function describeLeftOut({ reason, nodes }: LeftOut): string {
  const shown = nodes.slice(0, NAMES_SHOWN).map((name) => name.slice(0, NAME_LENGTH));
  const more = nodes.length > NAMES_SHOWN ? ` and ${whole(nodes.length - NAMES_SHOWN)} more` : "";
  return `Left out (${reason}): ${shown.join(", ")}${more}.`;
}
