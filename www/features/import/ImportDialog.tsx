// Shows a mesh before it is baked, with the settings that place it.
import type { JSX } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { UNITS } from "../../../build/types/formats.js";
import { DEFAULT_BODY } from "../../../build/types/scenario.js";
import { ownBody } from "../../engine/file-body.js";
import type { Advice, Body, MeshPreview, MeshSettings } from "../../engine/types.js";
import { several } from "../../engine/units.js";
import { baseName } from "../../engine/urls.js";
import { update } from "../../reactive/update.js";
import { session, type Draft } from "../../shell/session.js";
import { sizeOf } from "../../stage/world.js";
import { Button } from "../../ui/Button.js";
import { count } from "../../ui/format.js";
import { mapsIn } from "./archive.js";
import "./import.css";
import { openPlaced } from "./level.js";
import { MeshPicture } from "./MeshPicture.js";
import { bodyOfSize, isPlacedAlike, nodeFileOf, placed } from "./placing.js";
import { RoleList } from "./RoleList.js";
import { awaitedIn, type Roles } from "./roles.js";
import { BodyFields, MeshFields, row } from "./Settings.js";
import { trialOf } from "./trial.js";

const SMALL_BODY = bodyOfSize(0.25);

const length = (metres: number): string => `${count(Number(metres.toPrecision(3)))} m`;

function contentsOf({ triangles, spawns, targets }: MeshPreview): string {
  const marked = [spawns > 0 && several(spawns, "spawn"), targets > 0 && several(targets, "target")];
  return [`${count(triangles)} triangles`, ...marked.filter(Boolean)].join(", ");
}

function wording({ kind, mesh }: Advice): { toDo: string; done?: string } {
  const [unit, axis] = [UNITS.find(({ metres }) => metres === mesh.scale)?.name, String(mesh.up).toUpperCase()];
  return {
    scale: { toDo: `Read it in ${unit}`, done: `read in ${unit}` },
    up: { toDo: `Make ${axis} up`, done: `turned to ${axis} up` },
    flip: { toDo: "Flip it", done: "flipped" },
    region: { toDo: "Bake that region" },
  }[kind];
}

function Remark(props: { heading?: string; message: string; label: string; onClick: () => void }): JSX.Element {
  return (
    <div class={props.heading ? "advice taken" : "advice"}>
      <p>
        <b>{props.heading}</b> {props.message}
      </p>
      <Button label={props.label} onClick={props.onClick} />
    </div>
  );
}

function ImportDialog({ draft, mesh: first }: { draft: Draft; mesh: MeshSettings }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  // A level that has been opened before stays as its user left it.
  const isNew = draft.origin !== session.peek().draft?.origin && isPlacedAlike(first, {});
  const [trial] = useState(() => trialOf(first, draft.files, isNew));
  const [mesh, taken] = [trial.mesh.value, trial.taken.value];
  const [body, setBody] = useState(ownBody(draft.scenario.body, draft.fileBody));
  const [maps, setMaps] = useState<string[]>([]);
  const nodes = nodeFileOf(draft.scenario);
  const [nodesFollow, setNodesFollow] = useState(isPlacedAlike(nodes, first));
  const { shown, refusal, mesh: answered } = trial.answer.value;
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useEffect(() => {
    trial.renew(draft.files, first.hash);
    void mapsIn(first.url, draft.files.get(first.url)).then(setMaps);
  }, [trial, draft.files, first]);

  const changeBody = (change: Body): void => setBody((body) => ({ ...body, ...change }));
  const changeRoles = (roles: Roles): void =>
    trial.change({ roles: Object.keys(roles).length > 0 ? roles : undefined });
  const close = (): void => dialog.current?.close();
  // Whether the file names a spawn is known only from the answer to the last change.
  async function open(): Promise<void> {
    const [last, preview] = await trial.settled();
    if (!preview || !dialog.current?.open) return;
    close();
    await openPlaced(draft, placed(draft.scenario, last, body, nodesFollow), preview);
  }

  const figure = { ...DEFAULT_BODY, ...shown?.body, ...body };
  const [wide, tall, deep] = shown ? sizeOf(shown) : [0, 0, 0];
  const advice = answered === mesh && !refusal ? shown?.advice : undefined;
  const tallest = shown?.tallestPerson ?? Infinity;
  const isCramped = tallest < figure.height && figure.height > Number(SMALL_BODY.height);
  return (
    <dialog
      ref={dialog}
      class="import"
      aria-labelledby={heading}
      aria-busy={answered !== mesh}
      onClose={() => session.value.preview === draft && update(session, { preview: undefined })}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <header>
        <h2 id={heading}>Import {baseName(mesh.url)}</h2>
        <Button icon="close" label="Close" shortcut="Esc" onClick={close} />
      </header>
      <div class="content">
        <div class="subject">
          {shown && <MeshPicture mesh={shown} body={figure} />}
          {!shown && !refusal && <p class="note">Reading the mesh…</p>}
          <div role="status">
            {shown && (
              <p class="measures">
                <b>
                  {length(wide)} wide, {length(deep)} deep, {length(tall)} tall
                </b>{" "}
                <span class="note">{contentsOf(shown)}</span>
              </p>
            )}
            {shown && taken.length > 0 && (
              <Remark
                heading={`It has been ${new Intl.ListFormat("en-GB").format(taken.flatMap((piece) => wording(piece).done ?? []))}.`}
                message={taken.map(({ message }) => message).join(" ")}
                label="Undo"
                onClick={trial.undo}
              />
            )}
            {advice?.map((piece) => (
              <Remark
                key={piece.kind}
                message={piece.message}
                label={wording(piece).toDo}
                onClick={() => trial.change(piece.mesh)}
              />
            ))}
            {advice?.length === 0 && isCramped && (
              <Remark
                message={`A body over about ${Number(tallest.toPrecision(2))} m tall has no room on half of this floor. The level may be made for a small one.`}
                label="Use a small body"
                onClick={() => changeBody(SMALL_BODY)}
              />
            )}
            {shown?.notes.map((note) => (
              <p key={note} class="left-out">
                {note}
              </p>
            ))}
          </div>
          {refusal && (
            <p class="advice" role="alert">
              {(refusal.includes("teleporter") && awaitedIn(mesh.roles)) || refusal}
            </p>
          )}
        </div>
        {(shown ?? maps.length > 1) && (
          <div class="settings">
            {maps.length > 1 && (
              <section>
                <h3>Which of its {count(maps.length)} maps?</h3>
                {row("Map", { kind: "choice", choices: maps.map((map) => [map, map]) }, mesh.map ?? "", (map) =>
                  trial.change({ map }),
                )}
              </section>
            )}
            {shown && <RoleList key={mesh.map} preview={shown} roles={mesh.roles ?? {}} onChange={changeRoles} />}
            {shown && <MeshFields mesh={mesh} bounds={shown} onChange={trial.change} />}
            {nodes && (
              <section>
                <h3>Node file</h3>
                {row("Same unit and axis as the mesh", { kind: "switch" }, nodesFollow, setNodesFollow)}
              </section>
            )}
            <BodyFields body={{ ...shown?.body, ...body }} onChange={changeBody} />
          </div>
        )}
      </div>
      <footer>
        <Button label="Cancel" onClick={close} />
        {shown && !refusal && <Button label="Open" primary onClick={() => void open()} />}
      </footer>
    </dialog>
  );
}

export function MeshImport(): JSX.Element | null {
  const { preview } = session.value;
  const mesh = preview?.scenario.level?.mesh;
  return mesh ? <ImportDialog key={preview.origin} draft={preview} mesh={mesh} /> : null;
}
