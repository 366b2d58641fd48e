// A level file may bring a body of its own, which the engine puts under the scenario's.
import type { Body, Files, Scenario } from "./types.js";

export function fileBody({ level }: Scenario, files: Files): Body {
  const file = files.get(level?.mesh?.url ?? "");
  return (file && "corners" in file && file.body) || {};
}

/** What of a body differs from its file's, and so outlasts a change of that. */
export function ownBody(body: Body | undefined, ofFile?: Body): Body | undefined {
  if (!body || !ofFile) return body;
  return Object.fromEntries(Object.entries(body).filter(([key, value]) => value !== ofFile[key as keyof Body]));
}

/** The same run, with that body written out. A scenario that has all of it already is returned as it is. */
export function withBodyUnder(scenario: Scenario, body: Body): Scenario {
  const lacking = Object.entries(body).filter(([key]) => scenario.body?.[key as keyof Body] === undefined);
  return lacking.length > 0 ? { ...scenario, body: { ...scenario.body, ...Object.fromEntries(lacking) } } : scenario;
}
