// Which styles are on show, and which of them the legend lists.
import type { Drawing, Layer, View } from "../engine/types.js";
import { CELLS, PORTALS, VOXELS } from "./air-style.js";
import { LINK_LEGENDS, LINKS_OUT, MORE_LINKS } from "./link-style.js";
import { ROOFS, STYLES, type Style } from "./style.js";

/** While this is among the hidden names, the navmesh has one plain fill. */
export const REACH = "Reach";
/** The legend's entries for what a runner finds its way by. */
export const WAYFINDING = ["Navmesh", ...LINK_LEGENDS, VOXELS, CELLS, PORTALS];

/** The legend's entries that are off until they are asked for. */
export const OPTIONAL = [ROOFS, MORE_LINKS, LINKS_OUT];

/** A race starts on the bare level, so that its runners stand out. */
export const hiddenAtFirst = (ghosts?: boolean | null): string[] => (ghosts ? [...WAYFINDING, "Polygons", REACH] : []);

export const hiddenIn = ({ hidden, shown, ghosts }: View = {}): Set<string> =>
  new Set([...(hidden ?? hiddenAtFirst(ghosts)), ...OPTIONAL.filter((name) => !shown?.includes(name))]);

export interface StyledLayer {
  tag: string;
  style: Style;
  layer: Layer;
}

export const hasReach = (drawing: Drawing): boolean =>
  Object.keys(drawing).some((tag) => STYLES[tag]?.floor === "reach");

export const floorOf = (drawing: Drawing, hidden: ReadonlySet<string>): Style["floor"] =>
  hasReach(drawing) && !hidden.has(REACH) ? "reach" : "plain";

/** Every layer of a drawing that has a style, bottom first. */
export function styledLayers(drawing: Drawing): StyledLayer[] {
  return Object.entries(STYLES).flatMap(([tag, style]) => {
    const layer = drawing[tag];
    return layer ? [{ tag, style, layer }] : [];
  });
}

export const isSwitchedOff = (style: Style | undefined, hidden: ReadonlySet<string>): boolean =>
  style?.legend !== undefined && hidden.has(style.legend);

/** Those that are switched on. */
export function shownLayers(drawing: Drawing, hidden: ReadonlySet<string>): StyledLayer[] {
  const floor = isSwitchedOff(STYLES.navmesh, hidden) ? undefined : floorOf(drawing, hidden);
  return styledLayers(drawing).filter(
    ({ style }) => !isSwitchedOff(style, hidden) && (!style.floor || style.floor === floor),
  );
}

/** The legend's entries for the tags that a run has drawn, each with the styles that it switches. */
export function legendEntries(seen: ReadonlySet<string>, floor: Style["floor"]): Map<string, Style[]> {
  const styles = Object.entries(STYLES).filter(([, style]) => !style.floor || style.floor === floor);
  const listed = styles.filter(([tag, { listedWith = tag }]) => seen.has(tag) || seen.has(listedWith));
  const under = (name: string): Style[] =>
    styles.flatMap(([tag, style]) => (style.legend === name && (!style.isOneOfSet || seen.has(tag)) ? [style] : []));
  return new Map(listed.flatMap(([, { legend }]) => (legend ? [[legend, under(legend)]] : [])));
}
