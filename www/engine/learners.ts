// A scenario's learners, and what one found in words. The page and the command line both take them from here.
import { DEFAULT_LEARNED } from "../../build/types/scenario.js";
import { essenceOf } from "./essence.js";
import { paneScenarios, written, type Path } from "./patch.js";
import { fightersIn } from "./places.js";
import type { ContenderKind, LearnedSettings, Scenario, StoredPolicy, Tactics, TreeRule } from "./types.js";

export interface Learner {
  pane: number;
  agent: number;
  name: string;
  /** Of its `decider`, in the scenario as its pane sees it. */
  path: Path;
  settings: LearnedSettings;
}

export type Whom = Pick<Learner, "pane" | "agent">;

export const isSameLearner = (one: Whom, other?: Whom): boolean =>
  one.pane === other?.pane && one.agent === other.agent;

export const learnersIn = (scenario: Scenario): Learner[] =>
  paneScenarios(scenario).flatMap((seen, pane) =>
    fightersIn(seen).flatMap(({ agent, name, path, settings: { decider, recording } }) =>
      decider && "learned" in decider && decider.learned && !recording
        ? { pane, agent, name, path: [...path, "decider"], settings: decider.learned }
        : [],
    ),
  );

/** Sets a value under a fighter's `decider`, for its pane alone. */
export const inDecider = (
  scenario: Scenario,
  { pane, path }: Pick<Learner, "pane" | "path">,
  keys: Path,
  value: unknown,
): Scenario => written(scenario, [...path, ...keys], value, scenario.panes?.length ? pane : undefined);

export const withPolicy = (scenario: Scenario, learner: Learner, policy?: StoredPolicy): Scenario =>
  inDecider(scenario, learner, ["learned", "policy"], policy);

/** With no learner's policy, in the scenario or in any pane's patch. It need not be valid. An opponent keeps its own. */
export function untrained<Part>(part: Part, key = ""): Part {
  if (typeof part !== "object" || part === null || key === "opponents") return part;
  if (Array.isArray(part)) return part.map((item: unknown) => untrained(item)) as Part;
  const kept = Object.entries(part).filter(([name]) => key !== "learned" || name !== "policy");
  return Object.fromEntries(kept.map(([name, value]) => [name, untrained<unknown>(value, name)])) as Part;
}

export const generationOf = ({ settings }: Learner): number => settings.policy?.generation ?? 0;
export const lastGenerationOf = ({ settings }: Learner): number => settings.generations ?? DEFAULT_LEARNED.generations;

/** All that decides a learner's bouts. They have seeds of their own, but a facility is built from the scenario's. */
export const boutsOf = (scenario: Scenario): string =>
  [essenceOf(scenario), ...paneScenarios(scenario).map(({ level, seed }) => level?.facility && (seed ?? 0))].join();

/** For a generation that has no `share`. */
export const NO_KILLS =
  "Nobody was killed in its last test bouts. If they never met, lengthen a bout or start them nearer.";

/** With one more pane, in which the tree decides in the learner's place. */
export function withTree(scenario: Scenario, tactics: Tactics): Scenario {
  const learner = learnersIn(scenario).find((one) => isSameLearner(one, tactics));
  if (!learner) return scenario;
  const panes = scenario.panes?.length ? scenario.panes : [{ name: CONTENDERS.learned }];
  const earlier = panes.filter(({ name }) => name.startsWith(CONTENDERS.tree)).length;
  const name = earlier > 0 ? `${CONTENDERS.tree} ${earlier + 1}` : CONTENDERS.tree;
  const added = { ...scenario, panes: [...panes, { ...panes[learner.pane], name }] };
  const copy = { ...learner, pane: panes.length };
  return inDecider(inDecider(added, copy, ["learned"], undefined), copy, ["tree"], tactics.tree);
}

export const CONTENDERS: Record<ContenderKind, string> = {
  learned: "Learned",
  tree: "Its tree",
  random: "Random",
  untrained: "Untrained",
};

/** What stands before a rule's action. */
export const leadOf = ({ condition }: TreeRule, place: number): string =>
  condition ? `if ${condition}` : place > 0 ? "otherwise" : "always";

/** A row for each action that any of them used, with each one's use of it. */
export function habitRows({ habits }: Tactics, of: "share" | "fighting"): [action: string, shares: number[]][] {
  const actions = new Set(habits.flatMap(({ actions }) => actions.map(({ action }) => action)));
  return [...actions].map((action) => [
    action,
    habits.map(({ actions }) => actions.find((used) => used.action === action)?.[of] ?? 0),
  ]);
}

export const keptText = ({ kept }: Tactics): string =>
  kept == null
    ? "The learner is no better than an untrained one, so there is no strength to keep."
    : `The tree keeps ${(100 * kept).toFixed(0)}% of the reward that training gained.`;
