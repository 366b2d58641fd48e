// An audit under an embed's stage: the verdict, a button for each finding, and what the chosen one is.
import type { JSX } from "preact";
import { chosen, isChosen, paneInFocus, toggle } from "../shell/audit/choice.js";
import { Headline, isSettled } from "../shell/audit/Headline.js";
import { grouped, isFinding, KIND_NAMES, titleOf, wayOf } from "../shell/audit/items.js";
import { Mending } from "../shell/audit/Mending.js";
import { inScreenWords } from "../ui/wording.js";

export function Findings(): JSX.Element {
  const [{ findings = [], pane = 0 } = {}, item] = [paneInFocus.value, chosen.value];
  return (
    <section class="under audit" aria-label="Audit" aria-busy={!isSettled()}>
      <Headline />
      <div class="findings" role="group" aria-label="Findings">
        {grouped(findings).map((group, index) => {
          const finding = group.find((own) => isChosen(own, pane)) ?? group[0];
          return (
            <button
              key={group[0].id}
              type="button"
              class="button"
              title={titleOf(finding)}
              aria-pressed={isChosen(finding, pane)}
              onClick={() => toggle(finding, pane)}
            >
              <span class="number">{index + 1}</span> {KIND_NAMES[finding.kind]}
            </button>
          );
        })}
      </div>
      {item && (
        <div class="chosen" key={item.id}>
          <p>{isFinding(item) ? inScreenWords(item.message) : `“${item.name}”: ${wayOf(item)}`}</p>
          {isFinding(item) && item.acceptedBy != null && <p class="note">Accepted as intended. {item.note}</p>}
          {isFinding(item) && item.acceptedBy == null && <Mending finding={item} pane={pane} />}
        </div>
      )}
    </section>
  );
}
