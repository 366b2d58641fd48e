// Opens the user's files, each by its kind.
import { FILES_IN_WORDS, kindOf, kindOfFile } from "../../engine/kinds.js";
import { checkSize } from "../../engine/limits.js";
import { beginOpening, openText } from "../opening.js";
import { offers } from "../registry.js";
import { fail } from "../session.js";
import { scenariosAmong } from "./documents.js";
import { supply } from "./wanted.js";

/** Opens files that were dropped or picked together. Those of no use here, such as materials, are passed over. */
export async function openFiles(picked: File[]): Promise<void> {
  let rest = picked;
  try {
    for (const { claims } of offers.value) rest = (await claims?.(rest)) ?? rest;
  } catch (error) {
    return fail(`${picked[0]?.name} cannot be opened`, (error as Error).message);
  }
  await openByKind(rest);
}

async function openByKind(picked: File[]): Promise<void> {
  const bundle = picked.find(({ name }) => kindOf(name) === "bundle");
  const name = (bundle ?? picked.find(({ name }) => kindOf(name) === "scenario") ?? picked[0])?.name;
  if (name === undefined) return;
  const isLatest = beginOpening();
  try {
    const files = bundle ? await unpacked(bundle) : new Map(picked.map((file) => [file.name, file]));
    const open = await openerOf(files, bundle?.name);
    if (isLatest()) await open();
  } catch (error) {
    fail(`${name} cannot be opened`, (error as Error).message);
  }
}

const unpacked = async (bundle: File): Promise<Map<string, Blob>> =>
  (await import(/* webpackChunkName: "unzip" */ "./bundle.js")).unpack(bundle);

async function openerOf(files: Map<string, Blob>, bundle?: string): Promise<() => unknown> {
  const all = await Promise.all(
    [...files].map(async ([name, file]) => ({ name, file, size: file.size, kind: await kindOfFile(name, file) })),
  );
  async function openJson(json: (typeof all)[number]): Promise<void> {
    checkSize(json);
    await openText("json", await json.file.text(), bundle ?? json.name, files);
  }
  function openBare(): Promise<void> {
    // Beside a model in an archive, a text file is its licence.
    const usable = all.filter(({ kind }) => !bundle || kind !== "points");
    for (const { opens } of offers.value) {
      const first = usable.find(({ kind }) => kind && opens?.kinds.includes(kind));
      if (!first || !opens) continue;
      checkSize(first);
      return opens.open(new Map(usable.map(({ name, file }) => [name, file])), first.name);
    }
    // JSON that does not look like a scenario is tried as one only if there is nothing else to open.
    const json = all.find(({ kind }) => kind === "scenario");
    if (!json) throw new Error(`Wayleap opens ${FILES_IN_WORDS}.`);
    return openJson(json);
  }
  const [path] = await scenariosAmong(files);
  const scenario = all.find(({ name }) => name === path);
  return () => (scenario ? openJson(scenario) : supply(files) || openBare());
}
