import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { display, focusAmong, toggleLayer } from "../display.js";
import { frameOnShow } from "../playback.js";
import { probe } from "../answers/probe.js";
import { drawnOver } from "../registry.js";
import { runOnShow } from "../session.js";
import { worldsOnShow } from "../worlds.js";
import { castOf } from "../../stage/cast.js";
import { floorOf, legendEntries } from "../../stage/layers.js";
import { PALETTES, runnerColour } from "../../stage/palette.js";
import { trailTag, type Style } from "../../stage/style.js";
import { paintSwatch, SWATCH } from "../../stage/swatch.js";
import { slicedOnShow, voxelDrawings } from "../voxels.js";

function Entry({ name, styles }: { name: string; styles: Style[] }): JSX.Element {
  const { hidden, theme } = display.value;
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (context) paintSwatch(context, styles, PALETTES[theme]);
  }, [styles, theme]);
  return (
    <button type="button" aria-pressed={!hidden.has(name)} onClick={() => toggleLayer(name)}>
      <canvas
        ref={canvas}
        width={SWATCH.width * SWATCH.density}
        height={SWATCH.height * SWATCH.density}
        aria-hidden="true"
      />
      {name}
    </button>
  );
}

/** The layers' switches. An entry stays once its tag has been seen, so that the row does not jump about. */
export function Legend(): JSX.Element {
  const [run, frame, answer] = [runOnShow.value, frameOnShow.value, probe.value];
  const origin = run?.draft.origin;
  const { ghosts, hidden } = display.value;
  const focus = ghosts ? focusAmong(run?.worlds) : undefined;
  const { seen } = useMemo(() => ({ origin, focus, seen: new Set<string>() }), [origin, focus]);
  const onShow = <Pane,>(panes: Pane[] = []): Pane[] => (focus === undefined ? panes : panes.slice(focus, focus + 1));
  const moving = ghosts ? onShow(frame?.panes) : (frame?.panes ?? []).map(castOf);
  for (const { drawing } of [...onShow(worldsOnShow()), ...moving, ...(answer ? [answer] : [])]) {
    for (const tag of Object.keys(drawing)) seen.add(tag);
  }
  for (const tag of Object.keys(drawnOver(focusAmong(run?.worlds)))) seen.add(tag);
  for (const { pane, report } of slicedOnShow()) {
    const usual = report.voxels ? ["voxel.edge"] : ["cell", "cell.portal"];
    for (const tag of [...usual, ...Object.keys(voxelDrawings.value.get(pane) ?? {})]) seen.add(tag);
  }
  if (focus !== undefined && seen.delete("trail")) seen.add(trailTag(runnerColour(focus), false));
  const [floor, { size }] = [floorOf(onShow(run?.worlds)[0]?.drawing ?? {}, hidden), seen];
  const { entries } = useMemo(() => ({ size, entries: [...legendEntries(seen, floor)] }), [seen, size, floor]);
  return (
    <div class="legend" role="group" aria-label="Layers">
      {entries.map(([name, styles]) => (
        <Entry key={name} name={name} styles={styles} />
      ))}
    </div>
  );
}
