// What in a scenario's JSON foretells the code that it will run.

/** The fields whose values choose among algorithms, or name a built-in scene. */
const CHOICES = ["method", "map", "search", "title"];

/** Its fields' names, and its choices. It need not be valid. */
export function wordsOf(scenario: unknown): string[] {
  const [words, pending] = [new Set<string>(), [scenario]];
  for (const part of pending) {
    for (const [key, value] of Object.entries(part as object) as [string, unknown][]) {
      if (!Array.isArray(part)) words.add(CHOICES.includes(key) && typeof value === "string" ? `${key} ${value}` : key);
      if (typeof value === "object" && value !== null) pending.push(value);
    }
  }
  return [...words];
}
