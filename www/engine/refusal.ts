/** Input that cannot be run. The message names the cause. */
export class Refusal extends Error {
  override name = "Refusal";

  constructor(
    reason: string,
    /** The scenario field at fault, such as `level.boxes[2].max`, where there is one. */
    readonly path?: string,
  ) {
    super(path ? `${path}: ${reason}` : reason);
  }
}

/** @internal By the words of the browsers and of Node.js. */
export const isOutOfMemory = (message: string): boolean =>
  /out of memory|allocation failed|(not|unable to|failed to) allocate|invalid array buffer length/i.test(message);

/** Calls into the module, which throws a refusal as plain data, and a panic as an `Error`. */
export function refusing<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    const { message, path } = thrown as { message: string; path: string | null };
    throw new Refusal(message, path ?? undefined);
  }
}

/** @internal A refusal as data, which can leave a worker. Anything else is thrown on. */
export function refused(error: unknown): { kind: "refused"; message: string; path?: string } {
  if (error instanceof Refusal) return { kind: "refused", message: error.message, path: error.path };
  throw error;
}
