// Who is on stage: one pane's agents, or every pane's as ghosts.
import type { PaneFrame } from "../engine/protocol.js";
import type { Drawing } from "../engine/types.js";
import { ropeTag } from "./air-style.js";
import { layerOf, vectorAt } from "./buffers.js";
import { fighterLooks } from "./fighters.js";
import { legibleSearch } from "./map-style.js";
import { byOwner } from "./owners.js";
import { agentColour, runnerColour, runnerLetter } from "./palette.js";
import type { Actor, Direction, Subject } from "./picture.js";
import { trailTag } from "./style.js";

export interface Cast {
  agents: Actor[];
  drawing: Drawing;
}

export function castOf({ agents, drawing, report }: PaneFrame): Cast {
  const fighters = fighterLooks(report);
  const actors = agents.map((agent, index) => ({
    ...agent,
    colour: fighters[index]?.colour ?? agentColour(index),
    label: agents.length > 1 && !fighters[index] ? String(index) : undefined,
    isGhost: false,
    fighter: fighters[index],
  }));
  return { agents: actors, drawing: byOwner(legibleSearch(drawing), actors) };
}

/** All that the pane in focus draws, with the runners, ropes and trails of the rest. Its own come last, and so on top. */
export function ghostsOf(panes: PaneFrame[], focus: number): Cast {
  const drawing = { ...panes[focus]?.drawing };
  delete drawing.trail;
  const agents = panes.flatMap((pane, index) => {
    const look = { colour: runnerColour(index), label: runnerLetter(index), isGhost: index !== focus };
    const tag = trailTag(look.colour, look.isGhost);
    drawing[tag] = layerOf({ lines: [...(drawing[tag]?.lines ?? []), ...(pane.drawing.trail?.lines ?? [])] });
    if (look.isGhost && pane.drawing.rope) drawing[ropeTag(look.colour)] = pane.drawing.rope;
    return pane.agents.map((agent) => ({ ...agent, ...look }));
  });
  return { agents: agents.toSorted((a, b) => Number(b.isGhost) - Number(a.isGhost)), drawing };
}

/** A person who fights, or else agent 0, if it has a body. At a standstill, its way is toward its next checkpoint. */
export function subjectOf({ agents, drawing, report }: PaneFrame): Subject | undefined {
  const person = agents[fighterLooks(report).findIndex((look) => look?.isPerson)];
  if (person) return { agent: person, way: person.heading, isPerson: true };
  const [agent] = agents;
  if (!agent || agent.height === 0) return undefined;
  const { course } = report.agents?.[0] ?? report;
  const ahead = drawing["checkpoint.ahead"];
  const [x, , z] = ahead ? vectorAt(ahead.points, 0) : agent.position;
  const ways: Direction[] = [agent.heading, [x - agent.position[0], z - agent.position[2]]];
  return { agent, way: ways.find((way) => Math.hypot(...way) > 0), isPerson: Boolean(course && !course.method) };
}
