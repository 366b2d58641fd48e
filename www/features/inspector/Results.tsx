// The report, as it stands at the tick on show.
import type { JSX } from "preact";
import { agentName } from "../../engine/places.js";
import type { AgentReport, CourseReport, FighterReport, PaneReport, PatrolReport } from "../../engine/types.js";
import { memory } from "../../engine/units.js";
import { linkCount, selectLink } from "../../shell/answers/selection.js";
import { display, focusAmong } from "../../shell/display.js";
import { frameOnShow, reportsOnShow } from "../../shell/playback.js";
import { offers } from "../../shell/registry.js";
import { measuredPatrols, type MeasuredPatrol } from "../../shell/studies.js";
import { Button } from "../../ui/Button.js";
import { Figures, type Figure } from "../../ui/Figures.js";
import { APPROXIMATE, count, metres, planeLength, point, seconds, squareMetres } from "../../ui/format.js";

/** A list is cut off after this many, or a large scenario would bury the page. */
const LISTED = 30;

const More = ({ of }: { of: unknown[] }): JSX.Element | null =>
  of.length > LISTED ? <p class="note">and {count(of.length - LISTED)} more</p> : null;

const fighterFigures = ({ ammo, magazine, blocked, blows, meanWork, peakWork }: FighterReport): Figure[] => [
  ["Bullets left", magazine > 0 ? `${count(ammo)} of ${count(magazine)}` : "no gun"],
  ["Shots that met a shield", count(blocked)],
  ["Blows landed", count(blows)],
  ["Steps a tick, mean and peak", `${meanWork.toFixed(1)}, ${count(peakWork)}`],
];

/** By title. What a pane lacks has no figures, and nor has a reach that is on show in a panel of its own. */
function figuresOf(report: PaneReport): Record<string, Figure[] | null | undefined> {
  const { crowd, links, voxels, volume, course } = report;
  const reach = offers.value.some(({ name }) => name === "In reach") ? undefined : report.reach;
  const navmesh = (voxels ?? volume) ? undefined : report.navmesh;
  return {
    "Crowd so far": crowd && [
      ["Goals reached", count(crowd.arrivals)],
      ["Jumps", count(crowd.jumps)],
      ["Traces cast", count(crowd.tracesCast)],
      ["Routes sought", count(crowd.plans)],
      ["Of those, not found", count(crowd.noRoute)],
      ["Falls out of the level", count(crowd.falls)],
      ["Stuck for a minute", count(crowd.stuck)],
      ["Queueing now", count(crowd.queueing)],
      ["Held up now", count(crowd.heldUp)],
      ["Overlapping now", count(crowd.overlapping)],
    ],
    "Links found": links && [
      ["Crossings proposed", count(links.proposed)],
      ["Crossings proven", count(links.proven)],
      ["Links kept", count(links.kept)],
    ],
    Voxels: voxels && [
      ["Smallest voxel", `${voxels.cell} m`],
      ["Octree", `${count(voxels.nodes)} nodes, ${memory(voxels.bytes)}`],
      ["Dense grid", `${count(voxels.denseNodes)}, ${memory(voxels.denseBytes)}`],
      ["Moves tried", count(course?.movesTried ?? 0)],
    ],
    "3D navmesh": volume && [
      ["Cells", count(volume.cells)],
      ["Portals", count(volume.portals)],
      ["Memory", memory(volume.bytes)],
    ],
    "Reach from the start": reach && [
      ["There and back", squareMetres(reach.thereAndBack)],
      ["Of that, on foot", squareMetres(reach.walking)],
      ["One-way trap", squareMetres(reach.oneWay)],
      ["Out of reach", squareMetres(reach.outOfReach)],
    ],
    Navmesh: navmesh && [
      ["Polygons", count(navmesh.polygons)],
      ["Islands", count(navmesh.islands)],
      ["Area", squareMetres(navmesh.area)],
      ["Cell", `${Number(navmesh.cell.toPrecision(3))} m`],
    ],
  };
}

/** How the first lap is measured, in words that follow "measured". */
function yardstickOf({ metric, rule }: MeasuredPatrol["settings"]): string {
  if (metric === "time") return "in the time that each leg is planned to take";
  if (metric ? metric === "path" : rule === "game-search") return "along the planned paths";
  return "by its metric, straight through any wall";
}

function Patrol({ report, patrol }: { report: PatrolReport; patrol?: MeasuredPatrol }): JSX.Element {
  const { order, searched, length, walked, dropped, givenUp } = report;
  const { best, ratio } = patrol?.measures ?? {};
  const written = { m: metres, s: seconds, none: planeLength }[patrol?.units.length ?? "none"];
  const figures: (Figure | false)[] = [
    ["Nodes walked to", count(order.length)],
    ["Searched by radius", count(searched)],
    dropped > 0 && ["Dropped", count(dropped)],
    givenUp > 0 && ["Given up", count(givenUp)],
    walked != null && ["Distance walked", metres(walked)],
    ["First lap, node to node", written(length)],
    best != null && [best.exact ? "Best route, proven" : "Best route found", written(best.length)],
    ratio != null && ["Whole lap to best", `${ratio.toFixed(3)} ×`],
  ];
  return (
    <>
      <Figures figures={figures.filter((figure) => figure !== false)} />
      {patrol && (
        <p class="note">
          {walked == null
            ? "Over the pane is the length walked on all laps. The first lap here counts only whole legs."
            : `The distance walked is the body's own, on all laps. The first lap is measured ${yardstickOf(patrol.settings)}.`}
        </p>
      )}
    </>
  );
}

function Legs({ course: { legs } }: { course: CourseReport }): JSX.Element {
  return (
    <>
      <ol class="legs" aria-label="Legs">
        {legs.slice(0, LISTED).map(({ status, time, length, closest, moves, approximate }, index) => (
          <li key={index}>
            <span class={`status ${status}`}>{status}</span>
            {closest ? `closest ${point(closest)}` : time > 0 && `${metres(length)} in ${seconds(time)}`}
            {moves.some((move) => move !== "walk") && <small>{moves.join(", ")}</small>}
            {approximate && <small title={`This is ${APPROXIMATE}.`}>not surely the quickest</small>}
          </li>
        ))}
      </ol>
      <More of={legs} />
    </>
  );
}

function PaneResults({ report, pane }: { report: PaneReport; pane: number }): JSX.Element {
  const { agents } = report;
  const tasks: AgentReport[] =
    agents ?? (report.course || report.patrol || report.fighter ? [{ ...report, name: null }] : []);
  const parts = Object.entries(figuresOf(report)).flatMap(([title, figures]) => (figures ? { title, figures } : []));
  const titled = (part: string): string => (report.name ? `${report.name}: ${part}` : part);
  return (
    <>
      {tasks.slice(0, LISTED).map(({ name, course, patrol, fighter }, index) => (
        <section key={index}>
          <h2>{agents ? titled(agentName(name, index)) : (report.name ?? "So far")}</h2>
          {course && <Legs course={course} />}
          {patrol && <Patrol report={patrol} patrol={measuredPatrols(pane).find(({ agent }) => agent === index)} />}
          {fighter && <Figures figures={fighterFigures(fighter)} />}
        </section>
      ))}
      <More of={tasks} />
      {parts.map(({ title, figures }) => (
        <section key={title}>
          <h2>{titled(title)}</h2>
          <Figures figures={figures} />
          {title === "Links found" && linkCount(pane) > 0 && (
            <Button label="Look through the links" onClick={() => void selectLink(pane, 0)} />
          )}
        </section>
      ))}
    </>
  );
}

export function Results(): JSX.Element | null {
  const frame = frameOnShow.value;
  const { ghosts } = display.value;
  if (!frame) return null;
  return (
    <>
      {frame.panes.map(
        ({ report }, index) =>
          (!ghosts || index === focusAmong(frame.panes)) && <PaneResults key={index} report={report} pane={index} />,
      )}
      <section class="hash">
        <Figures figures={[["State hash", frame.stateHash]]} />
      </section>
    </>
  );
}

export function Problems(): JSX.Element | null {
  const reports = reportsOnShow.value;
  const problems = reports.flatMap(({ name, problems }) => problems.map((problem) => ({ name, ...problem })));
  if (problems.length === 0) return null;
  return (
    <section class="problems">
      <h2>Problems</h2>
      <ul>
        {problems.slice(0, LISTED).map(({ name, path, message }, index) => (
          <li key={index}>
            <code>{name ? `${name}: ${path}` : path}</code> {message}
          </li>
        ))}
      </ul>
      <More of={problems} />
    </section>
  );
}
