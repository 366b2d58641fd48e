// The search of the pane in focus as it stands, and the buttons that take it a step either way.
import type { JSX } from "preact";
import type { Entrant } from "../../engine/paths.js";
import type { PaneFrame } from "../../engine/protocol.js";
import { hasFunnel, isInAir } from "../../engine/representations.js";
import type { Drawing, Frontier, FrontierNode, PathReport } from "../../engine/types.js";
import { pathOnShow } from "../../shell/frame/PathScore.js";
import { playback } from "../../shell/playback.js";
import { LINE } from "../../stage/buffers.js";
import { Button } from "../../ui/Button.js";
import { count, fineMetres, point } from "../../ui/format.js";
import { Table, type Row } from "../../ui/Table.js";
import { pointed } from "./PathOverlay.js";
import { stepPath } from "./stepping.js";

const LISTED = 4;

/** The engine draws the present portal over the rest, so that is where its number is found. */
function portalOf({ "funnel.portal": all, "funnel.current": current }: Drawing): string {
  const portals = (all?.lines.length ?? 0) / LINE;
  const isCurrent = (_: unknown, portal: number): boolean =>
    current?.lines.every((value, at) => value === all?.lines[portal * LINE + at]) ?? false;
  const index = Array.from({ length: portals }).findIndex(isCurrent);
  return index < 0 ? "At the goal" : `Portal ${index + 1} of ${portals}`;
}

function progressOf({ phase, step, expansions }: PathReport, { drawing, frontier }: PaneFrame): string {
  if (phase === "funnel") return portalOf(drawing);
  if (phase !== "search") return `${count(expansions)} closed`;
  return `${count(step)} closed${frontier?.open ? `, ${count(frontier.open)} open` : ""}`;
}

const cellsOf = ({ at: [x, y, z], cost, estimate }: FrontierNode, hasHeight: boolean): string[] => [
  point(hasHeight ? [x, y, z] : [x, z]),
  ...[cost, estimate, cost + estimate].map((figure) => figure.toFixed(2)),
];

function OpenSet({ frontier: { current, next }, entrant }: { frontier: Frontier; entrant: Entrant }): JSX.Element {
  const [{ pane }, hasHeight] = [entrant, isInAir({ map: entrant.path.map })];
  const rowOf = (name: string, node?: FrontierNode | null): Row => ({
    name,
    cells: node ? cellsOf(node, hasHeight) : ["–", "", "", ""],
    attributes: {
      onPointerEnter: () => (pointed.value = node ? { node, pane } : undefined),
      onPointerLeave: () => (pointed.value = undefined),
    },
  });
  const waiting = next.slice(0, LISTED).map((node, index) => rowOf(index === 0 ? "next" : `open ${index + 1}`, node));
  const headings = [hasHeight ? "at (x, y, z)" : "at (x, z)", "g so far", "h to go", "f = g + h"];
  return <Table label="Open set" headings={headings} rows={[rowOf("current", current), ...waiting]} />;
}

function storyOf({ phase, length, shortest }: PathReport, { report }: PaneFrame): string {
  if (phase === "search") return "";
  if (phase === "funnel")
    return "Each portal narrows the funnel's left or right side. When one side would cross the other, that corner joins the path, and the funnel opens again from there.";
  if (length == null) return report.problems.map(({ message }) => message).join(" ");
  return `The path is ${fineMetres(length)} long${shortest == null ? "" : `, and the shortest is ${fineMetres(shortest)}`}.`;
}

export function Stepper({ entrant, frame }: { entrant: Entrant; frame: PaneFrame }): JSX.Element {
  const { name, pane, agent, path } = entrant;
  const [{ phase, step, length }, settings] = [path, pathOnShow(pane, agent)];
  const isOver = phase === "walk" || phase === "done";
  return (
    <div class="stepper" role="group" aria-label="Steps">
      <div class="bar">
        <Button icon="back" label="Previous step" shortcut="Shift+X" onClick={() => stepPath(-1)} />
        <Button icon="forward" label="Next step" shortcut="X" onClick={() => stepPath(1)} />
        <p>
          <b>{name || "Path"}</b>
          <output aria-live={playback.value.playing ? "off" : "polite"}>{progressOf(path, frame)}</output>
        </p>
        <Button label="Search" pressed={phase === "search"} onClick={() => stepPath("search")} />
        {hasFunnel(settings) && settings.funnel !== false && length != null && (
          <Button label="Funnel" pressed={phase === "funnel"} onClick={() => stepPath("funnel")} />
        )}
        <Button label="Path" pressed={isOver} onClick={() => stepPath("walk")} />
      </div>
      <div class="state">
        {frame.frontier ? <OpenSet frontier={frame.frontier} entrant={entrant} /> : <p>{storyOf(path, frame)}</p>}
        {step > 0 && frame.frontier?.open === 0 && (
          <p>The exact search spreads cones of sight. The row is the present cone's apex.</p>
        )}
      </div>
    </div>
  );
}
