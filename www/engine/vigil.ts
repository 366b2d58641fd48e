// Notices a worker that has gone or hung without a word, of which a browser raises no event.

/** Milliseconds between two pings, and for which one may go unanswered. */
const [EVERY, PATIENCE] = [2000, 8000];

/** In the worker: takes a lock, which the browser releases when the worker ends. A sandbox has no locks. */
export function holdLock(name: string): Promise<void> {
  return new Promise((done) => {
    const forEver = (): Promise<never> => new Promise(() => done());
    if ("locks" in navigator) navigator.locks.request(name, forEver).catch(() => done());
    else done();
  });
}

/** In the page. A lock that is free at once was never the worker's, and says nothing. */
export async function onLockReleased(name: string, listener: () => void): Promise<void> {
  try {
    const isHeld = await navigator.locks.request(name, { ifAvailable: true }, (lock) => lock === null);
    if (isHeld) await navigator.locks.request(name, listener);
  } catch {
    // Without locks, the worker's silence gives it away.
  }
}

/** Tells when pings stop being answered, and when they are again. Long work looks the same, so nothing is ended. */
export async function keepPinging(
  ping: () => Promise<unknown>,
  isAlive: () => boolean,
  onSilence: (isSilent: boolean) => void,
): Promise<void> {
  while (isAlive()) {
    let isSilent = false;
    const alarm = setTimeout(() => onSilence((isSilent = true)), PATIENCE);
    await ping();
    clearTimeout(alarm);
    if (isSilent) onSilence(false);
    await new Promise((resume) => setTimeout(resume, EVERY));
  }
}
