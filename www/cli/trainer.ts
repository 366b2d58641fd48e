// A thread of `wayleap train`.
import { parentPort, workerData } from "node:worker_threads";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { trainerOf } from "../engine/trainers.js";
import { Refusal, Training, type Files, type Scenario } from "../library.js";

export interface Enrolment {
  scenario: Scenario;
  files: Files;
  seed: number;
}

const { scenario, files, seed } = workerData as Enrolment;
let training: Training | undefined;

const trainer = trainerOf(
  () => (training ??= new Training(scenario, files, { seed })),
  (error) => {
    if (error instanceof Refusal) return { kind: "refused", message: error.message };
    throw error;
  },
);

if (parentPort) expose(trainer, nodeEndpoint(parentPort));
