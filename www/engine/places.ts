// Where each agent's settings are in a scenario, whether it is written in shorthand or under `agents`.
import { paneScenarios, valueAt, type Path } from "./patch.js";
import type { FighterSettings, PatrolSettings, Scenario } from "./types.js";

export interface AgentPlace {
  name: string;
  body: Path;
  /** Its course, patrol, fighter or path. */
  task: Path;
  patrol?: Path;
  fighter?: Path;
  path?: Path;
}

export const agentName = (name: string | null | undefined, index: number): string => name ?? `Agent ${index}`;

const TASKS = ["course", "patrol", "fighter", "path"] as const;

/** In the engine's order: the shorthand tasks as `TASKS` has them, then `agents`. */
export function agentPlaces(scenario: Scenario): AgentPlace[] {
  const shorthand = TASKS.filter((key) => scenario[key]);
  return [
    ...shorthand.map((key, index) => ({ name: agentName(scenario.name, index), body: ["body"], ...taskAt([], key) })),
    ...(scenario.agents ?? []).map((agent, index) => ({
      name: agentName(agent.name, shorthand.length + index),
      body: agent.body ? ["agents", index, "body"] : ["body"],
      ...taskAt(["agents", index], TASKS.find((key) => agent[key]) ?? "patrol"),
    })),
  ];
}

function taskAt(owner: Path, key: (typeof TASKS)[number]): Omit<AgentPlace, "name" | "body"> {
  const task = [...owner, key];
  return key === "course" ? { task } : { task, [key]: task };
}

export const bodyOf = (scenario: Scenario, agent: number): Scenario["body"] =>
  valueAt(scenario, agentPlaces(scenario)[agent]?.body ?? ["body"]) as Scenario["body"];

export const firstBody = (scenario: Scenario): Scenario["body"] => bodyOf(scenario, 0);

export const hasPath = (scenario: Scenario): boolean =>
  paneScenarios(scenario).some(({ path, agents }) => path ?? agents?.some((agent) => agent.path));

export function patrolOf(scenario: Scenario, agent: number): PatrolSettings | undefined {
  const path = agentPlaces(scenario)[agent]?.patrol;
  return path && (valueAt(scenario, path) as PatrolSettings);
}

export interface Patroller {
  agent: number;
  name: string;
  path: Path;
  settings: PatrolSettings;
}

/** In the order of a study's `patrols`. */
export function patrollers(scenario: Scenario): Patroller[] {
  return agentPlaces(scenario).flatMap(({ name, patrol: path }, agent) =>
    path ? { agent, name, path, settings: valueAt(scenario, path) as PatrolSettings } : [],
  );
}

export const hasAudit = (scenario: Scenario): boolean => paneScenarios(scenario).some(({ audit }) => audit);

export const hasPatrol = (scenario: Scenario): boolean =>
  paneScenarios(scenario).some(({ patrol, agents }) => patrol ?? agents?.some((agent) => agent.patrol));

/** The path of an agent's patrol, if it has one whose nodes are drawn from the seed. */
export function randomPatrol(scenario: Scenario, agent: number): Path | undefined {
  const path = agentPlaces(scenario)[agent]?.patrol;
  return path && "random" in (valueAt(scenario, path) as PatrolSettings).nodes ? path : undefined;
}

export interface Combatant {
  agent: number;
  name: string;
  path: Path;
  settings: FighterSettings;
}

export function fightersIn(scenario: Scenario): Combatant[] {
  return agentPlaces(scenario).flatMap(({ name, fighter: path }, agent) =>
    path ? { agent, name, path, settings: valueAt(scenario, path) as FighterSettings } : [],
  );
}
