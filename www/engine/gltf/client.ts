import { transfer, wrap } from "comlink";
import type { Decode } from "./worker.js";

/** A worker cannot load more code in a sandbox or from file://, so the page loads the decoder as a worker of its own. */
export const decodeInWorker: Decode = async (url, bytes, buffers) => {
  let [address, worker] = ["", undefined as Worker | undefined];
  try {
    const { default: source } = await import(/* webpackChunkName: "gltf" */ "../../../build/gltf.js?source");
    address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const started = (worker = new Worker(address));
    const outcome = await new Promise<Awaited<ReturnType<Decode>>>((resolve, reject) => {
      started.addEventListener("error", ({ message }) => reject(new Error(message)));
      wrap<Decode>(started)(url, bytes, buffers).then(resolve, reject);
    });
    return "kind" in outcome ? outcome : transfer(outcome, [outcome.corners.buffer]);
  } catch (error) {
    return { kind: "refused", message: `The glTF decoder could not be run: ${(error as Error).message}` };
  } finally {
    worker?.terminate();
    URL.revokeObjectURL(address);
  }
};
