// The findings as a list. The chosen one opens, to say what it is and what can be done about it.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Finding, PaneAudit } from "../../engine/types.js";
import { choose, isChosen, toggle } from "../../shell/audit/choice.js";
import { isSettled } from "../../shell/audit/Headline.js";
import { detailOf, grouped, hasWitness, KIND_NAMES, type Group } from "../../shell/audit/items.js";
import { Mending } from "../../shell/audit/Mending.js";
import { runOnShow } from "../../shell/session.js";
import { Button } from "../../ui/Button.js";
import { count } from "../../ui/format.js";
import { inScreenWords } from "../../ui/wording.js";
import { accept, isAcceptedByFile, unaccept } from "./accepting.js";

interface GroupProps {
  group: Group;
  pane: number;
}

function Accepting({ group, pane }: GroupProps): JSX.Element {
  const [note, setNote] = useState<string>();
  const field = useRef<HTMLInputElement>(null);
  const isAsking = note !== undefined;
  useLayoutEffect(() => field.current?.focus(), [isAsking]);
  if (!isAsking) return <Button label="Accept as intended" onClick={() => setNote("")} />;
  const submit = (): void => (isSettled() ? accept(group, pane, note.trim()) : undefined);
  return (
    <div class="accepting">
      <input
        ref={field}
        type="text"
        aria-label="Why it is intended"
        placeholder="Why it is intended"
        value={note}
        onInput={({ currentTarget }) => setNote(currentTarget.value)}
        onKeyDown={({ key }) => (key === "Enter" ? submit() : key === "Escape" && setNote(undefined))}
      />
      <Button label="Accept" primary disabled={!isSettled()} onClick={submit} />
      <Button icon="close" label="Cancel" onClick={() => setNote(undefined)} />
    </div>
  );
}

function Details({ group, pane, finding }: GroupProps & { finding: Finding }): JSX.Element {
  const isAccepted = finding.acceptedBy != null;
  return (
    <div class="details">
      <p>{inScreenWords(finding.message)}</p>
      {group.length > 1 && (
        <div class="alike" role="group" aria-label="With the same cause">
          <span class="note">One cause:</span>
          {group.map((own) => (
            <Button
              key={own.id}
              label={own.target ?? own.id}
              pressed={own === finding}
              onClick={() => choose(own, pane)}
            />
          ))}
        </div>
      )}
      <div class="choices">
        {!isAccepted && <Mending key={finding.id} finding={finding} pane={pane} />}
        {!isAccepted && <Accepting group={group} pane={pane} />}
        {isAccepted && !isAcceptedByFile(finding, pane) && (
          <Button label="Stop accepting" disabled={!isSettled()} onClick={() => unaccept(group, pane)} />
        )}
        {hasWitness(finding) && !runOnShow.value?.witness && (
          <Button label="Watch it" disabled={!isSettled()} onClick={() => choose(finding, pane)} />
        )}
      </div>
    </div>
  );
}

function Entry({ group, pane, number }: GroupProps & { number?: number }): JSX.Element {
  const [first, ...others] = group;
  const chosen = group.find((finding) => isChosen(finding, pane));
  const element = useRef<HTMLLIElement>(null);
  // It may have been chosen by its pin.
  useLayoutEffect(() => {
    if (chosen) element.current?.scrollIntoView({ block: "nearest" });
  }, [chosen]);
  // A finding that is mended or accepted leaves the list, and must not take the keyboard's focus with it.
  useLayoutEffect(() => {
    const own = element.current;
    const verdict = own?.closest(".audit")?.querySelector("h2");
    return () =>
      void (own?.querySelector(".details") && document.activeElement?.matches("body, .details *") && verdict?.focus());
  }, []);
  return (
    <li ref={element}>
      <button type="button" aria-pressed={chosen !== undefined} onClick={() => toggle(chosen ?? first, pane)}>
        {number && <span class="number">{number}</span>} <b>{KIND_NAMES[first.kind]}</b>{" "}
        <span class="note">
          {detailOf(first)}
          {others.length > 0 && ` and ${count(others.length)} more`}
        </span>
      </button>
      {first.note && <q>{first.note}</q>}
      {chosen && <Details group={group} pane={pane} finding={chosen} />}
    </li>
  );
}

export function Findings({ audit: { findings, pane } }: { audit: PaneAudit }): JSX.Element | null {
  if (findings.length === 0) return null;
  return (
    <ol class="entries" aria-label="Findings">
      {grouped(findings).map((group, index) => (
        <Entry key={group[0].id} group={group} pane={pane} number={index + 1} />
      ))}
    </ol>
  );
}

export function Accepted({ audit: { accepted, pane } }: { audit: PaneAudit }): JSX.Element | null {
  const groups = grouped(accepted);
  if (groups.length === 0) return null;
  return (
    <details open>
      <summary>Accepted as intended ({count(groups.length)})</summary>
      <ul class="entries" aria-label="Accepted">
        {groups.map((group) => (
          <Entry key={group[0].id} group={group} pane={pane} />
        ))}
      </ul>
    </details>
  );
}
