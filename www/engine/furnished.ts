// A level with what its file's roles have added to it.
import type { LevelSettings } from "./types.js";

export type Lists = Pick<LevelSettings, "pads" | "triggers" | "ladders" | "water" | "hazards" | "props" | "switches">;

/** The engine has the scenario's own entries first in each list. Those stay as they were written. */
export function furnished(level: LevelSettings | null | undefined, lists: Lists = {}): LevelSettings {
  const longer = Object.entries<object[]>(lists).flatMap(([name, all]) => {
    const own = level?.[name as keyof Lists] ?? [];
    return all.length > own.length ? [[name, [...own, ...all.slice(own.length)]] as const] : [];
  });
  return { ...level, ...Object.fromEntries(longer) };
}
