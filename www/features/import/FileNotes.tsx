// In the audit's panel: the roles that match nothing, and what the level's file gave and did not.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { paneScenarios, writtenEverywhere, type Path } from "../../engine/patch.js";
import type { Previewed, Refused } from "../../engine/protocol.js";
import type { MeshSettings, Scenario } from "../../engine/types.js";
import { several } from "../../engine/units.js";
import { paneInFocus } from "../../shell/audit/choice.js";
import { engine } from "../../shell/engine.js";
import { edit, type Draft, type Run } from "../../shell/session.js";
import { markingOf, unmatched } from "./roles.js";
import { Unmatched } from "./Unmatched.js";

function removeRole(pattern: string): void {
  const locate = ({ level }: Scenario): Path | undefined =>
    markingOf(level?.mesh?.roles ?? {}, pattern) && ["level", "mesh", "roles", pattern];
  edit((scenario) => writtenEverywhere(scenario, locate, undefined));
}

/** They take a reading of the whole file, so they are asked for only once they are looked at. */
function Notes({ mesh, files }: { mesh: MeshSettings; files: Draft["files"] }): JSX.Element {
  const [preview, setPreview] = useState<Previewed | Refused>();
  // Each pane has a copy of its own, which is new after any edit.
  const settings = JSON.stringify(mesh);
  useEffect(() => {
    const scenario: Scenario = { version: 1, level: { mesh: JSON.parse(settings) as MeshSettings } };
    void engine.call<Previewed | Refused>((worker) => worker.preview({ scenario, files })).then(setPreview);
  }, [settings, files]);
  if (preview?.kind !== "previewed") return <p class="note">{preview?.message ?? "Reading it…"}</p>;
  const { spawns, targets, notes } = preview;
  return (
    <div class="file-notes">
      <p>
        It gives {several(spawns, "spawn")} and {several(targets, "target")}. What it gives is changed in the level’s
        own editor, or by a role in <b>Import settings</b>.
      </p>
      {notes.map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
    </div>
  );
}

export function FileNotes({ run: { draft } }: { run: Run }): JSX.Element | null {
  const [isOpen, setOpen] = useState(false);
  const { pane = 0, problems = [] } = paneInFocus.value ?? {};
  const mesh = paneScenarios(draft.scenario)[pane]?.level?.mesh;
  if (!mesh) return null;
  return (
    <>
      <Unmatched patterns={unmatched(mesh.roles ?? {}, problems)} onRemove={removeRole} />
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>What was read of the file</summary>
        {isOpen && <Notes mesh={mesh} files={draft.files} />}
      </details>
    </>
  );
}
