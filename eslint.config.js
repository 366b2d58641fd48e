import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import { readdirSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import typescript from "typescript-eslint";

/** What each folder of www/ may import, besides itself. */
const LAYERS = {
  engine: [],
  reactive: [],
  follower: ["engine"],
  stage: ["engine", "reactive"],
  ui: ["engine", "stage"],
  writers: ["engine", "stage", "ui"],
  cli: ["library.js", "engine", "stage", "ui", "writers"],
  shell: ["engine", "reactive", "stage", "ui"],
  embed: ["engine", "reactive", "stage", "ui", "shell"],
  report: ["ui", "writers", "embed"],
  features: ["engine", "reactive", "stage", "ui", "writers", "shell"],
};

const features = readdirSync(new URL("www/features", import.meta.url)).filter((name) => !name.includes("."));

/** @type {import("eslint").Rule.RuleModule} */
const direction = {
  create(context) {
    /** @param {string} file */
    const placeOf = (file) => relative(join(import.meta.dirname, "www"), file).split(sep);
    const [layer = "", part = ""] = placeOf(context.filename);
    /** @param {{ source?: import("estree").Node | null }} node */
    function check({ source }) {
      if (source?.type !== "Literal" || !String(source.value).startsWith(".")) return;
      const [to = "", toPart] = placeOf(join(dirname(context.filename), String(source.value)));
      const allowed = Object.entries(LAYERS).find(([name]) => name === layer)?.[1];
      const isSibling = layer === "features" && to === layer && features.includes(part) && toPart !== part;
      if (isSibling) context.report({ node: source, message: "Features never import each other." });
      else if (allowed && ![layer, "..", ...allowed].includes(to))
        context.report({ node: source, message: `${layer}/ may not import ${to}.` });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};

export default defineConfig(
  globalIgnores(["build", "dist", "target", ".toolchain", "test-results"]),
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  // The examples run in a page, and these tests hand functions to one.
  { files: ["examples/**", "tests/browser/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["www/**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  {
    files: ["www/**/*.{ts,tsx}"],
    plugins: { wayleap: { rules: { direction } } },
    rules: { "wayleap/direction": "error" },
  },
  { files: ["www/engine/**"], rules: { "no-restricted-imports": ["error", { patterns: ["preact*", "@preact/*"] }] } },
  {
    files: ["www/**/*.tsx"],
    plugins: { "react-hooks": { rules: hooks.rules } },
    rules: { "react-hooks/rules-of-hooks": "error", "react-hooks/exhaustive-deps": "error" },
  },
);
