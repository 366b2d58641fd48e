import { transfer, wrap } from "comlink";
import type { DecoderName } from "../kinds.js";
import type { Encoded } from "./decoder.js";
import type { DecodeOrRefuse } from "./worker.js";

const SOURCES: Record<DecoderName, () => Promise<{ default: string }>> = {
  gltf: () => import(/* webpackChunkName: "gltf" */ "../../../build/gltf-worker.js?source"),
  quake: () => import(/* webpackChunkName: "quake" */ "../../../build/quake-worker.js?source"),
};

/** A worker cannot load more code in a sandbox or from file://, so the page loads a decoder as a worker of its own. */
export async function decodeInWorker(decoder: DecoderName, file: Encoded): ReturnType<DecodeOrRefuse> {
  let [address, worker] = ["", undefined as Worker | undefined];
  try {
    const { default: source } = await SOURCES[decoder]();
    address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const started = (worker = new Worker(address));
    const outcome = await new Promise<Awaited<ReturnType<DecodeOrRefuse>>>((resolve, reject) => {
      started.addEventListener("error", ({ message }) => reject(new Error(message)));
      wrap<DecodeOrRefuse>(started)(file).then(resolve, reject);
    });
    return "kind" in outcome ? outcome : transfer(outcome, [outcome.corners.buffer]);
  } catch (error) {
    return { kind: "refused", message: `The decoder for ${file.url} could not be run: ${(error as Error).message}` };
  } finally {
    worker?.terminate();
    URL.revokeObjectURL(address);
  }
}

export type DecodeInWorker = typeof decodeInWorker;
