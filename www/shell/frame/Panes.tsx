// The part of the window that panels leave free, divided among the panes, each with its running figures.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { overlapText, perTick, speedText } from "../../engine/crowds.js";
import { agentName } from "../../engine/places.js";
import type { PaneFrame } from "../../engine/protocol.js";
import type { AgentReport, CrowdReport, TickTimes } from "../../engine/types.js";
import { agentColour, PALETTES } from "../../stage/palette.js";
import type { Rect } from "../../stage/picture.js";
import { count, metres, milliseconds, planeLength } from "../../ui/format.js";
import { display, focusAmong } from "../display.js";
import { heatMap } from "../heat.js";
import { frameOnShow } from "../playback.js";
import { layout, stagedAspect } from "../staging.js";
import { measured } from "../studies.js";
import { HeatKey } from "./HeatKey.js";
import { PathScore } from "./PathScore.js";
import { Ratio } from "./Ratio.js";
import { TraceLine } from "./TraceLine.js";

const AGENTS_SCORED = 3;
/** Pixels of a pane's height that go to its name, or to a measured patrol's figures, and to the key of a heat map. */
const [NAME_HEIGHT, SCORES_HEIGHT, KEY_HEIGHT] = [28, 48, 76];

/** The number of columns that makes the level largest in each pane. */
function bestColumns(panes: number, { width, height }: Rect, taken: number, aspect: number): number {
  const side = (columns: number): number =>
    Math.min(width / columns / aspect, height / Math.ceil(panes / columns) - taken);
  return Array.from({ length: panes }, (_, index) => index + 1).reduce(
    (best, next) => (side(next) > side(best) ? next : best),
    1,
  );
}

function CrowdScore({ crowd, times }: { crowd: CrowdReport; times?: TickTimes }): JSX.Element {
  return (
    <p class="crowd-score">
      <strong title="A tick, on this computer">{times?.ticks ? milliseconds(perTick(times)) : "–"} ms</strong>
      <span class="spare" title="The agents' mean speed">
        {speedText(crowd)}
      </span>
      <span title="The agents that overlap another by more than half a radius">{overlapText(crowd)} overlap</span>
    </p>
  );
}

function Scores({
  pane: { agents, report, times, isWitness },
  place,
}: {
  pane: PaneFrame;
  place: number;
}): JSX.Element {
  const palette = PALETTES[display.value.theme];
  // Fighters have the scoreboard, and a witness is not scored.
  const others = agents.filter(({ counts }) => counts !== "health" && !isWitness);
  return (
    <div class="scores">
      {report.name && <h2>{report.name}</h2>}
      {others.slice(0, AGENTS_SCORED).map(({ id: index, length, done, total, radius }) => {
        const spawned = report.spawned?.find(({ id }) => id === index);
        const task: AgentReport = spawned ? {} : (report.agents?.[index] ?? report);
        return (
          <p key={index}>
            {agents.length > 1 && (
              <span class="agent" data-index={index} style={{ "--colour": palette[agentColour(index)] }}>
                {agentName(task.name, index)}
              </span>
            )}
            {task.path && <PathScore path={task.path} pane={place} agent={index} />}
            {!task.path && (
              <span title="How far it has moved since the start">
                <strong>{radius > 0 ? metres(length) : planeLength(length)}</strong> {task.patrol && "walked"}
              </span>
            )}
            {spawned && <span>{spawned.status}</span>}
            {!task.path && !spawned && (
              <span>
                {count(done)} of {count(total)} {task.course ? "reached" : "searched"}
              </span>
            )}
            {task.patrol && <Ratio pane={place} agent={index} isProven={task.patrol.exact} />}
          </p>
        );
      })}
      {others.length > AGENTS_SCORED && <p>and {count(others.length - AGENTS_SCORED)} more</p>}
      {report.crowd && <CrowdScore crowd={report.crowd} times={times} />}
    </div>
  );
}

export function Panes(): JSX.Element {
  const panes = frameOnShow.value?.panes ?? [];
  const { ghosts } = display.value;
  const taken = measured.value ? SCORES_HEIGHT + (heatMap.value ? KEY_HEIGHT : 0) : NAME_HEIGHT;
  const aspect = stagedAspect();
  const grid = useRef<HTMLDivElement>(null);
  const [columns, setColumns] = useState(1);
  useLayoutEffect(() => {
    const element = grid.current;
    if (!element) return;
    const frames = [...element.querySelectorAll(".frame")];
    const measure = (): void => {
      setColumns(bestColumns(frames.length, element.getBoundingClientRect(), taken, aspect));
      layout.value = frames.map((frame) => frame.getBoundingClientRect());
    };
    const observer = new ResizeObserver(measure);
    frames.forEach((frame) => observer.observe(frame));
    measure();
    return () => observer.disconnect();
  }, [panes.length, columns, ghosts, taken, aspect]);
  return (
    <div class="panes" ref={grid} style={{ "--columns": columns }}>
      {ghosts && (
        <section class="pane" aria-label="Race">
          <div class="frame" />
          <TraceLine report={panes[focusAmong(panes)]?.report} />
          <HeatKey pane={focusAmong(panes)} />
        </section>
      )}
      {!ghosts &&
        panes.map((pane, index) => (
          <section key={index} class="pane" aria-label={pane.report.name ?? "Run"}>
            <Scores pane={pane} place={index} />
            <TraceLine report={pane.report} />
            <div class="frame" />
            <HeatKey pane={index} />
          </section>
        ))}
    </div>
  );
}
