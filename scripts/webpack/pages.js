import HtmlPlugin from "html-webpack-plugin";
import CssPlugin from "mini-css-extract-plugin";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import webpack from "webpack";
import { root } from "../shell.js";
import { common, fromSourcesOfThree } from "./common.js";

/** @typedef {import("webpack").Compilation} Compilation */

/**
 * The text of everything that the embed may load, for a saved page. Lazy chunks come first, so that the
 * entry finds them already there.
 * @param {Compilation} compilation
 */
function embedParts(compilation) {
  const entry = compilation.entrypoints.get("embed")?.getEntrypointChunk();
  const chunks = entry ? [...entry.getAllAsyncChunks(), entry] : [];
  // A saved page has nothing to fetch, so it starts with the whole engine.
  const files = chunks.filter(({ name }) => !name?.startsWith("engine-")).flatMap((chunk) => [...chunk.files]);
  /** @param {string} extension */
  const texts = (extension) =>
    files.filter((file) => file.endsWith(extension)).map((file) => String(compilation.getAsset(file)?.source.source()));
  const detail = JSON.stringify({ scripts: texts(".js"), styles: texts(".css") });
  return `document.currentScript.dispatchEvent(new CustomEvent("parts", { detail: ${detail} }));`;
}

/** The element's API, with the report's types in place of their import. */
function demoTypes() {
  const [api = "", results] = ["www/embed/api.ts", "build/types/results.ts"].map((file) =>
    readFileSync(join(root, file), "utf8"),
  );
  return `${api.replace(/^(\/\/|import) .*\r?\n/gm, "")}\n${results}`;
}

/**
 * A plugin that adds a file to the site, once the others are final.
 * @param {string} name
 * @param {(compilation: Compilation) => string} write
 * @returns {import("webpack").WebpackPluginFunction}
 */
const emit = (name, write) => (compiler) =>
  compiler.hooks.thisCompilation.tap(name, (compilation) =>
    compilation.hooks.processAssets.tap({ name, stage: webpack.Compilation.PROCESS_ASSETS_STAGE_REPORT }, () =>
      compilation.emitAsset(name, new webpack.sources.RawSource(write(compilation)), { minimized: true }),
    ),
  );

const TOO_OLD = "./www/shell/embedding/too-old.ts";
const browsers = JSON.parse(readFileSync(join(root, "www/ui/browsers.json"), "utf8"));
const page = { favicon: "www/icon.svg", templateParameters: { browsers } };

/** @type {import("webpack").Configuration[]} */
export const pages = [
  {
    ...common,
    name: "site",
    dependencies: ["worker"],
    resolve: fromSourcesOfThree,
    // Named, for its budget.
    optimization: {
      ...common.optimization,
      splitChunks: { cacheGroups: { three: { test: /node_modules.three/, name: "three" } } },
    },
    entry: {
      main: [TOO_OLD, "./www/main.tsx"],
      // The dialog's preview names this file. Inlined in a standalone page, it has no address to find chunks from.
      embed: { import: [TOO_OLD, "./www/embed/main.tsx"], filename: "embed.js", publicPath: "" },
      // Other people's articles name this one.
      element: { import: "./www/embed/element.ts", filename: "wayleap-demo.js" },
      article: "./www/article/main.ts",
      // The command line copies this into an audit's HTML file.
      report: { import: "./www/report/main.ts", filename: "report.js", publicPath: "" },
    },
    output: { path: join(root, "dist/site"), filename: "[name].[contenthash:8].js", clean: { keep: "examples" } },
    plugins: [
      new HtmlPlugin({ template: "www/index.html", chunks: ["main"], ...page }),
      new HtmlPlugin({
        template: "www/embed/embed.html",
        filename: "embed.html",
        chunks: ["embed"],
        hash: true,
        ...page,
      }),
      new HtmlPlugin({ template: "www/article/article.html", filename: "article.html", chunks: ["article"], ...page }),
      new CssPlugin({
        filename: ({ chunk }) =>
          ["embed", "report"].includes(chunk?.name ?? "") ? "[name].css" : "[name].[contenthash:8].css",
        chunkFilename: "[name].[contenthash:8].css",
      }),
      emit("embed-parts.js", embedParts),
      emit("wayleap-demo.d.ts", demoTypes),
    ],
  },
];
