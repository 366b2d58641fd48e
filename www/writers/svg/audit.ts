// A pane's audit on its plan, with a numbered pin on each cause.
import type { Simulation } from "../../engine/simulation.js";
import type { Drawing, Layer, PaneAudit, Scenario } from "../../engine/types.js";
import { hiddenIn } from "../../stage/layers.js";
import { LINK_LEGENDS } from "../../stage/link-style.js";
import { PlanCamera } from "../../stage/plan/camera.js";
import { planeBounds, seenWorld, worldOf } from "../../stage/world.js";
import { causesOf } from "../audit/causes.js";
import { pictureOf } from "./pane.js";
import { planSvg } from "./plan.js";

function merged(drawings: Drawing[]): Drawing {
  const layerOf = (tag: string): Layer => {
    const all = (shape: keyof Layer) => Float32Array.from(drawings.flatMap((one) => [...(one[tag]?.[shape] ?? [])]));
    return { points: all("points"), lines: all("lines"), triangles: all("triangles") };
  };
  return Object.fromEntries([...new Set(drawings.flatMap(Object.keys))].map((tag) => [tag, layerOf(tag)]));
}

export function auditSvg(simulation: Simulation, { title }: Scenario, { pane, name, findings }: PaneAudit): string {
  const firsts = causesOf(findings).map(({ first }) => first);
  const drawing = merged([
    simulation.drawFrame(pane),
    ...firsts.map(({ id }) => simulation.drawFinding(id, pane) ?? {}),
  ]);
  // A level's links would bury the few jumps that matter.
  const hidden = hiddenIn({ hidden: [...LINK_LEGENDS, "Polygons"] });
  const world = seenWorld(worldOf({ key: "", drawing: simulation.drawInside(pane) }), hidden);
  const picture = pictureOf({ world, drawing, agents: [], slice: Infinity }, world.bounds ?? planeBounds([]), hidden);
  const pins = firsts.map(({ at }, index) => ({ at, text: String(index + 1) }));
  return planSvg(
    picture,
    new PlanCamera(),
    { title: [title, name].filter(Boolean).join(": ") || "Audit", panes: [] },
    pins,
  );
}
