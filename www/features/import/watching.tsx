// Follows the file that `wayleap serve` was given, and runs it again on each save.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { agentPlaces, hasAudit } from "../../engine/places.js";
import type { ReadOutcome } from "../../engine/protocol.js";
import { pathOfFile, SAVES_PATH, type Save } from "../../engine/watched.js";
import { pump } from "../../reactive/pump.js";
import { engine } from "../../shell/engine.js";
import { download } from "../../shell/files/fetching.js";
import { openFiles } from "../../shell/files/taking.js";
import { beginOpening, draftOf } from "../../shell/opening.js";
import { fail, loadWith, session, type Origin } from "../../shell/session.js";
import { draftNaming, renew } from "./renewing.js";
import "./watching.css";

const watched = signal<{ name: string; isConnected: boolean }>();

let latest: Save | undefined;
/** The scenario's text as it was last taken, and the opening that it became. */
let taken: { text: string; origin?: Origin } | undefined;
/** The address holds the work of an earlier visit, which the file on disk must not replace. */
let isResuming = location.hash !== "";

/** A link is read a moment after the page starts. */
const whenOpened = (): Promise<void> =>
  new Promise((resume) => {
    const stop = session.subscribe(({ run, trouble, error }) => {
      if (run ?? trouble ?? error) queueMicrotask(() => resume(stop()));
    });
  });

async function takeScenario(text: string, offered: Map<string, Blob>): Promise<void> {
  const read = await engine.call<ReadOutcome>((worker) => worker.read("json", text));
  if (read?.kind !== "read") throw new Error(read?.message ?? "The engine stopped while reading it.");
  const { draft } = session.value;
  const isNamed = read.urls.some((url) => draft?.urls.includes(url));
  if (isResuming) taken = { text, origin: isNamed ? draft?.origin : undefined };
  const own = draft?.origin === taken?.origin ? draft : undefined;
  // While its text is the same, what has been changed on the page stays.
  if (own && text === taken?.text) return renew(session.value.preview ?? own, offered);
  if (isResuming) return;
  beginOpening();
  const isIdle =
    !hasAudit(read.scenario) && agentPlaces(read.scenario).length === 0 && !read.scenario.crowd && !read.scenario.reach;
  // A mesh with nothing else to do is audited, as on the command line.
  const fresh = draftOf(
    isIdle && read.scenario.level?.mesh ? { ...read.scenario, audit: {} } : read.scenario,
    read.urls,
  );
  taken = { text, origin: own?.origin ?? fresh.origin };
  await loadWith({ ...fresh, origin: own?.origin ?? fresh.origin, isFresh: true }, offered);
}

async function take({ name, scenario, urls, error }: Save): Promise<void> {
  if (error) throw new Error(error);
  const fetched = (url: string) => download(new URL(pathOfFile(url), location.href), new AbortController().signal);
  const offered = new Map(await Promise.all(urls.map(async (url) => [url, await fetched(url)] as const)));
  if (isResuming) await whenOpened();
  if (scenario !== undefined) return takeScenario(scenario, offered);
  const own = draftNaming(name);
  if (own) return renew(own, offered);
  if (!isResuming || session.value.draft?.urls.includes(name))
    await openFiles([...offered].map(([url, file]) => new File([file], url)));
}

const takeLatest = pump(async () => {
  const save = latest;
  if (save) await take(save).catch(({ message }: Error) => fail(`${save.name} cannot be opened`, message));
  isResuming = false;
});

export function startWatching(): void {
  const saves = new EventSource(SAVES_PATH);
  saves.addEventListener("message", ({ data }: MessageEvent<string>) => {
    latest = JSON.parse(data) as Save;
    watched.value = { name: latest.name, isConnected: true };
    takeLatest();
  });
  saves.addEventListener("error", () => (watched.value &&= { ...watched.value, isConnected: false }));
}

export function Watching(): JSX.Element | null {
  if (!watched.value) return null;
  const { name, isConnected } = watched.value;
  return (
    <p class={isConnected ? "watching" : "watching lost"} role="status">
      {isConnected ? `Watching ${name}` : "The server has stopped"}
    </p>
  );
}
