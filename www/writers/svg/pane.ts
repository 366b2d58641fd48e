// One pane's plan, straight from a simulation, for where there is no stage.
import { parted } from "../../engine/agents.js";
import type { Simulation } from "../../engine/simulation.js";
import type { Scenario } from "../../engine/types.js";
import { middleSlice, sliceDrawnBy, slicedIn } from "../../engine/slices.js";
import { castOf } from "../../stage/cast.js";
import { hiddenIn } from "../../stage/layers.js";
import { PALETTES } from "../../stage/palette.js";
import { clamp, type PanePicture, type Picture } from "../../stage/picture.js";
import { PlanCamera } from "../../stage/plan/camera.js";
import { poses } from "../../stage/poses.js";
import { planeBounds, seenWorld, sizeOf, worldOf, type Bounds } from "../../stage/world.js";
import { planSvg } from "./plan.js";

/** In pixels. The height follows the level's shape. */
const [WIDTH, HEIGHTS] = [1200, [400, 1200] as const];

export function pictureOf(pane: Omit<PanePicture, "frame" | "clip">, bounds: Bounds, hidden: Set<string>): Picture {
  const [across, , deep] = sizeOf(bounds);
  const size = { width: WIDTH, height: clamp(Math.round((WIDTH * deep) / across), ...HEIGHTS) };
  const frame = { x: 0, y: 0, ...size };
  return { ...size, density: 1, panes: [{ frame, clip: frame, ...pane }], bounds, palette: PALETTES.light, hidden };
}

/** At the scenario's `view.tick`, or else at the end of the run. */
export function paneSvg(simulation: Simulation, { title, view }: Scenario, pane: number): string {
  if (view?.tick == null) simulation.runToEnd();
  else simulation.seek(view.tick);
  const report = simulation.report();
  const own = report.panes?.[pane] ?? report;
  const space = slicedIn(own);
  const question = space && sliceDrawnBy(own, { axis: 1, at: middleSlice(space, 1), dense: false });
  const voxels = question && simulation[question[0]](question[1], pane);
  const now = {
    ...parted(simulation.packedAgents(pane), own.crowd?.count),
    drawing: { ...voxels, ...simulation.drawFrame(pane) },
    report: own,
  };
  const hidden = hiddenIn({ ...view, ghosts: false });
  const world = seenWorld(worldOf({ key: "", drawing: simulation.drawInside(pane) }, now), hidden);
  const slice = (world.bounds && view?.slice) ?? Infinity;
  const picture = pictureOf({ world, ...castOf(now), slice }, world.bounds ?? planeBounds([now]), hidden);
  poses.value = { ...poses.peek(), plan: view?.chase ? undefined : (view?.camera ?? undefined) };
  return planSvg(picture, new PlanCamera(), { title, tick: report.tick, panes: [now.report] });
}
