// Writes build/types/ from the JSON Schemas in docs/, which a Rust test holds equal to the Rust types,
// and from the built module.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "./shell.js";

const DEFAULTS = { body: "DEFAULT_BODY: Required<Body>", traces: "DEFAULT_TRACES: Required<TraceSettings>" };

/** So that the page knows every move before the module has loaded. */
async function writeMoves() {
  /** @type {typeof import("../build/wasm/wayleap.js")} */
  const { initSync, moves } = await import(pathToFileURL(join(root, "build/wasm/wayleap.js")).href);
  initSync({ module: readFileSync(join(root, "build/wasm/wayleap_bg.wasm")) });
  const declaration = `export const MOVES: MoveInfo[] = ${JSON.stringify(moves())};`;
  writeFileSync(join(root, "build/types/moves.ts"), `import type { MoveInfo } from "./results.js";\n${declaration}\n`);
}

export async function buildTypes() {
  const { compile } = await import("json-schema-to-typescript");
  mkdirSync(join(root, "build/types"), { recursive: true });
  for (const name of ["scenario", "results"]) {
    /** @type {import("json-schema-to-typescript").JSONSchema} */
    const schema = JSON.parse(readFileSync(join(root, `docs/${name}.schema.json`), "utf8"));
    const types = await compile(schema, name, { additionalProperties: false, bannerComment: "", format: false });
    const defaults = Object.entries(DEFAULTS)
      .map(([field, declaration]) => {
        const value = schema.properties?.[field]?.default;
        return value ? `export const ${declaration} = ${JSON.stringify(value)};\n` : "";
      })
      .join("");
    // Agents cross packed, with this as an index.
    /** @type {{ const: string }[] | undefined} */
    const variants = (schema.$defs ?? schema.definitions)?.Counted?.oneOf;
    const counted = variants?.map((variant) => variant.const);
    const lists = counted ? `export const COUNTED: Counted[] = ${JSON.stringify(counted)};\n` : "";
    writeFileSync(join(root, `build/types/${name}.ts`), types + defaults + lists);
  }
  await writeMoves();
}
