// Decodes one file for the page, away from its thread.
import { expose, transfer } from "comlink";
import type { Refused } from "../protocol.js";
import type { Model } from "../types.js";
import type { Decode, Encoded } from "./decoder.js";

export type DecodeOrRefuse = (file: Encoded) => Promise<Model | Refused>;

export function serve(decode: Decode): void {
  const answer: DecodeOrRefuse = (file) =>
    decode(file).then(
      (model) => transfer(model, [model.corners.buffer]),
      ({ message }: Error) => ({ kind: "refused", message }),
    );
  expose(answer);
}
