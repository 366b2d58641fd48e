// Who is on stage: one pane's agents, or every pane's as ghosts.
import { firstAgent } from "../engine/agents.js";
import type { PaneFrame } from "../engine/protocol.js";
import { remembered } from "../engine/remembered.js";
import type { Drawing } from "../engine/types.js";
import { ropeTag } from "./air-style.js";
import { layerOf, vectorAt } from "./buffers.js";
import { crowdOf, legibleCrowd, type Crowd } from "./crowd.js";
import { fighterLooks, MOST_NAMES } from "./fighters.js";
import { legibleSearch } from "./map-style.js";
import { AGENT_COLOURS, agentColour, runnerColour, runnerLetter } from "./palette.js";
import type { Actor, Direction, Subject } from "./picture.js";
import { ownTag, trailTag } from "./style.js";

export interface Cast {
  agents: Actor[];
  crowd?: Crowd;
  drawing: Drawing;
}

/** The stage and the legend both ask, and a moving camera asks again. */
export const castOf = remembered((pane: PaneFrame): Cast => {
  const { agents, report } = pane;
  const fighters = fighterLooks(report);
  const actors = agents.map((agent, index) => ({
    ...agent,
    colour: fighters[index]?.colour ?? agentColour(agent.id),
    label: agents.length > 1 && !fighters[index] ? String(agent.id) : undefined,
    isGhost: pane.isWitness ?? false,
    fighter: fighters[index],
  }));
  const [crowd, drawing] = [crowdOf(pane), legibleSearch(legibleCrowd(pane))];
  return { agents: actors, crowd, drawing: crowd ? drawing : byOwner(drawing, actors) };
});

/** With more agents than colours, a colour would not say whose a line is. A fighter's says only which team's. */
function byOwner(whole: Drawing, agents: Actor[]): Drawing {
  const most = agents.every(({ fighter }) => fighter) ? MOST_NAMES : AGENT_COLOURS.length;
  if (agents.length < 2 || agents.length > most) return whole;
  const drawing = Object.fromEntries(Object.entries(whole).filter(([tag]) => tag !== "trail" && tag !== "route"));
  for (const { id, colour } of agents) {
    for (const tag of ["trail", "route"]) {
      const [own, shared] = [drawing[`${tag}.of.${id}`], drawing[ownTag(tag, colour)]];
      if (own) drawing[ownTag(tag, colour)] = shared ? layerOf({ lines: [...shared.lines, ...own.lines] }) : own;
    }
  }
  return drawing;
}

/** All that the pane in focus draws, with the runners, ropes and trails of the rest. Its own come last, and so on top. */
export function ghostsOf(panes: PaneFrame[], focus: number): Cast {
  const own = panes[focus];
  const drawing = { ...(own && legibleCrowd(own)) };
  delete drawing.trail;
  const agents = panes.flatMap((pane, index) => {
    const look = { colour: runnerColour(index), label: runnerLetter(index), isGhost: index !== focus };
    const tag = trailTag(look.colour, look.isGhost);
    drawing[tag] = layerOf({ lines: [...(drawing[tag]?.lines ?? []), ...(pane.drawing.trail?.lines ?? [])] });
    if (look.isGhost && pane.drawing.rope) drawing[ropeTag(look.colour)] = pane.drawing.rope;
    return pane.agents.map((agent) => ({ ...agent, ...look }));
  });
  return {
    agents: agents.toSorted((a, b) => Number(b.isGhost) - Number(a.isGhost)),
    crowd: own && crowdOf(own),
    drawing,
  };
}

/** A person who fights, or else agent 0, if it has a body. At a standstill, its way is toward its next checkpoint. */
export function subjectOf(pane: PaneFrame): Subject | undefined {
  const { agents, drawing, report } = pane;
  const person = agents[fighterLooks(report).findIndex((look) => look?.isPerson)];
  if (person) return { agent: person, way: person.heading, isPerson: true };
  const agent = firstAgent(pane);
  if (!agent || agent.height === 0) return undefined;
  const { course } = report.agents?.[0] ?? report;
  const ahead = drawing["checkpoint.ahead"];
  const [x, , z] = ahead ? vectorAt(ahead.points, 0) : agent.position;
  const ways: Direction[] = [agent.heading, [x - agent.position[0], z - agent.position[2]]];
  return { agent, way: ways.find((way) => Math.hypot(...way) > 0), isPerson: Boolean(course && !course.method) };
}
