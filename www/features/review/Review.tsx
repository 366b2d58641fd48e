// The review's panel: the verdict, a short list of findings, and the files.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { KIND_TITLES, nameOf, scopeOf, verdictOf } from "../../engine/review-words.js";
import type { ReviewReport } from "../../engine/types.js";
import { close } from "../../shell/registry.js";
import { Button } from "../../ui/Button.js";
import { count, point } from "../../ui/format.js";
import { inScreenWords } from "../../ui/wording.js";
import { chosen, groups, showMore, titleOf, toggle, type Row } from "./choice.js";
import { REVIEW } from "./claiming.js";
import { Files, PickFiles } from "./Files.js";
import { ask, asked, progress, refusal, reviewed } from "./state.js";
import "./review.css";

export { Pins } from "./Pins.js";
export { take } from "./state.js";

function Entry({ finding, number }: Row): JSX.Element {
  const isChosen = chosen.value === finding;
  const element = useRef<HTMLLIElement>(null);
  const [{ link, from, to, message }, report] = [finding, reviewed.value?.report];
  // It may have been chosen by its pin.
  useLayoutEffect(() => void (isChosen && element.current?.scrollIntoView({ block: "nearest" })), [isChosen]);
  return (
    <li ref={element}>
      <button type="button" aria-pressed={isChosen} onClick={() => toggle(finding)}>
        <span class="number">{number}</span> {titleOf(finding)}
      </button>
      {isChosen && (
        <p class="note">
          {link != null && report && `The file’s ${nameOf(report, link)}, from ${point(from)} to ${point(to)}. `}
          {inScreenWords(message)}
        </p>
      )}
    </li>
  );
}

function Findings(): JSX.Element {
  return (
    <>
      {groups.value.map(({ kind, count: all, rows }) => (
        <div key={kind} class={kind}>
          <h3>{KIND_TITLES[kind]}</h3>
          <ol aria-label={KIND_TITLES[kind]}>
            {rows.map((row) => (
              <Entry key={row.number} {...row} />
            ))}
          </ol>
          {all > rows.length && <Button label={`${count(all - rows.length)} more`} onClick={() => showMore(kind)} />}
        </div>
      ))}
    </>
  );
}

function Fit({ fit: { message, better } }: ReviewReport): JSX.Element | null {
  if (!message) return null;
  return (
    <div class="fit">
      <p>{message}</p>
      {better && <Button label="Read it that way" primary onClick={() => ask(better)} />}
    </div>
  );
}

function Invitation(): JSX.Element {
  return (
    <div class="fit">
      <p>
        {asked.value.links ? "Now drop the navmesh that these links are of" : "Drop the navmesh that your engine made"}:
        Detour's format, or an OBJ with its links as JSON. Wayleap tries each link with the body, and finds the floor
        and the jumps that are missing.
      </p>
      <PickFiles primary />
    </div>
  );
}

export function Review(): JSX.Element {
  const [report, isBusy, { navmesh }] = [reviewed.value?.report, progress.value !== undefined, asked.value];
  return (
    <section class="panel review" aria-label="Review" aria-busy={isBusy}>
      <header>
        <h2 aria-live="polite" class={report?.success ? "success" : undefined}>
          {report ? verdictOf(report) : navmesh ? "Trying the navmesh…" : REVIEW}
        </h2>
        <Button icon="close" label="Close the review" onClick={() => close(REVIEW)} />
        {isBusy && <progress value={progress.value} aria-label="Review" />}
      </header>
      <div class="scrolled">
        {refusal.value && <p role="alert">{refusal.value}</p>}
        {!navmesh && <Invitation />}
        {report && <Fit {...report} />}
        <Findings />
        {report?.fit.liesOnLevel && <p class="note">{scopeOf(report)}</p>}
        {navmesh && <Files isOpen={report?.fit.liesOnLevel === false} />}
      </div>
    </section>
  );
}
