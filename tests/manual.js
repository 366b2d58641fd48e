import { readFileSync } from "node:fs";

/** The first block of code in a language on a page of the manual. */
export const example = (page, language) =>
  readFileSync(`docs/${page}.md`, "utf8").match(new RegExp("```" + language + "\n(.*?)```", "s"))[1];
