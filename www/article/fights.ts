// The section on a guard that learns.
// These are the first generations of a `Training` of the section's scenario, with seed 0.
import GENERATIONS from "./generations.json";
import { Section } from "./section.js";

export function learning(): void {
  const section = new Section("learning");
  section.onInput(() => {
    const generation = section.slider("generation").valueAsNumber;
    const policy = { generation, conditions: GENERATIONS.conditions, weights: GENERATIONS.weights[generation] };
    section.show({ generation });
    void section.demo.set("agents[0].fighter.decider.learned.policy", policy);
  });
  section.showOutcome(({ agents }) => {
    const [learner, guard] = agents?.map(({ fighter }) => fighter) ?? [];
    return { kills: learner?.kills, deaths: learner?.deaths, blocked: guard?.blocked };
  });
}
