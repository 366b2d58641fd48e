// An author's choices. Each has the same name as an attribute of <wayleap-demo> and after an `&` in the address.
import { CONTROLS, THEMES, type Options } from "../../ui/embedding.js";

export { CONTROLS, THEMES, type Control, type Options } from "../../ui/embedding.js";
export const OPTION_NAMES = ["controls", "hide", "theme", "autoplay", "description"] as const;

export const DEFAULT_OPTIONS: Options = {
  controls: ["scores", "play", "timeline", "camera"],
  theme: "auto",
  autoplay: false,
};

/** Names and values that it does not know are passed over, so that a newer snippet runs on an older site. */
export function optionsIn(fragment: string): Options {
  const given = new URLSearchParams(fragment);
  const controls = given.get("controls")?.split(/[\s,]+/) ?? DEFAULT_OPTIONS.controls;
  return {
    controls: CONTROLS.filter((control) => controls.includes(control)),
    hide: given
      .get("hide")
      ?.trim()
      .split(/\s*,\s*/)
      .filter(Boolean),
    theme: THEMES.find((theme) => theme === given.get("theme")) ?? "auto",
    autoplay: given.has("autoplay") && given.get("autoplay") !== "false",
    description: given.get("description") || undefined,
  };
}

/** The options that differ from their defaults, as names and values. */
export function entriesOf({ controls, hide, theme, autoplay, description }: Options): [string, string][] {
  const listed = CONTROLS.filter((control) => controls.includes(control)).join(" ");
  return Object.entries({
    controls: listed === DEFAULT_OPTIONS.controls.join(" ") ? undefined : listed,
    hide: hide?.join(","),
    theme: theme === "auto" ? undefined : theme,
    autoplay: autoplay ? "" : undefined,
    description: description || undefined,
  }).filter((entry): entry is [string, string] => entry[1] !== undefined);
}

/** The part of a share link that is the scenario. */
export const scenarioPart = (link: string): string => link.slice(link.indexOf("#") + 1).split("&")[0] ?? "";

export function fragmentOf(link: string, entries: [string, string][]): string {
  return `#${[scenarioPart(link), new URLSearchParams(entries).toString()].filter(Boolean).join("&")}`;
}
