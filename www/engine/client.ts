import type { Remote } from "comlink";
import { Connection } from "./connection.js";
import { MOST_WORKERS } from "./limits.js";
import { isOutOfMemory } from "./refusal.js";
import type { Engine } from "./service.js";
import { keepPinging } from "./vigil.js";

export interface Crash {
  message: string;
  /** It `ended` if the browser or the user stopped it. */
  cause: "memory" | "ended" | "fault";
  /** False if the engine never got as far as running. */
  hadStarted: boolean;
}

/** Rust meets a failed allocation with a bare trap, whereas a panic has words. */
const TRAP = /^(RuntimeError: )?unreachable/i;

function faultOf(message: string): Omit<Crash, "hadStarted"> {
  if (TRAP.test(message)) return { cause: "memory", message: "The browser would not give it any more." };
  return { cause: isOutOfMemory(message) ? "memory" : "fault", message };
}

/** One core is left to playback, unless the user is waiting on the work alone and there are only two. */
export function poolSize(isAsked: boolean): number {
  const cores = navigator.hardwareConcurrency || 2;
  return Math.min(cores > (isAsked ? 2 : 1) ? cores - 1 : cores, MOST_WORKERS);
}

interface Call {
  use: (engine: Remote<Engine>) => Promise<unknown>;
  resolve: (answer: unknown) => void;
}

/**
 * Calls the engine in its worker. A panic leaves the module unusable, so the next call starts a fresh one.
 * Where a lean engine stops, the whole one takes over its simulation and its calls, and no caller can tell.
 */
export class EngineClient {
  /** In the order in which they were made. */
  readonly #waiting = new Set<Call>();
  #connection?: Connection;
  #expected?: Promise<unknown>;
  onCrash: (crash: Crash) => void = reportError;
  /** If set, it is told when the worker has not answered for some seconds, and when that is over. */
  onSilence?: (isSilent: boolean) => void;
  /** Told when the whole engine is sent for, and when it has come or failed to. */
  onFetching?: (isFetching: boolean) => void;

  /** Lets it start with a lean engine, if one suits the JSON of the first scenario, or that as a `link`. */
  expect(scenario: unknown): void {
    this.#expected = Promise.resolve(scenario);
  }

  /** Gives `undefined` if the worker crashed before it answered; `onCrash` has then been told, once. */
  call<T>(use: (engine: Remote<Engine>) => Promise<T>): Promise<T | undefined> {
    return new Promise((resolve) => {
      const call = { use, resolve: resolve as Call["resolve"] };
      this.#waiting.add(call);
      void this.#send(call, (this.#connection ??= this.#connect()));
    });
  }

  /** Whether the module has started, here and in the worker. If it cannot, `onCrash` has been told. */
  async start(): Promise<boolean> {
    return (await this.call(() => Promise.resolve(true))) ?? false;
  }

  async #send(call: Call, connection: Connection): Promise<void> {
    const isCurrent = (): boolean => connection === this.#connection;
    try {
      const { remote } = await connection.started;
      const answer = isCurrent() ? await call.use(remote) : undefined;
      if (isCurrent() && this.#waiting.delete(call)) call.resolve(answer);
    } catch (error) {
      if (isCurrent() && connection.isLean) this.#outgrow(connection);
      else this.#die(connection, faultOf((error as Error).message));
    }
  }

  #connect(earlier?: Connection): Connection {
    const connection: Connection = new Connection(this.#expected, earlier, (error) =>
      this.#die(connection, error ? faultOf(error) : { cause: "ended", message: "The browser ended its worker." }),
    );
    const { onSilence } = this;
    const isCurrent = (): boolean => connection === this.#connection;
    const ping = (): Promise<unknown> => Promise.race([this.call((engine) => engine.ping()), connection.closed]);
    // Only once it has started, since a slow download is not silence.
    if (onSilence) connection.started.then(() => keepPinging(ping, isCurrent, onSilence)).catch(() => undefined);
    return connection;
  }

  /** A real fault is met again by the whole engine, and told then. */
  #outgrow(lean: Connection): void {
    this.#expected = undefined;
    const whole = (this.#connection = this.#connect(lean));
    const onEnd = (): void => this.onFetching?.(false);
    this.onFetching?.(true);
    whole.started.then(onEnd, onEnd);
    this.#waiting.forEach((call) => void this.#send(call, whole));
  }

  #die(connection: Connection | undefined, reason: Omit<Crash, "hadStarted">): void {
    if (!connection || connection !== this.#connection) return;
    this.close();
    this.onCrash({ ...reason, hadStarted: connection.hasStarted });
  }

  /** Ends the worker as if it had crashed. */
  giveUp(): void {
    this.#die(this.#connection, { cause: "ended", message: "It was not answering." });
  }

  /** Ends the worker at once, whatever it is doing. Calls that are waiting give `undefined`. */
  close(): void {
    this.#connection?.close();
    this.#connection = undefined;
    this.#waiting.forEach(({ resolve }) => resolve(undefined));
    this.#waiting.clear();
  }
}
