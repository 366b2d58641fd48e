import { proxy, wrap, type Remote } from "comlink";
import source from "../../build/worker.js?source";
import { decodeInWorker } from "./decoders/client.js";
import { MOST_WORKERS } from "./limits.js";
import { startEngine } from "./module.js";
import { isOutOfMemory } from "./refusal.js";
import { keepPinging, onLockReleased } from "./vigil.js";
import type { Engine } from "./worker.js";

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

function unzipped(bytes: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> {
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** One worker's life. A worker made from a Blob and handed its module runs in a sandbox and from file:// too. */
class Connection {
  readonly #address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  readonly #waiting = new Set<(nothing: undefined) => void>();
  readonly #onCrash: (crash: Crash) => void;
  readonly #engine: Promise<{ remote: Remote<Engine> }>;
  #worker?: Worker;
  #hasStarted = false;
  isAlive = true;

  constructor(onCrash: (crash: Crash) => void) {
    this.#onCrash = onCrash;
    this.#engine = this.#start();
  }

  call<T>(use: (engine: Remote<Engine>) => Promise<T>): Promise<T | undefined> {
    return new Promise((resolve) => {
      this.#waiting.add(resolve);
      void this.#engine
        .then(({ remote }) => use(remote))
        .then(resolve, (error: Error) => this.die(faultOf(error.message)))
        .finally(() => this.#waiting.delete(resolve));
    });
  }

  async #start(): Promise<{ remote: Remote<Engine> }> {
    const module = import(/* webpackChunkName: "engine" */ "../../build/wasm/wayleap_bg.wasm?gzip");
    this.#worker = new Worker(this.#address);
    this.#worker.addEventListener("error", (event) =>
      this.die(faultOf(event.message || "The worker could not be run.")),
    );
    const remote = wrap<Engine>(this.#worker);
    const bytes = await unzipped((await module).default);
    // Side by side, and before any answer, so that whatever the worker has read can be patched and picked here.
    await Promise.all([remote.start(bytes, proxy(decodeInWorker)), startEngine(bytes)]);
    this.#hasStarted = true;
    // Not awaited, since the first bake need not wait for it.
    void remote
      .holdLock(this.#address)
      .then(() =>
        onLockReleased(this.#address, () => this.die({ cause: "ended", message: "The browser ended its worker." })),
      );
    return { remote };
  }

  close(): void {
    this.isAlive = false;
    this.#worker?.terminate();
    URL.revokeObjectURL(this.#address);
    this.#waiting.forEach((resolve) => resolve(undefined));
  }

  die(reason: Omit<Crash, "hadStarted">): void {
    if (!this.isAlive) return;
    this.close();
    this.#onCrash({ ...reason, hadStarted: this.#hasStarted });
  }
}

/** One core is left to playback, unless the user is waiting on the work alone and there are only two. */
export function poolSize(isAsked: boolean): number {
  const cores = navigator.hardwareConcurrency || 2;
  return Math.min(cores > (isAsked ? 2 : 1) ? cores - 1 : cores, MOST_WORKERS);
}

/** Calls the engine in its worker. A panic leaves the module unusable, so the next call starts a fresh one. */
export class EngineClient {
  #connection?: Connection;
  onCrash: (crash: Crash) => void = reportError;
  /** If set, it is told when the worker has not answered for some seconds, and when that is over. */
  onSilence?: (isSilent: boolean) => void;

  /** Gives `undefined` if the worker crashed before it answered; `onCrash` has then been told, once. */
  call<T>(use: (engine: Remote<Engine>) => Promise<T>): Promise<T | undefined> {
    if (!this.#connection?.isAlive) this.#connection = this.#connect();
    return this.#connection.call(use);
  }

  /** Whether the module has started, here and in the worker. If it cannot, `onCrash` has been told. */
  async start(): Promise<boolean> {
    return (await this.call(() => Promise.resolve(true))) ?? false;
  }

  #connect(): Connection {
    const [connection, { onSilence }] = [new Connection((crash) => this.onCrash(crash)), this];
    const ping = (): Promise<unknown> => connection.call((engine) => engine.ping());
    // Only once it has started, since a slow download is not silence.
    if (onSilence) void ping().then(() => keepPinging(ping, () => connection.isAlive, onSilence));
    return connection;
  }

  /** Ends the worker as if it had crashed. */
  giveUp(): void {
    this.#connection?.die({ cause: "ended", message: "It was not answering." });
  }

  /** Ends the worker at once, whatever it is doing. Calls that are waiting give `undefined`. */
  close(): void {
    this.#connection?.close();
  }
}
