// Each link's path, to be written as lines.
import type { LinkExport } from "../engine/types.js";

export const arcName = ({ index, kind, timed }: LinkExport): string => `link-${index}-${timed ? "timed" : kind}`;
