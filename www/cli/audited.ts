// What `audit` takes its operand to mean: a level needs no scenario, and a scenario with a mesh needs no `audit`.
import { basename } from "node:path";
import { fileBody, withBodyUnder } from "../engine/file-body.js";
import { paneScenarios } from "../engine/patch.js";
import { Refusal, type Files, type MeshPreview, type Scenario } from "../library.js";
import { advise, loadAll, openLevel, openScenario, type Source } from "./input.js";

const EXAMPLE = { spawns: [[0, 0, 0]], targets: [{ name: "exit", at: [5, 0.5, 0] }] };

export interface Audited {
  source: Source;
  files: Files;
  /** The same files as they are on disk, with a glTF's buffers. */
  bytes: Map<string, Uint8Array>;
}

function withAudit(scenario: Scenario): Scenario {
  if (paneScenarios(scenario).some(({ audit }) => audit)) return scenario;
  if (scenario.level?.mesh) return { ...scenario, audit: {} };
  throw new Refusal(`is missing: give it spawns and targets, such as\n"audit":${JSON.stringify(EXAMPLE)}`, "audit");
}

/** With the roles that the names of the mesh's nodes suggest, and a spawn to fill in if none of those is one. */
function suggestion({ version, level }: Scenario, { groups }: MeshPreview): string {
  const proposed = groups.flatMap(({ pattern, proposed }) => (proposed ? [[pattern, proposed] as const] : []));
  const roles = { ...level?.mesh?.roles, ...Object.fromEntries(proposed) };
  const mesh = { ...level?.mesh, roles: Object.keys(roles).length > 0 ? roles : undefined };
  const audit = proposed.some(([, role]) => role === "spawn") ? {} : { spawns: EXAMPLE.spawns };
  return JSON.stringify({ version, level: { mesh }, audit });
}

export async function openAudited(operand: string, map?: string): Promise<Audited> {
  const level = openLevel(operand, map);
  const source = level ?? openScenario(operand);
  const [scenario, bytes] = [withAudit(source.scenario), new Map<string, Uint8Array>()];
  const files = await loadAll(source, (url, read) => bytes.set(url, read));
  const [preview, [first = scenario]] = [advise(scenario, files), paneScenarios(scenario)];
  if (preview?.spawns === 0 && first.audit && !first.audit.spawns?.length) {
    const ways = `${level ? "In a scenario beside it, give" : "Give"} a node the role spawn, or list the points`;
    const reason = `${first.level?.mesh?.url} names no spawn. ${ways}, such as:\n${suggestion(first, preview)}`;
    throw new Refusal(reason, level ? undefined : "audit.spawns");
  }
  const whole = level ? withBodyUnder({ ...scenario, title: basename(operand) }, fileBody(scenario, files)) : scenario;
  return { source: { ...source, scenario: whole }, files, bytes };
}
