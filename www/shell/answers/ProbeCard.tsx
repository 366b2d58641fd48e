import type { JSX } from "preact";
import { Button } from "../../ui/Button.js";
import { Card } from "../../ui/Card.js";
import { APPROXIMATE, errorOf, metres, point, seconds } from "../../ui/format.js";
import { session } from "../session.js";
import { canMoveStart, clearProbe, probe, startPatrolAt, startReachAt } from "./probe.js";
import { askWhy } from "./why.js";

export function ProbeCard({ canExplain }: { canExplain?: boolean }): JSX.Element | null {
  const [answer, { run, draft }] = [probe.value, session.value];
  if (!answer || !run) return null;
  const { at, from, pane, route, standable } = answer;
  const { scenario } = run.draft;
  const canStart = standable && draft === run.draft;
  const why = standable ? "The body can stand at this spot, but cannot get to it:" : "The body cannot stand at";
  return (
    <Card
      role="status"
      title={route ? `Route: ${metres(route.length)} in ${seconds(route.time)}` : "No route"}
      onClose={clearProbe}
    >
      <p class="note">
        {route ? `From ${(scenario.reach ?? scenario.audit) ? "the start" : "where the agent stood"} to` : why}{" "}
        {point(at)}
        {route && route.links.length > 0 && `, by ${route.links.join(", ")}`}.
        {route?.tolerance != null && ` It is tight: ${errorOf(route.tolerance)}.`}
        {route?.approximate && ` It is ${APPROXIMATE}.`}
      </p>
      <footer>
        {canExplain && from && !route && <Button label="Find out why" primary onClick={() => askWhy(pane, from, at)} />}
        {canStart && scenario.reach && <Button label="Start here" onClick={() => startReachAt(at)} />}
        {canStart && !scenario.reach && canMoveStart(scenario) && (
          <Button label="Start the patrol here" onClick={() => startPatrolAt(at)} />
        )}
      </footer>
    </Card>
  );
}
