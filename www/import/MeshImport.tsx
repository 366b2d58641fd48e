import type { JSX } from "preact";
import { Button } from "../panels/Button.js";
import { useStore } from "../panels/hooks.js";
import { CompareButton } from "../paths/CompareButton.js";
import { session } from "../state/session.js";
import { ImportDialog } from "./ImportDialog.js";

/** The import dialog, and the button that brings it back for the mesh on show. */
export function MeshImport(): JSX.Element {
  const { preview, run, draft, trouble } = useStore(session);
  const mesh = preview?.scenario.level?.mesh;
  return (
    <>
      {run?.draft.scenario.level?.mesh && draft?.origin === run.draft.origin && !trouble && (
        <div class="mesh-button">
          <CompareButton />
          <Button label="Import settings" onClick={() => session.update({ preview: draft })} />
        </div>
      )}
      {mesh && <ImportDialog key={preview} draft={preview} mesh={mesh} />}
    </>
  );
}
