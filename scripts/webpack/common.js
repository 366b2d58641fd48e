import { EsbuildPlugin } from "esbuild-loader";
import CssPlugin from "mini-css-extract-plugin";
import { join } from "node:path";
import { root } from "../shell.js";

const TARGET = "es2022";

/** @param {import("esbuild-loader").EsbuildPluginOptions} options */
export const minimizing = (options) => ({ minimizer: [new EsbuildPlugin({ target: TARGET, ...options })] });

/** @type {import("webpack").Configuration} */
export const common = {
  mode: "production",
  context: root,
  stats: "errors-warnings",
  performance: false,
  optimization: minimizing({ css: true }),
  resolve: { extensions: [".ts", ".tsx", ".js"], extensionAlias: { ".js": [".ts", ".tsx", ".js"] } },
  module: {
    rules: [
      { test: /\.tsx?$/, loader: "esbuild-loader", options: { target: TARGET, tsconfig: join(root, "tsconfig.json") } },
      { test: /\.glsl\.js$/, loader: join(root, "scripts/webpack/glsl-loader.js") },
      { test: /\.css$/, use: [CssPlugin.loader, "css-loader"] },
      // Inside a script, the module and the worker load where a fetch cannot: in a sandbox, or from file://.
      { resourceQuery: /bytes/, type: "asset/bytes" },
      { resourceQuery: /gzip/, type: "asset/bytes", loader: join(root, "scripts/webpack/gzip-loader.js") },
      { resourceQuery: /source/, type: "asset/source" },
    ],
  },
};

/** Only from its sources is what is not used of three.js left out. */
export const fromSourcesOfThree = { ...common.resolve, alias: { three$: "three/src/Three.js" } };
