// What the Export card is built from.
import type { ComponentChildren, JSX } from "preact";
import { download } from "../../shell/files/download.js";
import { fail, runOnShow } from "../../shell/session.js";
import { Button } from "../../ui/Button.js";

export function Group({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  return (
    <div role="group" aria-label={name}>
      <h3>{name}</h3>
      <div class="choices">{children}</div>
    </div>
  );
}

export function Save(props: { label: string; ending: string; make: () => BlobPart | Promise<BlobPart> }): JSX.Element {
  const save = async (): Promise<void> => {
    const run = runOnShow.value;
    if (run) download(new Blob([await props.make()]), run.draft.scenario, props.ending);
  };
  const onError = ({ message }: Error): void => fail("The file could not be made", message);
  return <Button label={props.label} onClick={() => void save().catch(onError)} />;
}
