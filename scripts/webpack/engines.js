import { join } from "node:path";
import webpack from "webpack";
import { root } from "../shell.js";
import { common, minimizing } from "./common.js";

/** The glTF libraries can read from a disk, but are always handed their bytes. */
export const diskless = {
  node: { __dirname: /** @type {const} */ ("mock"), __filename: /** @type {const} */ ("mock") },
  resolve: {
    ...common.resolve,
    // From its sources, the convex hull brings a few classes of three.js, and not 400 kB of it.
    alias: { three$: "three/src/Three.Core.js" },
    fallback: { fs: /** @type {const} */ (false), path: /** @type {const} */ (false) },
  },
  plugins: [
    new webpack.NormalModuleReplacementPlugin(/^node:/, (module) => {
      module.request = module.request.replace("node:", "");
    }),
  ],
};

/** With an uncaught error, Node.js prints the whole line that threw it. */
const forNode = { ...minimizing({ lineLimit: 120 }), splitChunks: /** @type {const} */ (false) };

/** @type {import("webpack").Configuration[]} */
export const engines = [
  {
    ...common,
    ...diskless,
    name: "worker",
    target: "webworker",
    entry: {
      worker: "./www/engine/worker.ts",
      "gltf-worker": "./www/engine/decoders/gltf-worker.ts",
      "quake-worker": "./www/engine/decoders/quake-worker.ts",
    },
    output: { path: join(root, "build"), filename: "[name].js", publicPath: "", asyncChunks: false },
  },
  {
    ...common,
    ...diskless,
    name: "library",
    target: "es2022",
    entry: "./www/library.ts",
    output: {
      path: join(root, "dist"),
      filename: "library.js",
      module: true,
      library: { type: "module" },
      chunkFormat: "module",
      chunkLoading: "import",
      chunkFilename: "library.[name].js",
    },
    optimization: forNode,
  },
  {
    ...common,
    name: "follower",
    target: "es2022",
    entry: "./www/follower/index.ts",
    output: {
      path: join(root, "dist"),
      filename: "follower.js",
      module: true,
      library: { type: "module" },
      chunkFormat: "module",
    },
    // It is there to be read, and ported to other languages.
    optimization: { minimize: false },
  },
  {
    ...common,
    name: "cli",
    target: "node20",
    entry: "./www/cli/start.ts",
    externals: { "../library.js": "module ./library.js" },
    output: { path: join(root, "dist"), filename: "cli.js", chunkFilename: "cli.[name].js", module: true },
    optimization: forNode,
    plugins: [new webpack.BannerPlugin({ banner: "#!/usr/bin/env node", raw: true })],
    module: { ...common.module, parser: { javascript: { importMeta: false, url: false } } },
  },
];
