// A mesh's settings while they are tried out in the import dialog, and what the engine makes of them.
import { computed, signal, type ReadonlySignal } from "@preact/signals";
import type { Previewed, Refused, Source } from "../../engine/protocol.js";
import type { Advice, MeshSettings } from "../../engine/types.js";
import { pump } from "../../reactive/pump.js";
import { engine } from "../../shell/engine.js";
import { changed } from "./placing.js";

interface Answer {
  /** The settings that it is for. */
  mesh?: MeshSettings;
  /** The last that succeeded. */
  shown?: Previewed;
  refusal?: string;
}

interface Trial {
  mesh: ReadonlySignal<MeshSettings>;
  answer: ReadonlySignal<Answer>;
  taken: ReadonlySignal<Advice[]>;
  change: (fields: Partial<MeshSettings>) => void;
  undo: () => void;
  /** The settings once they have been answered, with their preview unless they were refused. */
  settled: () => Promise<[MeshSettings, Previewed | undefined]>;
  /** For a new export of the mesh. */
  renew: (files: Source["files"], hash: MeshSettings["hash"]) => void;
}

/** With `takesAdvice`, what is clearly advised for the first settings is done before anything is shown. */
export function trialOf(first: MeshSettings, files: Source["files"], takesAdvice: boolean): Trial {
  const mesh = signal(first);
  const answer = signal<Answer>({});
  let unasked: Advice[] = [];

  const preview = pump(async () => {
    const asked = mesh.value;
    const source: Source = { scenario: { version: 1, level: { mesh: asked } }, files };
    const outcome = await engine.call<Previewed | Refused>((worker) => worker.preview(source));
    if (outcome?.kind !== "previewed") {
      const refusal = outcome?.message.replace(/^level\.mesh\.url: /, "") ?? "The engine stopped while reading it.";
      return void (answer.value = { mesh: asked, shown: answer.value.shown, refusal });
    }
    const clear = outcome.advice.filter(({ clear }) => clear && takesAdvice && asked === first);
    if (clear.length === 0) return void (answer.value = { mesh: asked, shown: outcome });
    unasked = clear;
    clear.forEach((advice) => change(advice.mesh));
  });
  function change(fields: Partial<MeshSettings>): void {
    mesh.value = changed(mesh.value, fields);
    preview();
  }
  /** What was done unasked, and still holds. */
  const taken = computed(() => {
    const settings = mesh.value;
    return unasked.filter((advice) => settings[advice.kind] === advice.mesh[advice.kind]);
  });
  function undo(): void {
    const undone = taken.value;
    unasked = [];
    undone.forEach(({ kind }) => change({ [kind]: first[kind] }));
  }

  function renew(next: Source["files"], hash: MeshSettings["hash"]): void {
    if (next === files) return;
    files = next;
    change({ hash });
  }

  const settled: Trial["settled"] = () =>
    new Promise((resolve) => {
      const stop = answer.subscribe(({ mesh: answered, shown, refusal }) => {
        if (answered !== mesh.peek()) return;
        resolve([answered, refusal ? undefined : shown]);
        queueMicrotask(() => stop());
      });
    });

  preview();
  return { mesh, answer, taken, change, undo, settled, renew };
}
