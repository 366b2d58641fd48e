// One worker's life. A worker made from a Blob and handed its module runs in a sandbox and from file:// too.
import { proxy, wrap, type Remote } from "comlink";
import { LEAN_ENGINES } from "../../build/types/engines.js";
import source from "../../build/worker.js?source";
import { decodeInWorker } from "./decoders/client.js";
import { fetchModule } from "./download.js";
import type { Handed } from "./held.js";
import { startEngine } from "./module.js";
import type { Engine } from "./service.js";
import { onLockReleased } from "./vigil.js";
import { wordsOf } from "./words.js";

/** The smallest that was rehearsed with every word of a scenario, or else with all but its title. */
function leanEngineFor(scenario: unknown): string | undefined {
  if (!scenario) return undefined;
  const knowing = (words: string[]) => LEAN_ENGINES.find((own) => words.every((word) => own.words.includes(word)));
  const words = wordsOf(scenario);
  return (knowing(words) ?? knowing(words.filter((word) => !word.startsWith("title "))))?.name;
}

export class Connection {
  readonly #address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  #worker?: Worker;
  #onClose?: () => void;
  readonly closed = new Promise<void>((resolve) => (this.#onClose = resolve));
  readonly started: Promise<{ remote: Remote<Engine> }>;
  hasStarted = false;
  /** Whether it is running a lean engine, which stops at whatever it lacks. */
  isLean = false;

  /** It takes over from an `earlier` one. `onEnd` is given the worker's error, unless the browser has ended it. */
  constructor(
    expected: Promise<unknown> | undefined,
    earlier: Connection | undefined,
    onEnd: (error?: string) => void,
  ) {
    this.started = this.#start(expected, earlier && earlier.#handOver(), onEnd);
  }

  async #start(
    expected: Promise<unknown> | undefined,
    handed: Promise<Handed> | undefined,
    onEnd: (error?: string) => void,
  ): Promise<{ remote: Remote<Engine> }> {
    this.#worker = new Worker(this.#address);
    this.#worker.addEventListener("error", (event) => onEnd(event.message || "The worker could not be run."));
    const [remote, lean] = [wrap<Engine>(this.#worker), leanEngineFor(await expected)];
    const bytes = await fetchModule(lean);
    // Side by side, and before any answer, so that whatever the worker has read can be patched and picked here.
    await Promise.all([remote.start(bytes, proxy(decodeInWorker), await handed), startEngine(bytes)]);
    [this.hasStarted, this.isLean] = [true, lean !== undefined];
    // Not awaited, since the first bake need not wait for it.
    void remote.holdLock(this.#address).then(() => onLockReleased(this.#address, () => onEnd()));
    return { remote };
  }

  async #handOver(): Promise<Handed> {
    const handed = await (await this.started).remote.handOver();
    this.close();
    return handed;
  }

  close(): void {
    this.#worker?.terminate();
    URL.revokeObjectURL(this.#address);
    this.#onClose?.();
  }
}
