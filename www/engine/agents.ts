// Agents as the module packs them. A crowd's stay packed, since thousands of objects on every frame would cost more than its tick.
import { COUNTED } from "../../build/types/results.js";
import type { AgentState } from "./types.js";

export const AGENT_NUMBERS = 13;

export function agentAt(numbers: Float64Array, agent: number): AgentState {
  const at = (field: number): number => numbers[agent * AGENT_NUMBERS + field] ?? 0;
  return {
    id: at(12),
    position: [at(0), at(1), at(2)],
    heading: [at(3), at(4)],
    grounded: at(5) === 1,
    radius: at(6),
    height: at(7),
    length: at(8),
    done: at(9),
    total: at(10),
    counts: COUNTED[at(11)] ?? "goals",
  };
}

export const unpacked = (numbers: Float64Array): AgentState[] =>
  Array.from({ length: numbers.length / AGENT_NUMBERS }, (_, agent) => agentAt(numbers, agent));

/** A pane's agents, as its own and its crowd's, which come last. */
export function parted(numbers: Float64Array, inCrowd = 0): { agents: AgentState[]; crowd?: Float64Array } {
  const first = numbers.length - inCrowd * AGENT_NUMBERS;
  return { agents: unpacked(numbers.subarray(0, first)), crowd: inCrowd > 0 ? numbers.subarray(first) : undefined };
}

/** Agent 0, which may be one of the crowd. */
export const firstAgent = ({ agents, crowd }: ReturnType<typeof parted>): AgentState | undefined =>
  agents[0] ?? (crowd && agentAt(crowd, 0));
