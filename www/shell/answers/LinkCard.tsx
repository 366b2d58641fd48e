import type { JSX } from "preact";
import { titleOf } from "../../engine/moves.js";
import type { LinkDetails } from "../../engine/types.js";
import { PALETTES } from "../../stage/palette.js";
import { STYLES } from "../../stage/style.js";
import { Button } from "../../ui/Button.js";
import { Card } from "../../ui/Card.js";
import { Figures, type Figure } from "../../ui/Figures.js";
import { clock, count, fineMetres, metres, point, seconds } from "../../ui/format.js";
import { display } from "../display.js";
import { useLevel } from "../level.js";
import { clearSelection, linkCount, selection, stepLink } from "./selection.js";
import { SideProfile } from "./SideProfile.js";
import { timedInWords } from "./windows.js";

/** The engine looks no further than this for a take-off's tolerance, in metres. */
const MOST_TOLERANCE = 1.5;

function figuresOf({ from, to, time, launch, width, crossings, tolerance, timed }: LinkDetails): Figure[] {
  const rise = to[1] - from[1];
  const breadth: Figure[] = [
    ["Width", metres(width)],
    ["Crossings", count(crossings)],
  ];
  return [
    ["Time", seconds(time)],
    [rise < -0.005 ? "Lands lower" : "Lands higher", fineMetres(Math.abs(rise))],
    ["Speed", `${Math.hypot(launch[0], launch[2]).toFixed(1)} m/s`],
    // A timed link is one crossing.
    ...(timed ? [] : breadth),
    ["Tolerance", `${tolerance < MOST_TOLERANCE ? "±" : "≥"} ${fineMetres(tolerance)}`],
  ];
}

/** Anchors are numbered from 1, as in the editor. */
function Timing({ link }: { link: LinkDetails }): JSX.Element {
  const { takeOffTick, presses, swings, stretches = [] } = link;
  const steps = [
    ...presses.map(({ move, tick }) => ({ tick, text: `${titleOf(move)} at ${clock(tick)} s` })),
    ...stretches.map(({ move, startTick: tick, endTick }) => ({
      tick,
      text: `${titleOf(move)} from ${clock(tick)} to ${clock(endTick)} s`,
    })),
  ].sort((a, b) => a.tick - b.tick);
  return (
    <ol class="timing note" aria-label="Timing">
      {!steps.some(({ tick }) => tick <= takeOffTick) && <li>Takes off at {clock(takeOffTick)} s</li>}
      {steps.map(({ text }) => (
        <li key={text}>{text}</li>
      ))}
      {swings.map(({ anchor, attachTick, releaseTick, length }) => (
        <li key={`rope ${attachTick}`}>
          Anchor {anchor + 1}: <i class="attach" /> {clock(attachTick)} to <i class="release" /> {clock(releaseTick)} s,{" "}
          {metres(length)}
        </li>
      ))}
    </ol>
  );
}

export function LinkCard(): JSX.Element | null {
  const [link, { theme }] = [selection.value, display.value];
  const level = useLevel(link?.pane);
  if (!link) return null;
  const { kind, index, pane, placed, tight, timed, from, to } = link;
  const { legend = kind, colour = "ink" } = STYLES[`link.${timed ? "timed" : kind}`] ?? {};
  const origin = placed == null ? (tight ? "tight" : "generated") : `placed as level.links[${placed}]`;
  return (
    <Card role="status" kind="link" title={timed ? legend : `${legend}, ${origin}`} onClose={clearSelection}>
      {timed && <p class="when">{timedInWords(link, timed, level.props)}</p>}
      <p class="note">
        From {point(from)} to {point(to)}
      </p>
      <SideProfile profile={link.profile} swings={link.swings} colour={PALETTES[theme][colour]} />
      {(link.swings.length > 0 || link.presses.length > 1 || link.stretches) && <Timing link={link} />}
      {kind !== "teleport" && <Figures figures={figuresOf(link)} />}
      <footer>
        <p class="note">
          Link {count(index + 1)} of {count(linkCount(pane))}
        </p>
        <Button icon="back" label="Previous link" shortcut="[" onClick={() => stepLink(-1)} />
        <Button icon="forward" label="Next link" shortcut="]" onClick={() => stepLink(1)} />
      </footer>
    </Card>
  );
}
