// How much a learner wants each of its actions on this tick, and what makes up its choice.
import type { JSX } from "preact";
import type { Preference } from "../../engine/types.js";
import { Sign } from "./Sign.js";

/** Of a choice's reasons, the strongest so many. */
const REASONS = 3;

const signed = (weight: number): string => `${weight < 0 ? "−" : "+"}${Math.abs(weight)}`;

/** What puts the chosen action ahead of the next best. */
function reasonsOf(group: Preference[]): string {
  const [best, next] = group.toSorted((one, other) => other.score - one.score);
  if (!best || !next) return "";
  const leads = best.parts.map(([condition, weight], index) => ({
    name: condition || "in general",
    lead: weight - (next.parts[index]?.[1] ?? 0),
  }));
  const strongest = leads.filter(({ lead }) => lead > 0).sort((one, other) => other.lead - one.lead);
  const words = strongest.slice(0, REASONS).map(({ name, lead }) => `${signed(lead)} ${name}`);
  return words.length > 0
    ? [`Ahead of ${next.action} by`, ...words].join("\n")
    : "All are level, so it does the first.";
}

function Group({ group, index }: { group: Preference[]; index: number }): JSX.Element {
  const scores = group.map(({ score }) => score);
  const [least, most] = [Math.min(...scores), Math.max(...scores)];
  return (
    <div role="group" aria-label={`Group ${index + 1}`}>
      <ul>
        {group.map(({ action, score, parts, status, detail }) => (
          <li
            key={action}
            data-status={status}
            title={parts.map(([condition, weight]) => `${condition || "in general"} ${signed(weight)}`).join("\n")}
            style={{ "--share": (score - least) / (most - least || 1) }}
          >
            <Sign of={status} />
            <span>
              {action} {detail && <small>{detail}</small>}
            </span>
            <b>{signed(score)}</b>
          </li>
        ))}
      </ul>
      <p>{reasonsOf(group)}</p>
    </div>
  );
}

export const Preferences = ({ groups }: { groups: Preference[][] }): JSX.Element => (
  <div class="preferences" role="group" aria-label="Preferences" tabIndex={0}>
    {groups.map((group, index) => (
      <Group key={index} group={group} index={index} />
    ))}
  </div>
);
