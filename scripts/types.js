// Writes build/types/ from the JSON Schemas in docs/, which a Rust test holds equal to the Rust types,
// from the built module, and from the scenes.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "./shell.js";

/** @typedef {import("json-schema-to-typescript").JSONSchema} Schema */

/** @type {Record<string, (schema: Schema) => Record<string, unknown>>} The constants of each schema, by declaration. */
const CONSTANTS = {
  scenario: ({ properties, definitions }) => ({
    "DEFAULT_BODY: Required<Body>": properties?.body?.default,
    "DEFAULT_TRACES: Required<TraceSettings>": properties?.traces?.default,
    "DEFAULT_RADIUS: Record<'pad' | 'checkpoint' | 'switch' | 'target', number>": {
      pad: definitions?.Pad?.properties?.radius?.default,
      checkpoint: definitions?.Checkpoint?.properties?.radius?.default,
      switch: definitions?.SwitchSettings?.properties?.radius?.default,
      target: definitions?.AuditTarget?.properties?.radius?.default,
    },
    "DEFAULT_LEARNED: { rewards: Required<Rewards>, generations: number, bout: number }": Object.fromEntries(
      ["rewards", "generations", "bout"].map((key) => [key, definitions?.LearnedSettings?.properties?.[key]?.default]),
    ),
    "DEFAULT_PROP: Record<'speed' | 'turnSpeed', number>": {
      speed: definitions?.PropSettings?.properties?.speed?.default,
      turnSpeed: definitions?.PropSettings?.properties?.turnSpeed?.default,
    },
  }),
  // Agents cross packed, with an index into this.
  results: ({ definitions }) => ({
    "COUNTED: Counted[]": definitions?.Counted?.oneOf?.map((variant) => variant.const),
  }),
};

/**
 * @param {string} name
 * @param {string} head
 * @param {Record<string, unknown>} constants
 */
function write(name, head, constants) {
  const lines = Object.entries(constants).map(
    ([declared, value]) => `export const ${declared} = ${JSON.stringify(value)};`,
  );
  writeFileSync(join(root, `build/types/${name}.ts`), [head, ...lines, ""].join("\n"));
}

/** So that the page knows every move, format and limit before the module has loaded. */
async function writeFromModule() {
  /** @type {typeof import("../build/wasm/wayleap.js")} */
  const { constants, formats, initSync, moves } = await import(pathToFileURL(join(root, "build/wasm/wayleap.js")).href);
  initSync({ module: readFileSync(join(root, "build/wasm/wayleap_bg.wasm")) });
  write("moves", 'import type { MoveInfo } from "./results.js";', { "MOVES: MoveInfo[]": moves() });
  const [LEVEL_FORMATS, POINT_EXTENSIONS, MARKED_BYTES, UNITS] = formats();
  write("formats", "", { LEVEL_FORMATS, POINT_EXTENSIONS, MARKED_BYTES, UNITS });
  /** @type {{ ticksPerSecond: number, agentFields: string[], limits: [string, number][] }} */
  const { ticksPerSecond, agentFields, limits } = constants();
  write("constants", "", {
    TICKS_PER_SECOND: ticksPerSecond,
    AGENT_FIELDS: Object.fromEntries(agentFields.map((name, place) => [name, place])),
    LIMITS: Object.fromEntries(limits),
  });
}

function writeHeadings() {
  const headings = readdirSync(join(root, "scenes")).map((file) => {
    const { title, caption } = JSON.parse(readFileSync(join(root, "scenes", file), "utf8"));
    return [basename(file, ".json"), { title, caption }];
  });
  write("scenes", "", {
    "HEADINGS: Record<string, { title: string, caption?: string }>": Object.fromEntries(headings),
  });
}

/**
 * The compiler takes a type from a default, which would make a string of a choice that may be an object too.
 * @param {Schema} schema
 * @returns {Schema}
 */
const withoutDefaults = (schema) =>
  JSON.parse(JSON.stringify(schema, (_, part) => (part?.allOf ? { ...part, default: undefined } : part)));

export async function buildTypes() {
  const { compile } = await import("json-schema-to-typescript");
  mkdirSync(join(root, "build/types"), { recursive: true });
  for (const [name, constantsOf] of Object.entries(CONSTANTS)) {
    /** @type {Schema} */
    const schema = JSON.parse(readFileSync(join(root, `docs/${name}.schema.json`), "utf8"));
    const types = await compile(withoutDefaults(schema), name, {
      additionalProperties: false,
      bannerComment: "",
      format: false,
    });
    write(name, types, constantsOf(schema));
  }
  await writeFromModule();
  writeHeadings();
}
