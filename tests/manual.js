import { readdirSync, readFileSync } from "node:fs";

/** By their names under docs/, without the extension. */
export const PAGES = ["../README", ...readdirSync("docs").flatMap((file) => /^(.*)\.md$/.exec(file)?.[1] ?? [])];

export const textOf = (page) => readFileSync(`docs/${page}.md`, "utf8").replaceAll("\r\n", "\n");

/** The blocks of code in a language on a page of the manual. */
export const examples = (page, language) =>
  [...textOf(page).matchAll(new RegExp("```" + language + "\n(.*?)```", "gs"))].map(([, code]) => code);

export const example = (page, language) => examples(page, language)[0];
