// Reports as rows of plain numbers. A heading ends in its unit.
import { fighterRow } from "../engine/fighters.js";
import { agentName } from "../engine/places.js";
import { TICKS_PER_SECOND } from "../engine/types.js";
import type { AgentReport, CourseReport, Decision, LinkExport, PaneReport, Vector } from "../engine/types.js";
import type { Row } from "./csv.js";

/** Each agent's rows, led by whose they are. */
const byAgent =
  (rowsOf: (agent: AgentReport) => Row[]) =>
  (panes: PaneReport[]): Row[] =>
    panes.flatMap((pane) =>
      (pane.agents ?? [{ ...pane, name: null }]).flatMap((agent, index) =>
        rowsOf(agent).map((row) => ({ pane: pane.name, agent: agentName(agent.name, index), ...row })),
      ),
    );

function standing({ course, patrol }: AgentReport): Row[] {
  if (!course && !patrol) return [];
  const row = {
    method: course?.method,
    time_s: course?.time ?? patrol?.time,
    reached: course?.reached,
    checkpoints: course?.legs.length,
    placed_links: course?.placedLinks,
    missed_jumps: course?.missedJumps,
    traces_cast: course?.tracesCast,
    patrol_length: patrol?.length,
    nodes_walked_to: patrol?.order.length,
  };
  return [row];
}

function splits({ legs }: CourseReport): Row[] {
  let [time, isComparable] = [0, true];
  return legs.map((leg, index) => {
    time += leg.time;
    isComparable &&= leg.status === "reached";
    const reachedAt = leg.status === "reached" ? time : undefined;
    return { checkpoint: index + 1, status: leg.status, time_s: reachedAt, comparable: isComparable };
  });
}

const legs = (course: CourseReport): Row[] =>
  course.legs.map(({ status, time, length, moves, replans, reason, tight, tolerance }, index) => ({
    leg: index + 1,
    status,
    time_s: time,
    length_m: length,
    moves: moves.join(" "),
    replans,
    reason: reason?.message,
    tight,
    tolerance_m: tolerance,
  }));

/** The tables of a run, from each pane's report. One that does not apply has no rows. */
export const RUN_TABLES = {
  standings: byAgent(standing),
  splits: byAgent(({ course }) => (course ? splits(course) : [])),
  legs: byAgent(({ course }) => (course ? legs(course) : [])),
  patrol: byAgent(({ patrol }) => patrol?.order.map((node, step) => ({ step, node })) ?? []),
  fighters: byAgent(({ fighter }) => (fighter ? [fighterRow(fighter)] : [])),
};

export const decisionRows = ({ name, agents }: PaneReport, decisions: Decision[]): Row[] =>
  decisions.map(({ agent, tick, kind, what, why }) => {
    const whose = { pane: name, agent: agentName(agents?.[agent]?.name, agent) };
    return { ...whose, tick, time_s: tick / TICKS_PER_SECOND, kind, what, why };
  });

const axes = (name: string, [x, y, z]: Vector): Row => ({ [`${name}_x`]: x, [`${name}_y`]: y, [`${name}_z`]: z });

export const linkRows = (links: LinkExport[]): Row[] =>
  links.map(({ kind, from, to, width, launch, steered, time, placed, stretches = [], timed, ...rest }) => ({
    link: rest.index,
    kind,
    ...axes("from", from),
    ...axes("to", to),
    width_m: width,
    ...axes("launch", launch),
    steered,
    time_s: time,
    placed,
    ...axes("take_off", rest.takeOff),
    take_off_tick: rest.takeOffTick,
    bounces: rest.bounces,
    anchors: rest.swings.map(({ anchor }) => anchor).join(" "),
    attach_ticks: rest.swings.map(({ attachTick }) => attachTick).join(" "),
    release_ticks: rest.swings.map(({ releaseTick }) => releaseTick).join(" "),
    rope_lengths_m: rest.swings.map(({ length }) => length).join(" "),
    ...axes("landing", rest.landing),
    tight: rest.tight,
    presses: rest.presses.map(({ move }) => move).join(" "),
    press_ticks: rest.presses.map(({ tick }) => tick).join(" "),
    press_launches_y: rest.presses.map(({ launch }) => launch[1]).join(" "),
    stretches: stretches.map(({ move }) => move).join(" "),
    start_ticks: stretches.map(({ startTick }) => startTick).join(" "),
    end_ticks: stretches.map(({ endTick }) => endTick).join(" "),
    from_prop: timed?.fromProp,
    to_prop: timed?.toProp,
    past_prop: timed?.pastProp,
    opens_s: timed?.windows.map(([from]) => from).join(" "),
    closes_s: timed?.windows.map(([, to]) => to ?? "never").join(" "),
    period_s: timed?.period,
    set_off_prop: timed?.setOff,
    tolerance_m: rest.tolerance,
    touches: rest.touches,
    reachable: rest.reachable,
    from_polygon: rest.fromPolygon,
    to_polygon: rest.toPolygon,
    gated: Boolean(rest.gate),
    // A name may have spaces.
    gate_switches: rest.gate?.switches.join("\n"),
  }));
