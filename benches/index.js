// `npm run bench -- [--json] [--rounds N] [NAME...]`: runs the named benchmarks, or all of them.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

/** Each exports a function that gives rows. */
const TABLES = [
  "bake",
  "moves",
  "props",
  "audit",
  "arenas",
  "memory",
  "routes",
  "commands",
  "crowd",
  "scale",
  "swarm",
  "download",
  "rewind",
  "learning",
  "laps",
  "flight",
];
/** Each prints for itself. */
const SCRIPTS = ["edit", "patrol", "maps", "air"];

function pathOf(name) {
  return fileURLToPath(new URL(`${name}.js`, import.meta.url));
}

function stop(message) {
  console.error(message);
  process.exit(2);
}

const { values, positionals } = parseArgs({
  options: { json: { type: "boolean" }, rounds: { type: "string", default: "5" } },
  allowPositionals: true,
});
const [known, rounds] = [[...TABLES, ...SCRIPTS], Number(values.rounds)];
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) stop(`There is no benchmark "${unknown}": use ${known.join(", ")}.`);
if (!Number.isInteger(rounds) || rounds < 1) stop(`--rounds needs a whole number from 1, not "${values.rounds}".`);

const shorten = (_, value) =>
  typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(3)) : value;
const results = { machine: `${cpus()[0]?.model}, Node.js ${process.versions.node}` };
if (!values.json) console.log(results.machine);
for (const name of positionals.length > 0 ? positionals : known) {
  console.error(`\n${name}`);
  if (SCRIPTS.includes(name)) {
    results[name] = execFileSync(process.execPath, [pathOf(name)], { encoding: "utf8" });
    if (!values.json) console.log(results[name].trimEnd());
  } else {
    const { default: measure } = await import(`./${name}.js`);
    results[name] = JSON.parse(JSON.stringify(await measure({ rounds }), shorten));
    if (!values.json) console.table(results[name]);
  }
}
if (values.json) console.log(JSON.stringify(results, null, 2));
