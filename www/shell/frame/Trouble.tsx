// What went wrong, or is taking a while, in words.
import type { JSX } from "preact";
import { baseName } from "../../engine/urls.js";
import { isOpen, open } from "../registry.js";
import { acceptMesh, fetchFrom, takeNamesake, wantedFiles, type WantedFile } from "../files/wanted.js";
import { clearError, dismiss, isRestarting, session } from "../session.js";
import { Button } from "../../ui/Button.js";
import { inScreenWords } from "../../ui/wording.js";
import { Card } from "../../ui/Card.js";
import { CrashCard, FetchingCard, SilenceCard } from "./EngineTrouble.js";
import { pickFiles } from "../files/picker.js";
import { update } from "../../reactive/update.js";

function requestWording(files: WantedFile[], refusal?: string): [title: string, text: string] {
  if (refusal) return ["That is a different file", refusal];
  if (files.some(({ origin }) => origin)) {
    return [
      "This scenario names a file on another site",
      "That site will see your IP address and this site's name, but no cookies and not the scenario. You can also choose a copy of your own.",
    ];
  }
  if (files.some(({ failure }) => failure)) {
    return ["A file could not be loaded", "If you have a copy, drop it here or choose it. It stays on your computer."];
  }
  return [
    "This scenario needs a file from you",
    "A scenario names its files but does not hold them. Drop this here, or choose it. It stays on your computer.",
  ];
}

function FileRequest({ files, refusal }: { files: WantedFile[]; refusal?: string }): JSX.Element {
  const [title, text] = requestWording(files, refusal);
  const origin = files.find((file) => file.origin)?.origin;
  const earlier = files.find(({ namesake }) => namesake);
  return (
    <Card role="alert" title={title} kind="request" onClose={dismiss}>
      <p>{text}</p>
      {files.map(({ url, hash, failure }) => (
        <p key={url} class="file">
          <b>{url}</b> {hash && <code>hash {hash}</code>} {failure && <span class="failure">{failure}</span>}
        </p>
      ))}
      <footer>
        {origin && <Button label={`Fetch from ${new URL(origin).host}`} primary onClick={() => fetchFrom(origin)} />}
        <Button label="Choose the file" primary={!origin} onClick={pickFiles} />
        {earlier && (
          <Button label={`Use my last ${baseName(earlier.url)}`} onClick={() => void takeNamesake(earlier)} />
        )}
        {refusal && <Button label="Use it anyway" onClick={acceptMesh} />}
      </footer>
    </Card>
  );
}

function Refusal({ message }: { message: string }): JSX.Element {
  const { run, draft } = session.value;
  const [mesh, isOwn] = [draft?.scenario.level?.mesh, draft?.origin === run?.draft.origin];
  const isRenewed = isOwn && mesh?.hash && draft?.files.get(mesh.url) !== run?.draft.files.get(mesh.url);
  const [isEdit, hasMesh] = [isOwn && !isRenewed, Boolean(mesh)];
  const name = isRenewed ? `The new ${baseName(mesh.url)}` : draft?.scenario.title || "The scenario";
  const title = isEdit ? "That change cannot be run" : `${name} cannot be run`;
  return (
    <Card role="alert" title={title} onClose={dismiss}>
      <p>{isEdit ? inScreenWords(message) : message}</p>
      <p class="note">
        {isRenewed ? "The last one that ran is still on show." : "Change a setting in the inspector to try again."}
      </p>
      <footer>
        {hasMesh && <Button label="Preview the mesh" primary onClick={() => update(session, { preview: draft })} />}
        {!isOpen("Inspector") && (
          <Button label="Show the settings" primary={!hasMesh} onClick={() => open("Inspector")} />
        )}
        {run && <Button label={isEdit ? "Undo the change" : "Keep what is on show"} onClick={dismiss} />}
      </footer>
    </Card>
  );
}

export function TroubleCard(): JSX.Element | null {
  const { trouble } = session.value;
  const files = wantedFiles();
  switch (trouble?.kind) {
    case undefined:
      return null;
    case "missing":
      return <FileRequest files={files} />;
    case "refused":
      return files.length > 0 ? (
        <FileRequest files={files} refusal={trouble.message} />
      ) : (
        <Refusal message={trouble.message} />
      );
    case "crash":
      return <CrashCard {...trouble} />;
  }
}

export function ErrorCard(): JSX.Element | null {
  const { error } = session.value;
  if (!error) return null;
  return (
    <Card role="alert" title={error.title} onClose={clearError}>
      <p>{error.message}</p>
    </Card>
  );
}

export function ProgressCard(): JSX.Element | null {
  const { progress, download, draft, isSilent, isFetching } = session.value;
  if (isSilent) return <SilenceCard />;
  if (isFetching) return <FetchingCard />;
  if (progress === undefined && !download) return null;
  const work = draft?.scenario.level ? "Baking the navmesh and its links" : "Planning the patrol";
  return (
    <div class="card progress" role="status">
      <h2>{download ? `Fetching ${baseName(download.href)} from ${download.host}` : work}</h2>
      {!isRestarting() && <Button label="Cancel" onClick={dismiss} />}
      {download ? (
        <progress key="unknown" aria-label="Progress" />
      ) : (
        <progress value={progress} aria-label="Progress" />
      )}
    </div>
  );
}
