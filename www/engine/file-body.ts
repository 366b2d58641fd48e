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

/** The same run, with that body written out, in agents' own too. With nothing to write, it is the same object. */
export function withBodyUnder(scenario: Scenario, ofFile: Body): Scenario {
  function filled<Owner extends { body?: Body | null }>(owner: Owner): Owner {
    const lacking = Object.entries(ofFile).filter(([key]) => owner.body?.[key as keyof Body] === undefined);
    return lacking.length > 0 ? { ...owner, body: { ...owner.body, ...Object.fromEntries(lacking) } } : owner;
  }
  const agents = scenario.agents?.map((agent) => (agent.body ? filled(agent) : agent));
  return filled(
    agents?.some((agent, index) => agent !== scenario.agents?.[index]) ? { ...scenario, agents } : scenario,
  );
}
