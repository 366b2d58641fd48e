// What a learner is rewarded for, whom it fights, and for how long.
import type { JSX } from "preact";
import { DEFAULT_LEARNED } from "../../../build/types/scenario.js";
import { inDecider, type Learner } from "../../engine/learners.js";
import { paneScenarios, type Path } from "../../engine/patch.js";
import { fightersIn } from "../../engine/places.js";
import type { Opponent, Rewards, Scenario } from "../../engine/types.js";
import { focusAmong } from "../../shell/display.js";
import { edit, session } from "../../shell/session.js";
import { Button } from "../../ui/Button.js";
import { slider } from "../../ui/control.js";
import { Field } from "../../ui/Field.js";

/** Fighters that are offered by name. */
const LISTED = 6;

const REWARDS: [key: keyof Rewards, label: string, unit: string][] = [
  ["kills", "Kills", "each"],
  ["deaths", "Deaths", "each"],
  ["damage", "Damage", "per 100"],
  ["survival", "Survival", "per minute"],
  ["unseen", "Time unseen", "per minute"],
];

const isSame = (one: Opponent, other: Opponent): boolean => JSON.stringify(one) === JSON.stringify(other);

/** Each once. With one other fighter, its decider is the scenario's. */
function opponentsFor(scenario: Scenario, { pane, agent, settings }: Learner): [Opponent, string][] {
  const others = fightersIn(paneScenarios(scenario)[pane] ?? scenario).filter((other) => other.agent !== agent);
  const named = others.flatMap(({ name, settings: { decider } }): [Opponent, string][] =>
    decider && others.length > 1 ? [[{ decider }, `${name}'s decider`]] : [],
  );
  const all: [Opponent, string][] = [
    ["scenario", "Its enemies as they are"],
    ["earlier", "Its earlier selves"],
    ...named.slice(0, LISTED),
    ...(settings.opponents ?? []).map((own, index): [Opponent, string] => [own, `Opponent ${index + 1}`]),
  ];
  return all.filter(([one], index) => all.findIndex(([other]) => isSame(one, other)) === index);
}

export function Lesson({ scenario, learner }: { scenario: Scenario; learner: Learner }): JSX.Element {
  const { rewards, opponents = ["scenario"], generations, bout } = learner.settings;
  const { trouble } = session.value;
  const bound = (keys: Path, value: unknown) => ({
    value,
    isRefused: trouble?.kind === "refused" && Boolean(trouble.path?.endsWith(["learned", ...keys].join("."))),
    onChange: (next: unknown) => edit((old) => inDecider(old, learner, ["learned", ...keys], next)),
  });
  function toggle(opponent: Opponent, isOn: unknown): void {
    const next = isOn ? [...opponents, opponent] : opponents.filter((other) => !isSame(opponent, other));
    // It needs somebody to fight.
    const fallback = opponent === "scenario" ? "earlier" : "scenario";
    bound(["opponents"], opponents).onChange(next.length > 0 ? next : [fallback]);
  }
  return (
    <>
      <section>
        <h2>Rewards</h2>
        {REWARDS.map(([key, label, unit]) => (
          <Field
            key={key}
            label={label}
            control={slider(-5, 5, 0.25, unit)}
            {...bound(["rewards", key], rewards?.[key] ?? DEFAULT_LEARNED.rewards[key])}
          />
        ))}
      </section>
      <section>
        <h2>Opponents</h2>
        {opponentsFor(scenario, learner).map(([opponent, label]) => (
          <Field
            key={label}
            label={label}
            control={{ kind: "switch" }}
            value={opponents.some((other) => isSame(opponent, other))}
            isRefused={false}
            onChange={(isOn) => toggle(opponent, isOn)}
          />
        ))}
      </section>
      <section>
        <h2>Budget</h2>
        <Field
          label="Generations"
          control={slider(5, 200, 5)}
          {...bound(["generations"], generations ?? DEFAULT_LEARNED.generations)}
        />
        <Field label="A bout" control={slider(10, 180, 5, "s")} {...bound(["bout"], bout ?? DEFAULT_LEARNED.bout)} />
      </section>
    </>
  );
}

/** For a fight that has no learner yet. */
export function Enrol({ scenario }: { scenario: Scenario }): JSX.Element {
  const pane = focusAmong(scenario.panes);
  const fighters = fightersIn(paneScenarios(scenario)[pane] ?? scenario).filter(({ settings }) => !settings.recording);
  function enrol(path: Path, decider: object): void {
    const place = { pane, path: [...path, "decider"] };
    const without = (old: Scenario, kind: string): Scenario => inDecider(old, place, [kind], undefined);
    edit((old) => inDecider(Object.keys(decider).reduce(without, old), place, ["learned"], {}), true);
  }
  return (
    <section>
      <p>
        A learner keeps its body, weapon and aim, and finds its own tactics by fighting the others. Who is to learn?
      </p>
      <div class="pupils">
        {fighters.slice(0, LISTED).map(({ agent, name, path, settings }) => (
          <Button key={agent} label={name} onClick={() => enrol(path, settings.decider ?? {})} />
        ))}
      </div>
      <p class="note">Undo gives it its decider back.</p>
    </section>
  );
}
