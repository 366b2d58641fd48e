// What an audit lists, and what each thing is called.
import { titleOf as moveTitle } from "../../engine/moves.js";
import type { Finding, FindingKind, HardestJump, PaneAudit, TargetReport } from "../../engine/types.js";
import { several } from "../../engine/units.js";
import { count, errorOf, extentOf, point, seconds, squareMetres } from "../../ui/format.js";
import { inScreenWords } from "../../ui/wording.js";

export type Item = Finding | TargetReport;

/** Findings that have one cause. The first stands for them all. */
export type Group = [first: Finding, ...others: Finding[]];

export const isFinding = (item: Item): item is Finding => "kind" in item;

export const hasWitness = (item: Item): boolean => item.time != null;

export const itemsOf = (pane?: PaneAudit): Item[] =>
  pane ? [...pane.findings, ...pane.accepted, ...pane.targets] : [];

export function grouped(findings: Finding[]): Group[] {
  const groups = new Map<string, Group>();
  for (const finding of findings) {
    const group = groups.get(finding.sameAs ?? "");
    if (group) group.push(finding);
    else groups.set(finding.id, [finding]);
  }
  return [...groups.values()];
}

export const KIND_NAMES: Record<FindingKind, string> = {
  spawn: "Bad spawn",
  trap: "Trap",
  unreachable: "Out of reach",
  escape: "Escape",
  skip: "Skip",
  reachable: "Not meant to be reached",
};

/** What tells it from the others of its kind. */
export function detailOf({ target, area, at, undecided }: Finding): string {
  const place = area == null ? `at ${point(at)}` : squareMetres(area);
  return (target == null ? place : `“${target}”`) + (undecided ? " (undecided)" : "");
}

export const titleOf = (finding: Finding): string => `${KIND_NAMES[finding.kind]}: ${detailOf(finding)}`;

const CONSEQUENCES: Record<FindingKind, string> = {
  spawn: "start in a bad place",
  trap: "get stuck",
  unreachable: "be kept from a target",
  escape: "get out of bounds",
  skip: "skip ahead",
  reachable: "get to what is off limits",
};

/** Any more would not be taken in at a glance. */
const MOST_CONSEQUENCES = 3;

/** One sentence, with the worst first. */
export function verdictOf({ findings, accepted, targets }: PaneAudit): string {
  const kinds = [...new Set(findings.map(({ kind }) => CONSEQUENCES[kind]))];
  const told = kinds.length > MOST_CONSEQUENCES ? [...kinds.slice(0, MOST_CONSEQUENCES - 1), "more"] : kinds;
  const list = new Intl.ListFormat("en-GB").format(told);
  const can = findings.every(({ undecided }) => undecided) ? "may" : "can";
  if (kinds.length > 0) return `${several(grouped(findings).length, "finding")}: a player ${can} ${list}.`;
  if (accepted.length > 0) return `No findings, besides ${count(grouped(accepted).length)} accepted as intended.`;
  return `No findings: ${targets.length > 0 ? "every target is as intended, and " : ""}a player has nowhere to get stuck.`;
}

/** Each once, in the order in which they are first made. */
export function movesOf({ moves }: TargetReport): string {
  const names = [...new Set(moves)].filter((move) => move !== "walk").map((move) => moveTitle(move).toLowerCase());
  return names.join(", ") || "walk";
}

function hardestOf({ gap, rise, effort }: HardestJump): string {
  const share = `${Math.round(100 * effort)}% of what the body can do`;
  return `${["The hardest jump", ...extentOf(rise, gap)].join(", ")}, takes ${share}.`;
}

/** How a player gets to a target, or why there is no way. */
export function wayOf(target: TargetReport): string {
  const { time, spawn, hardest, tolerance, fatal, reason } = target;
  if (target.undecided) return "The search among props ran out of budget, so there may be a way after all.";
  if (time == null) return target.status === "pending" ? "Not tried yet." : inScreenWords(reason?.message ?? "No way.");
  const sentences = [
    `Reached in ${seconds(time)} from Spawn ${(spawn ?? 0) + 1} (${movesOf(target)}).`,
    hardest && hardestOf(hardest),
    tolerance != null && `No way keeps the usual margin: ${errorOf(tolerance)}.`,
    fatal && "The only way found to touch it kills the player.",
  ];
  return sentences.filter(Boolean).join(" ");
}
