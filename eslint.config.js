import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const FEATURES = "article charts cli editor embed export import lab mind panels paths play"
  .split(" ")
  .map((folder) => `../**/${folder}/*`);

/** @type {(folder: string, barred: string[]) => import("eslint").Linter.Config} */
const layer = (folder, group) => ({
  files: [`www/${folder}/**/*.ts`],
  rules: { "no-restricted-imports": ["error", { patterns: [{ group }] }] },
});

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
  // Each layer knows only those under it. The store is a plain value with listeners, which any may use.
  layer("engine", ["**/state/*", "**/views/*", "preact*", ...FEATURES]),
  layer("views", ["**/state/*", "!**/state/store.js", "preact*", ...FEATURES]),
  layer("state", ["preact*", ...FEATURES]),
  {
    files: ["www/**/*.tsx", "www/panels/**"],
    plugins: { "react-hooks": { rules: hooks.rules } },
    rules: { "react-hooks/rules-of-hooks": "error", "react-hooks/exhaustive-deps": "error" },
  },
);
