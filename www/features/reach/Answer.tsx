// How much is in reach, the places that are not, and what else can be done with the level.
import type { JSX } from "preact";
import { DEFAULT_BODY } from "../../../build/types/scenario.js";
import { written } from "../../engine/patch.js";
import { agentPlaces } from "../../engine/places.js";
import type { Findings, Place, ReachReport, Scenario } from "../../engine/types.js";
import { askWhy, hasQuestion, withoutQuestion, withStartPinned } from "../../shell/answers/why.js";
import { frameOnShow } from "../../shell/playback.js";
import { edit, session, type Run } from "../../shell/session.js";
import { Slot } from "../../shell/Slot.js";
import { Button } from "../../ui/Button.js";
import { count, squareMetres } from "../../ui/format.js";
import { breakOf, headlineOf, PLACE_NAMES } from "../../writers/reach.js";
import { choose, chosen } from "./chosen.js";
import "./reach.css";

const PATROL_NODES = 16;

function Shares({ reach, roofs }: { reach: ReachReport; roofs: number }): JSX.Element {
  const shares = [
    ["there", "There and back", reach.thereAndBack],
    ["trap", "One-way traps", reach.oneWay],
    ["out-of-reach", "Out of reach", Math.max(reach.outOfReach - roofs, 0)],
  ] as const;
  return (
    <>
      <div class="bar" aria-hidden="true">
        {shares.map(([kind, , area]) => area > 0 && <i key={kind} class={kind} style={{ flexGrow: area }} />)}
      </div>
      <dl>
        {shares.map(([kind, name, area]) => (
          <div key={kind}>
            <dt>
              <i class={kind} /> {name}
            </dt>
            <dd>{squareMetres(area)}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

interface EntryProps {
  place: Place;
  index: number;
  findings: Findings;
  scenario: Scenario;
}

function Entry({ place, index, findings: { start }, scenario: { body } }: EntryProps): JSX.Element {
  const { kind, area, at } = place;
  const isChosen = chosen.value?.index === index;
  const explain = (): void => (kind === "trap" ? askWhy(0, at, start) : askWhy(0, start, at));
  return (
    <li>
      <button
        type="button"
        class="place"
        aria-pressed={isChosen}
        onClick={() => void choose(index, place, body?.height ?? DEFAULT_BODY.height)}
      >
        <i class={kind} />
        <b>
          {PLACE_NAMES[kind]}, {squareMetres(area)}
        </b>
        <span class="note">{breakOf(place)}</span>
      </button>
      {isChosen && <Button label="Find out why" primary onClick={explain} />}
    </li>
  );
}

function Offers({ findings: { start, farthest }, scenario }: Omit<EntryProps, "place" | "index">): JSX.Element {
  const toggle = (task: "patrol" | "course", settings: object) => () =>
    edit((now) => written(withStartPinned(withoutQuestion(now)), [task], now[task] ? undefined : settings), true);
  return (
    <footer>
      <Button
        label="Send a patrol"
        pressed={Boolean(scenario.patrol)}
        onClick={toggle("patrol", { nodes: { random: PATROL_NODES }, start, closed: true })}
      />
      <Button
        label="Run a course"
        pressed={Boolean(scenario.course)}
        onClick={toggle("course", { start, checkpoints: [{ at: farthest }] })}
      />
      <Slot name="reach" />
    </footer>
  );
}

/** On a small screen, what is not needed at the moment gives its room to the level. */
function stateOf({ draft: { scenario }, witness }: Run): string {
  if (hasQuestion(scenario)) return "asking";
  return agentPlaces(scenario).length > 0 || scenario.crowd || witness ? "running" : "still";
}

/** A panel of its own, or a part of the audit's. */
export function Answer({ run }: { run: Run }): JSX.Element | null {
  const reach = frameOnShow.value?.panes[0]?.report.reach;
  const { scenario } = run.draft;
  if (!reach?.findings) return null;
  const { findings } = reach;
  const { places, unlisted, roofs } = findings;
  // An audit lists the traps itself.
  const listed = [...places.entries()].filter(([, { kind }]) => kind !== "trap" || !scenario.audit);
  return (
    <section
      class={`${scenario.audit ? "part" : "panel"} reach ${stateOf(run)}`}
      aria-label="In reach"
      aria-busy={session.value.draft !== run.draft}
    >
      <div class="scrolled">
        <h2 aria-live="polite">{headlineOf(reach)}</h2>
        <Shares reach={reach} roofs={roofs} />
        {listed.length > 0 && (
          <ol aria-label="Places">
            {listed.map(([index, place]) => (
              <Entry key={index} place={place} index={index} findings={findings} scenario={scenario} />
            ))}
          </ol>
        )}
        {unlisted > 0 && <p class="note">And {count(unlisted)} smaller.</p>}
        {roofs > 0 && <p class="note">Not counted: {squareMetres(roofs)} of outer roofs.</p>}
      </div>
      <Offers findings={findings} scenario={scenario} />
    </section>
  );
}
