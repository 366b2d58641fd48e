import { proxy, wrap, type Remote } from "comlink";
import source from "../../build/worker.js?source";
import { decodeInWorker } from "./gltf/client.js";
import type { Engine } from "./worker.js";

export interface Crash {
  message: string;
  /** False if the engine never got as far as running. */
  hadStarted: boolean;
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
        .then(resolve, (error: Error) => this.#die(error.message))
        .finally(() => this.#waiting.delete(resolve));
    });
  }

  async #start(): Promise<{ remote: Remote<Engine> }> {
    const module = import(/* webpackChunkName: "engine" */ "../../build/wasm/wayleap_bg.wasm?bytes");
    this.#worker = new Worker(this.#address);
    this.#worker.addEventListener("error", (event) => this.#die(event.message || "The worker could not be run."));
    const remote = wrap<Engine>(this.#worker);
    await remote.start((await module).default, proxy(decodeInWorker));
    this.#hasStarted = true;
    return { remote };
  }

  close(): void {
    this.isAlive = false;
    this.#worker?.terminate();
    URL.revokeObjectURL(this.#address);
    this.#waiting.forEach((resolve) => resolve(undefined));
  }

  #die(message: string): void {
    if (!this.isAlive) return;
    this.close();
    this.#onCrash({ message, hadStarted: this.#hasStarted });
  }
}

/** Calls the engine in its worker. A panic leaves the module unusable, so the next call starts a fresh one. */
export class EngineClient {
  #connection?: Connection;
  onCrash: (crash: Crash) => void = reportError;

  /** Gives `undefined` if the worker crashed before it answered; `onCrash` has then been told, once. */
  call<T>(use: (engine: Remote<Engine>) => Promise<T>): Promise<T | undefined> {
    if (!this.#connection?.isAlive) this.#connection = new Connection((crash) => this.onCrash(crash));
    return this.#connection.call(use);
  }

  /** Ends the worker at once, whatever it is doing. Calls that are waiting give `undefined`. */
  close(): void {
    this.#connection?.close();
  }
}
