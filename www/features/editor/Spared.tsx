// Says why the selection was not deleted, and offers the larger step that would do it.
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { update } from "../../reactive/update.js";
import { bench, currentSheet, selectedThing } from "../../shell/editing/bench.js";
import { needFor, ownerOf, removeOwner } from "../../shell/editing/commands.js";
import { Button } from "../../ui/Button.js";
import { Card } from "../../ui/Card.js";

const forget = (): void => update(bench, { spared: undefined });

export function Spared(): JSX.Element | null {
  const [sheet, thing] = [currentSheet(), selectedThing()];
  const isShown = sheet && thing && thing === bench.value.spared;
  useLayoutEffect(() => (isShown ? forget : undefined), [isShown]);
  if (!isShown) return null;
  return (
    <Card role="alert" title={`${thing.name} cannot be deleted alone`} onClose={forget}>
      <p>
        {needFor(sheet, thing)} Move it instead, or remove the {ownerOf(thing)} with all that belongs to it.
      </p>
      <footer>
        <Button label={`Remove the ${ownerOf(thing)}`} onClick={removeOwner} />
      </footer>
    </Card>
  );
}
