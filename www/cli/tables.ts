// Reports as text for a terminal.
import { MEASURES } from "../engine/measures.js";
import { agentName } from "../engine/places.js";
import { columnsFor } from "../engine/standings.js";
import type { ReachReport, TickTimes } from "../engine/types.js";
import { memory, several, whole } from "../engine/units.js";
import type {
  Study,
  AgentReport,
  CourseReport,
  FileSummary,
  PaneReport,
  PatrolReport,
  Report,
  Scenario,
  SpawnedReport,
} from "../library.js";
import { APPROXIMATE, errorOf, point } from "../ui/format.js";
import { breakOf, headlineOf, PLACE_NAMES } from "../writers/reach.js";
import { costLines, type PaneCosts } from "./costs.js";
import { crowdLines, tickLines } from "./crowds.js";
import { fighterLines } from "./fights.js";
import { pathLines, pathsTable, type TimedPath } from "./paths.js";
import { printable, referenceLines, table } from "./text.js";

const ORDER_SHOWN = 40;

function courseLines({ reached, time, legs }: CourseReport): string[] {
  const rows = legs.map((leg, index) => [
    String(index + 1),
    leg.status,
    `${leg.time.toFixed(2)} s`,
    `${leg.length.toFixed(2)} m`,
    leg.closest ? `no nearer than (${leg.closest.join(", ")})` : leg.moves.join(", "),
  ]);
  const title = `Course: ${reached} of ${legs.length} checkpoints in ${time.toFixed(2)} s`;
  const explanations = legs.flatMap(({ tolerance, approximate, reason, fix, levelFix }, index) => [
    ...(tolerance == null ? [] : [`Leg ${index + 1} is tight: ${errorOf(tolerance)}.`]),
    ...(approximate ? [`Leg ${index + 1} is ${APPROXIMATE}.`] : []),
    ...(reason ? [`Leg ${index + 1} (${reason.kind}): ${reason.message}`] : []),
    ...(fix ? [`  Fix the body: ${fix.message}`] : []),
    ...(levelFix ? [`  Fix the level: ${levelFix.message}`] : []),
  ]);
  return [title, ...table([["leg", "status", "time", "length", "moves"], ...rows]), ...explanations];
}

const proof = (exact: boolean): string => (exact ? "proven shortest" : "the shortest found by local search");

function patrolLines({ order, length, searched, dropped, givenUp, exact, walked, time }: PatrolReport): string[] {
  const more = order.length > ORDER_SHOWN ? " ... (--json gives all)" : "";
  const rows = [
    ["length", length.toFixed(4) + (exact == null ? "" : ` (${proof(exact)})`)],
    ["order", order.slice(0, ORDER_SHOWN).join(" ") + more],
  ];
  if (dropped > 0) rows.push(["dropped", String(dropped)]);
  if (givenUp > 0) rows.push(["given up", String(givenUp)]);
  if (walked != null && time != null) rows.push(["walked", `${walked.toFixed(2)} m in ${time.toFixed(2)} s`]);
  return [`Patrol: ${order.length} nodes walked to, ${searched} searched by radius`, ...table(rows)];
}

const taskLines = ({ course, patrol, fighter, path }: AgentReport): string[] => [
  ...(course ? courseLines(course) : []),
  ...(patrol ? patrolLines(patrol) : []),
  ...(fighter ? fighterLines(fighter) : []),
  ...(path ? pathLines(path) : []),
];

const spawnedLines = (spawned: SpawnedReport[]): string[] => [
  `Spawned: ${several(spawned.length, "agent")}`,
  ...table([
    ["id", "status", "at"],
    ...spawned.map(({ id, status, at }) => [String(id), status, `(${at.join(", ")})`]),
  ]),
];

const area = (value: number): string => `${value.toFixed(1)} m²`;

function reachLines(reach: ReachReport): string[] {
  const { thereAndBack, oneWay, outOfReach, findings } = reach;
  const areas = `Reach: ${area(thereAndBack)} there and back, ${area(oneWay)} one way, ${area(outOfReach)} out of reach`;
  if (!findings) return [areas];
  const { start, roofs, places, unlisted } = findings;
  const rows = places.map((place) => [PLACE_NAMES[place.kind], area(place.area), point(place.at), breakOf(place)]);
  return [
    areas,
    `From ${point(start)}: ${headlineOf(reach)}${roofs > 0 ? `, not counting ${area(roofs)} of outer roofs` : ""}`,
    ...(rows.length > 0 ? table([["place", "area", "at", "break"], ...rows]) : []),
    ...(unlisted > 0 ? [`And ${whole(unlisted)} smaller.`] : []),
  ];
}

function paneLines(pane: PaneReport): string[] {
  const { name, navmesh, links, voxels, volume, reach, agents, spawned, crowd, problems } = pane;
  return [
    ...(name ? [`== ${name} ==`] : []),
    ...(navmesh ? [`Navmesh: ${navmesh.polygons} polygons, ${navmesh.islands} islands, ${area(navmesh.area)}`] : []),
    ...(links
      ? [`Links: ${links.proposed} crossings proposed, ${links.proven} proven, kept as ${links.kept} links`]
      : []),
    ...(voxels
      ? [
          `Voxels of ${voxels.cell} m: an octree of ${whole(voxels.nodes)} nodes, ${memory(voxels.bytes)}; a dense grid of ${whole(voxels.denseNodes)}, ${memory(voxels.denseBytes)}`,
        ]
      : []),
    ...(volume
      ? [`3D navmesh: ${whole(volume.cells)} cells, ${whole(volume.portals)} portals, ${memory(volume.bytes)}`]
      : []),
    ...(reach ? reachLines(reach) : []),
    ...(agents?.flatMap((agent, index) => [`-- ${agent.name ?? `Agent ${index}`} --`, ...taskLines(agent)]) ??
      taskLines(pane)),
    ...(spawned?.length ? spawnedLines(spawned) : []),
    ...(crowd ? crowdLines(crowd) : []),
    ...problems.map(({ path, message }) => `Problem at ${path}: ${message}`),
    "",
  ];
}

export function reportTable(report: Report): string {
  return [...(report.panes ?? [report]).flatMap(paneLines), `State hash: ${report.stateHash}`]
    .map(printable)
    .join("\n");
}

/** A pane's report has its first fighter alone. Where others attack too, each agent but the mere targets has a row. */
function entrantsOf(pane: PaneReport): PaneReport[] {
  const attacks = ({ fighter }: AgentReport): boolean => Boolean(fighter && fighter.magazine + fighter.blows > 0);
  const { agents = [] } = pane;
  if (
    !agents
      .filter(({ fighter }) => fighter)
      .slice(1)
      .some(attacks)
  )
    return [pane];
  return agents.flatMap((agent, index) => {
    const name = [pane.name, agentName(agent.name, index)].filter(Boolean).join(": ");
    return attacks(agent) || !agent.fighter ? { ...agent, name, problems: [] } : [];
  });
}

export function comparisonTable(
  panes: PaneReport[],
  scenario: Scenario,
  paths: TimedPath[],
  courses: PaneCosts[] = [],
  ticks: TickTimes[] = [],
): string {
  const entrants = panes.flatMap(entrantsOf);
  const columns = columnsFor(entrants);
  const rows = entrants.map((one) => [one.name ?? "", ...columns.map((column) => column.cell(one) ?? "-")]);
  const problems = panes.flatMap(({ name, problems }) =>
    problems.map(({ path, message }) => `Problem ${name ? `in ${name}, ` : ""}at ${path}: ${message}`),
  );
  const standings = columns.length > 0 ? table([["", ...columns.map(({ heading }) => heading)], ...rows]) : [];
  return [
    ...standings,
    ...costLines(panes, courses),
    ...tickLines(panes, ticks),
    ...(paths.length > 0 ? pathsTable(paths) : []),
    ...problems,
    ...referenceLines(scenario),
  ]
    .map(printable)
    .join("\n");
}

/** A row for each patrol that was measured. */
export function measuresTable(report: Report, studies: (Study | undefined)[]): string {
  const patrols = (report.panes ?? [report]).flatMap(({ name, agents }, pane) => {
    const names = agents?.flatMap((agent, index) => (agent.patrol ? [agentName(agent.name, index)] : []));
    return (studies[pane]?.patrols ?? []).map((measures, index) => ({
      title: [name, names?.[index]].filter(Boolean).join(": "),
      measures,
    }));
  });
  const rows = patrols.map(({ title, measures }) => {
    const { best } = measures;
    const cells = MEASURES.map((column) => {
      const value = column.value(measures);
      return value === undefined ? "-" : column.format(value);
    });
    return [title, ...cells, best ? `${best.length.toFixed(4)} (${best.exact ? "proven" : "found"})` : "-"];
  });
  return table([["", ...MEASURES.map(({ heading }) => heading), "best"], ...rows])
    .map(printable)
    .join("\n");
}

export function summaryTable(summary: FileSummary): string {
  const show = (value: number | number[]): string =>
    [value]
      .flat()
      .map((number) => Number(number.toFixed(4)))
      .join(", ");
  const entries = Object.entries(summary) as [string, number | number[]][];
  return table(entries.map(([name, value]) => [name, show(value)])).join("\n");
}
