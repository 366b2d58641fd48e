// A scenario as one pane sees it. A change goes into that pane's patch if the patch decides the value, and is shared if not.
import { overrides, paneScenarios, replacement, valueAt, written, type Path } from "../../engine/patch.js";
import { agentPlaces } from "../../engine/places.js";
import type { Agent, Scenario } from "../../engine/types.js";
import { renumbered } from "./renumbering.js";
import { thingsIn, type Thing } from "./things.js";

export const unlessEmpty = (list: unknown[]): unknown[] | undefined => (list.length > 0 ? list : undefined);

export class Sheet {
  readonly scenario: Scenario;
  readonly pane: number;
  /** With the pane's patch applied. */
  readonly seen: Scenario;

  constructor(scenario: Scenario, pane: number) {
    const panes = paneScenarios(scenario);
    this.scenario = scenario;
    this.pane = pane < panes.length ? pane : 0;
    this.seen = panes[this.pane] ?? scenario;
  }

  get things(): Thing[] {
    return thingsIn(this.seen);
  }

  /** The innermost thing that holds a path: a prop, if the point that was selected has gone. */
  find(path?: Path): Thing | undefined {
    return path && this.things.findLast((thing) => thing.path.every((key, depth) => key === path[depth]));
  }

  list(path: Path): unknown[] {
    return (valueAt(this.seen, path) ?? []) as unknown[];
  }

  /** Whether a change there is to this pane alone. */
  isOwn(path: Path): boolean {
    const [patch, section] = [this.scenario.panes?.[this.pane]?.patch, path.slice(0, 1)];
    if (!valueAt(this.scenario, section)) return overrides(patch, section);
    // A patch that only adds to a shared task, as a method does, does not own that task.
    const isAddition = path.length === 1 && path[0] !== "agents" && valueAt(patch, path) !== undefined;
    return overrides(patch, path) && !isAddition;
  }

  with(path: Path, value: unknown): Sheet {
    const { scenario, pane } = this;
    if (!this.isOwn(path)) return new Sheet(written(scenario, path, value), pane);
    // Outside a list a patch is merged, so it must strike out whatever else the shared value has.
    const isMerged = path.every((key) => typeof key === "string");
    const patched = isMerged ? replacement(valueAt(scenario, path), value) : value;
    return new Sheet(written(scenario, path, patched, pane), pane);
  }

  /** A pane that has one of two lists to itself takes the other too, or a change to what is shared would part them. */
  pairing(...lists: [Path, Path]): Sheet {
    let { scenario } = this;
    for (const pane of scenario.panes?.keys() ?? []) {
      const own = new Sheet(scenario, pane);
      const [shared, another] = lists.filter((list) => !own.isOwn(list));
      if (shared && !another) scenario = written(scenario, shared, valueAt(own.seen, shared), pane);
    }
    return new Sheet(scenario, this.pane);
  }

  /** `path` ends in the index that the value is to have. */
  inserting(path: Path, value: unknown): Sheet {
    const list = path.slice(0, -1);
    return this.with(list, this.list(list).toSpliced(Number(path.at(-1)), 0, value)).#shifting(path, 1);
  }

  /** A list that is left empty goes too, unless it is a task's. */
  removing(path: Path, isOfTask = false): Sheet {
    const [list, index] = [path.slice(0, -1), path.at(-1)];
    if (typeof index !== "number") return this.with(path, undefined);
    const rest = this.list(list).toSpliced(index, 1);
    return this.with(list, isOfTask ? rest : unlessEmpty(rest)).#shifting(path, -1);
  }

  /** Keeps commands with their boxes and agents, once an item has been put in at a path or taken out. */
  #shifting(path: Path, by: 1 | -1): Sheet {
    const [list, index] = [path.slice(0, -1).join("."), Number(path.at(-1))];
    const shorthand = agentPlaces(this.seen).length - this.list(["agents"]).length;
    if (list === "agents") return this.#renumbering("agent", shorthand + index, by);
    return list === "level.boxes" ? this.#renumbering("box", index, by) : this;
  }

  #renumbering(kind: "box" | "agent", index: number, by: 1 | -1): Sheet {
    const { commands } = this.seen;
    return commands?.length ? this.with(["commands"], renumbered(commands, kind, index, by)) : this;
  }

  /** In shorthand if it is the only agent, and otherwise last, so that no other is renumbered. Returns its task's path. */
  addingAgent(agent: Agent): [Sheet, Path] {
    const { course, patrol, fighter, path, agents = [] } = this.seen;
    const key = agent.course ? "course" : agent.fighter ? "fighter" : "patrol";
    if (!course && !patrol && !fighter && !path && agents.length === 0)
      return [this.with([key], agent[key]).#renumbering("agent", 0, 1), [key]];
    return [this.inserting(["agents", agents.length], agent), ["agents", agents.length, key]];
  }

  removingAgent(task: Path): Sheet {
    if (task.length > 1) return this.removing(task.slice(0, 2));
    const agent = agentPlaces(this.seen).findIndex((place) => place.task[0] === task[0]);
    return this.removingSection(task).#renumbering("agent", agent, -1);
  }

  /** A task or the audit, at the top of the scenario. */
  removingSection(section: Path): Sheet {
    if (this.isOwn(section)) return this.with(section, undefined);
    // What the panes say of a shared task, such as its method, would be left as half a task.
    const panes = this.scenario.panes?.map(({ name, patch = {} }) => ({
      name,
      patch: Object.fromEntries(Object.entries(patch).filter(([key]) => key !== section[0])),
    }));
    return new Sheet({ ...written(this.scenario, section, undefined), panes }, this.pane);
  }
}
