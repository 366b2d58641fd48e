// The command's entry. Node.js exits with 1 after an uncaught error, which would read as a verdict.
import { isMainThread } from "node:worker_threads";
import { isOutOfMemory } from "../engine/refusal.js";
import { EXIT } from "./exit.js";

function explain(error: Error): string | Error {
  if (isOutOfMemory(String(error))) return `Wayleap ran out of memory: ${error.message}`;
  const isTrap = error instanceof WebAssembly.RuntimeError;
  return isTrap ? "The engine stopped: it ran out of memory, unless a fault of its own is named above." : error;
}

// A thread's fault is thrown again in the main one.
if (isMainThread)
  process.on("uncaughtException", (error) => {
    console.error(explain(error));
    process.exit(EXIT.crashed);
  });

// Only now, since loading the library starts the engine.
if (isMainThread) {
  const { main } = await import(/* webpackChunkName: "commands" */ "./main.js");
  process.exitCode = await main(process.argv.slice(2));
} else await import(/* webpackChunkName: "trainer" */ "./trainer.js");
