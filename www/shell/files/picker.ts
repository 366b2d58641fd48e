import { ACCEPTED } from "../../engine/kinds.js";
import { openFiles } from "./taking.js";

/** Gives the function that opens the browser's dialog. With no `accept`, any file may be picked. */
export function pickerFor(take: (files: File[]) => unknown, accept = ""): () => void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, accept });
  input.addEventListener("change", () => {
    take([...(input.files ?? [])]);
    // Or picking the same file again would not count as a change.
    input.value = "";
  });
  return () => input.click();
}

export const pickFiles = pickerFor((files) => openFiles(files), ACCEPTED);
