// Where each agent's settings are in a scenario, whether it is written in shorthand or under `agents`.
import type { FighterSettings, PatrolSettings, Scenario } from "../engine/types.js";
import { paneScenarios, valueAt, type Path } from "./patch.js";

export interface AgentPlace {
  name: string;
  body: Path;
  /** Its course, its patrol or its fighter. */
  task: Path;
  patrol?: Path;
  fighter?: Path;
}

export const agentName = (name: string | null | undefined, index: number): string => name ?? `Agent ${index}`;

/** In the engine's order: the course's runner, the patroller, the fighter, then `agents`. */
export function agentPlaces({ course, patrol, fighter, agents = [] }: Scenario): AgentPlace[] {
  const shorthand = [...(course ? ["course"] : []), ...(patrol ? ["patrol"] : []), ...(fighter ? ["fighter"] : [])];
  return [
    ...shorthand.map((key, index) => ({
      name: agentName(undefined, index),
      body: ["body"],
      task: [key],
      patrol: key === "patrol" ? [key] : undefined,
      fighter: key === "fighter" ? [key] : undefined,
    })),
    ...agents.map((agent, index) => ({
      name: agentName(agent.name, shorthand.length + index),
      body: agent.body ? ["agents", index, "body"] : ["body"],
      task: ["agents", index, agent.course ? "course" : agent.fighter ? "fighter" : "patrol"],
      patrol: agent.patrol ? ["agents", index, "patrol"] : undefined,
      fighter: agent.fighter ? ["agents", index, "fighter"] : undefined,
    })),
  ];
}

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
