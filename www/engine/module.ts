import instantiate from "../../build/wasm/wayleap.js";

let memory: WebAssembly.Memory;
let numbers: Float64Array = new Float64Array();

/** Must have finished before anything else in the engine is called. */
export async function startEngine(bytes: BufferSource): Promise<void> {
  ({ memory } = await instantiate({ module_or_path: bytes }));
}

/** The module's memory, until the next call into it. A view is emptied when the memory grows. */
export function memoryAsNumbers(): Float64Array {
  if (numbers.length === 0) numbers = new Float64Array(memory.buffer);
  return numbers;
}
