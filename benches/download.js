// What a first visit must fetch before anything moves: the page, what it names, and the engine.
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { sum } from "./support/timing.js";

const SITE = new URL("../dist/site/", import.meta.url);

export default function measure() {
  const read = (name) => readFileSync(new URL(name, SITE));
  const page = read("index.html").toString();
  const isNeeded = (name) => name === "index.html" || name.startsWith("engine.") || page.includes(`"${name}"`);
  const names = readdirSync(SITE).filter(isNeeded);
  const sizes = names.map((name) => gzipSync(read(name), { level: 9 }).length / 1000);
  const rows = [...names.map((name, index) => [name, sizes[index]]), ["total", sum(sizes)]];
  return Object.fromEntries(rows.map(([name, size]) => [name, { "KB gzip": Math.round(size) }]));
}
