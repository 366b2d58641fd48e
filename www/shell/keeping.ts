// Carries across a reload what the address cannot: an edit that has not run yet, typed text, and the steps to undo.
import { steps } from "./history.js";
import { load, session, type Draft, type Origin } from "./session.js";
import { textsOf, type Typed } from "./typing.js";

const KEY = "work";
/** Characters of undo steps, and as many of redo steps. A tab may store about five million in all. */
const MOST_HISTORY = 1_500_000;

type Step = Pick<Draft, "scenario" | "urls">;

interface Work {
  /** The address that it goes with, and the one that this was written over. */
  hash: string;
  replaced?: string;
  /** The draft, unless the address holds it. */
  ahead?: Step & { isOwnOpening: boolean };
  past: Step[];
  future: Step[];
  texts: Record<string, Typed | undefined>;
}

/** The nearest steps are the last. */
function nearest(drafts: Draft[]): Step[] {
  let size = 0;
  const from = drafts.findLastIndex(({ scenario }) => (size += JSON.stringify(scenario).length) > MOST_HISTORY) + 1;
  return drafts.slice(from).map(({ scenario, urls }) => ({ scenario, urls }));
}

let inAddress: Draft | undefined;

let replaced: string | undefined;

export function replaceAddress(link: string): void {
  replaced = location.hash;
  history.replaceState(null, "", link);
}

export const noteInAddress = (draft: Draft): void => void (inAddress = draft);

function save(): void {
  const { past, present, future } = steps.value;
  if (!present) return;
  const { scenario, urls, origin } = present;
  const ahead =
    scenario === inAddress?.scenario ? undefined : { scenario, urls, isOwnOpening: origin !== inAddress?.origin };
  const texts = Object.fromEntries(Object.entries(textsOf(origin).value).filter(([, typed]) => !typed?.became));
  const work: Work = { hash: location.hash, replaced, ahead, past: nearest(past), future: nearest(future), texts };
  try {
    sessionStorage.setItem(KEY, JSON.stringify(work));
  } catch {
    // Storage is refused or full, and the page is on its way out.
  }
}

function savedHere(): Work | undefined {
  try {
    const work = JSON.parse(sessionStorage.getItem(KEY) ?? "null") as Work | null;
    // A reload asks for the address as it was when the reload began, and the page may have rewritten it since.
    const [{ type } = {}] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    if (type === "reload" && work?.replaced === location.hash) history.replaceState(null, "", work.hash);
    return work?.hash === location.hash ? work : undefined;
  } catch {
    return undefined;
  }
}

/** Over the address's own scenario, which stays on show if the edit is refused again. */
function resume({ ahead, past, future, texts }: Work, opened: Draft): void {
  const origin = ahead?.isOwnOpening ? { isAddress: false } : opened.origin;
  const draftOf = ({ scenario, urls }: Step): Draft => ({ scenario, urls, files: opened.files, origin });
  const present = ahead ? draftOf(ahead) : opened;
  steps.value = { past: past.map(draftOf), present, future: future.map(draftOf) };
  textsOf(origin).value = texts;
  if (ahead) void load(present);
}

export function keepWork(): void {
  let waiting = savedHere();
  const opened = new WeakSet<Origin>();
  session.subscribe(({ draft, run, trouble }) => {
    if (!draft) return;
    if (draft.origin.isAddress && !opened.has(draft.origin)) inAddress = draft;
    opened.add(draft.origin);
    if (draft.scenario !== inAddress?.scenario) waiting = undefined;
    const work = (trouble ?? (run?.draft === draft && run.joined === undefined)) ? waiting : undefined;
    if (!work) return;
    waiting = undefined;
    // Later, since a run that has just come on show is yet to set its view.
    queueMicrotask(() => resume(work, draft));
  });
  // Not on the way out, which a phone may not announce. A page that is left is hidden first.
  document.addEventListener("visibilitychange", () => document.hidden && !waiting && save());
}
