// Who runs, and with which moves: a scenario's panes with a person among them, during an attempt and after it.
import { LIMITS } from "../../../build/types/constants.js";
import { EXTRA_MOVES, fieldOf, isHadBy } from "../../engine/moves.js";
import { paneScenarios } from "../../engine/patch.js";
import type { Body, MoveInfo, Pane, Recording, Scenario } from "../../engine/types.js";
import { EARLIER, freeName, inputsOf, isMisnamed, YOU, YOUR_BEST } from "../../shell/earlier-runs.js";

/** Known here so that room is made before a full race is refused. */
export const MAX_PANES = LIMITS.panes;

export interface LineUp {
  /** The bots, and runs that were recorded elsewhere. */
  rivals: Pane[];
  /** The rival who has left a full race, to make room. */
  displaced?: Pane;
  /** The quickest lap that this person has finished. */
  best?: Pane;
  /** The moves that the person takes on top of the scenario's body. */
  moves?: Body;
}

export const canRun = ({ course }: Scenario): boolean => Boolean(course);

export const canTeleportIn = ({ level }: Scenario): boolean =>
  level?.links?.some(({ kind }) => kind === "teleport") ?? false;

/** Those that only some bodies have. */
const movesOf = (body?: Body | null): MoveInfo[] => EXTRA_MOVES.filter((move) => isHadBy(body, move));

/** What the body would need to match the rival that has most moves, if that has more than it does. */
export function rivalsMoves(scenario: Scenario): Body | undefined {
  const [{ body = {} } = scenario] = paneScenarios(scenario).toSorted(
    (a, b) => movesOf(b.body).length - movesOf(a.body).length,
  );
  if (!canRun(scenario) || movesOf(body).length <= movesOf(scenario.body).length) return undefined;
  const fields = movesOf(body).flatMap(({ values }) => values.map(fieldOf));
  return Object.fromEntries(fields.map((field) => [field, body[field]]));
}

/** The lap time of each run that was played here, by its name and inputs. It is infinite if the lap was cut short. */
const ownTimes = new Map<string, number>();

const keyOf = (pane: Pane): string => JSON.stringify([pane.name, inputsOf(pane)]);
const lapTime = (pane: Pane): number => ownTimes.get(keyOf(pane)) ?? Infinity;
const isOwn = (pane: Pane): boolean => ownTimes.has(keyOf(pane));
const isBot = (pane: Pane): boolean => !inputsOf(pane);

function owned(pane: Pane, time: number): Pane {
  ownTimes.set(keyOf(pane), time);
  return pane;
}

export const hasSentRun = (scenario: Scenario): boolean =>
  canRun(scenario) && panesOf(scenario).some((pane) => !isBot(pane) && !isOwn(pane));

/** An old link may hold the empty place of an attempt that was never played. */
function panesOf({ panes = [], course }: Scenario): Pane[] {
  if (panes.length > 0) return panes.filter((pane) => pane.name !== YOU || inputsOf(pane) !== "");
  if (!course?.recording) return [{ name: "Bot" }];
  return [
    { name: "Bot", patch: { course: { recording: null } } },
    { name: EARLIER, patch: { course: { recording: course.recording } } },
  ];
}

/** In a full race the last bot makes room, so that a run that was sent can be raced. With no bots, the oldest run does. */
export function lineUpOf(scenario: Scenario): LineUp {
  const panes = panesOf(scenario);
  const [best] = panes.filter((pane) => lapTime(pane) < Infinity).sort((a, b) => lapTime(a) - lapTime(b));
  const rivals: Pane[] = [];
  // The person is about to take these names.
  for (const pane of panes.filter((pane) => !isOwn(pane)))
    rivals.push(isMisnamed(pane) ? { ...pane, name: freeName(EARLIER, [...panes, ...rivals]) } : pane);
  const displaced = rivals.length < MAX_PANES ? undefined : (rivals.findLast(isBot) ?? rivals[0]);
  return { rivals: rivals.filter((rival) => rival !== displaced), displaced, best };
}

const hasRoomForBest = ({ rivals }: LineUp): boolean => rivals.length + 2 <= MAX_PANES;

const paneFor = ({ moves }: LineUp, name: string, recording: Recording): Pane => ({
  name,
  patch: { course: { recording }, ...(moves && { body: moves }) },
});

/** The person's pane is the last. Its null hash hides any that the top-level course has. */
export function panesDuring(lineUp: LineUp): Pane[] {
  const { rivals, best } = lineUp;
  const ghost = best && hasRoomForBest(lineUp) ? [{ ...best, name: YOUR_BEST }] : [];
  return [...rivals, ...ghost, paneFor(lineUp, YOU, { inputs: "", hash: null })];
}

/** A finished lap gives way only to a quicker one, so where there is room for just one, the new run may not be kept. */
export function keepLap(
  lineUp: LineUp,
  recording: Recording,
  time: number,
): { panesNamed: (name: string) => Pane[]; isKept: boolean } {
  const { rivals, best } = lineUp;
  const standing = best && lapTime(best) <= time ? best : undefined;
  const isKept = !standing || hasRoomForBest(lineUp);
  const panesNamed = (name: string): Pane[] => [
    ...rivals,
    ...(standing
      ? [owned({ ...standing, name: freeName(isKept ? `${name}, best` : name, rivals) }, lapTime(standing))]
      : []),
    ...(isKept ? [owned(paneFor(lineUp, freeName(name, rivals), recording), time)] : []),
  ];
  return { panesNamed, isKept };
}
