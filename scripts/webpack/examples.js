import HtmlPlugin from "html-webpack-plugin";
import { join } from "node:path";
import { root } from "../shell.js";
import { common } from "./common.js";
import { diskless } from "./engines.js";

/** @type {import("webpack").Configuration} Bundled as a user's program would be, with all of three.js. */
export const examples = {
  ...common,
  ...diskless,
  name: "examples",
  entry: { crate: "./examples/crate.js" },
  resolve: { ...diskless.resolve, alias: { wayleap$: join(root, "www/library.ts") } },
  output: { path: join(root, "dist/site/examples"), filename: "[name].[contenthash:8].js", clean: true },
  plugins: [
    ...diskless.plugins,
    new HtmlPlugin({ filename: "[name].html", title: "Wayleap in a three.js loop", favicon: "www/icon.svg" }),
  ],
};
