// The editor's tools. While they are on the page, the stage's pointer and keys are the editor's.
import { Fragment, type JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { capitalised } from "../../engine/units.js";
import { update } from "../../reactive/update.js";
import { clearAnswers } from "../../shell/answers/pointing.js";
import { display, isNarrow } from "../../shell/display.js";
import { bench, chooseTool, currentSheet, selectedThing, type ToolName } from "../../shell/editing/bench.js";
import { canDuplicate, duplicate, remove } from "../../shell/editing/commands.js";
import { hasRoomFor } from "../../shell/editing/limits.js";
import { cancelDrag, pointer } from "../../shell/editing/pointer.js";
import { isPropTool, PROP_TOOLS } from "../../shell/editing/ready-props.js";
import { FINE } from "../../shell/editing/rounding.js";
import { onEditorKey } from "../../shell/editing/shortcuts.js";
import { AUDIT_PLACES, VOLUME_LISTS } from "../../shell/editing/things.js";
import { waypointsOf } from "../../shell/editing/waypoints.js";
import { redo, steps, undo } from "../../shell/history.js";
import { open } from "../../shell/registry.js";
import type { Run } from "../../shell/session.js";
import { stage } from "../../shell/staging.js";
import { Button } from "../../ui/Button.js";
import "./editor.css";

export { Overlay } from "../../shell/editing/Overlay.js";
export { Selection } from "./Selection.js";
export { Spared } from "./Spared.js";

const STEPS = [FINE, 0.1, 0.25, 0.5, 1];

const HINTS: Record<ToolName, string> = {
  box: "Click to place a box, or drag out its footprint.",
  ramp: "Click to place a ramp, or drag it out from its foot.",
  stairs: "Click to place stairs, or drag them out from their foot.",
  pad: "Drag from the pad to where it should throw.",
  anchor: "Click under where an anchor for the hook should hang.",
  link: "Drag a link from its take-off to its landing.",
  ladder: "Click at the foot or the top of a wall, and the ladder will fit it.",
  water: "Click to place water, or drag across a pit from its rim to fill it.",
  hazard: "Click to place a volume that kills, or drag it out.",
  area: "Click to place an area whose floor costs more, or drag it out.",
  trigger: "Click to place a volume that launches or teleports, or drag it out.",
  forbidden: "Click to place a forbidden volume, or drag it out.",
  platform: "Drag a moving platform's way, from edge to edge of a gap, or click to place one.",
  lift: "Click beside a wall for a lift that rises to its top when ridden, or drag one out.",
  door: "Click to place a door that opens when neared, or drag it across a doorway.",
  gate: "Click to place a door with its switch, or drag it across a doorway.",
  sweeper: "Drag a moving hazard's way, or click to place one.",
  turntable: "Click to place a turning platform, or drag it out.",
  crumbling: "Click to place a floor that crumbles when stood on, or drag it out.",
  switch: "Click to place a switch for the selected prop, or else for the nearest.",
  spawn: "Click where a player starts, for the audit.",
  target: "Click to add targets: pickups, keys and exits that the audit tries to reach.",
  bounds: "Click to fit the audit's bounds round the level, or drag out their footprint.",
  start: "Click to set the course's start.",
  checkpoint: "Click to add checkpoints, in order.",
  node: "Click to add nodes to the patrol.",
  waypoint: "Click to add waypoints to the waypoint graph.",
  runner: "Click to add an agent that runs the course.",
  patroller: "Click to add an agent that patrols, and then its nodes.",
};

const MENUS = {
  Volume: Object.keys(VOLUME_LISTS) as ToolName[],
  Prop: [...Object.keys(PROP_TOOLS), "switch"] as ToolName[],
  Audit: Object.keys(AUDIT_PLACES) as ToolName[],
};

function takeStage(): () => void {
  stage.tool = pointer;
  clearAnswers();
  addEventListener("keydown", onEditorKey, true);
  return () => {
    cancelDrag();
    stage.tool = undefined;
    stage.element.style.cursor = "";
    removeEventListener("keydown", onEditorKey, true);
  };
}

function Snap(): JSX.Element {
  return (
    <label class="snap">
      <span>Snap</span>
      <select
        aria-label="Snap"
        value={bench.value.step}
        onChange={({ currentTarget }) => update(bench, { step: Number(currentTarget.value) })}
      >
        {STEPS.map((step) => (
          <option key={step} value={step}>
            {step} m
          </option>
        ))}
      </select>
    </label>
  );
}

/** Tools that share one place in the bar. */
function ToolMenu({ name, disabled }: { name: keyof typeof MENUS; disabled: boolean }): JSX.Element {
  const tool = MENUS[name].find((listed) => listed === bench.value.tool);
  const sheet = currentSheet();
  const isOffered = (listed: ToolName): boolean =>
    sheet !== undefined &&
    hasRoomFor(sheet, isPropTool(listed) ? "prop" : listed) &&
    (listed !== "switch" || Boolean(sheet.seen.level?.props?.length));
  return (
    <select
      class={tool ? "tools chosen" : "tools"}
      style={{ "--letters": name.length }}
      aria-label={name}
      disabled={disabled}
      value={tool ?? ""}
      onChange={({ currentTarget }) => chooseTool((currentTarget.value || undefined) as ToolName | undefined)}
    >
      <option value="">{name}</option>
      {MENUS[name].map((listed) => (
        <option key={listed} value={listed} disabled={!isOffered(listed)}>
          {isPropTool(listed) ? PROP_TOOLS[listed].label : capitalised(listed)}
        </option>
      ))}
    </select>
  );
}

export function Workbench({ run }: { run?: Run }): JSX.Element {
  const [{ tool }, { past, future }, thing] = [bench.value, steps.value, selectedThing()];
  const [sheet, menus] = [currentSheet(), Object.keys(MENUS) as (keyof typeof MENUS)[]];
  const [hasLevel, isCopyable] = [Boolean(sheet?.seen.level), sheet && thing && canDuplicate(sheet, thing)];
  useLayoutEffect(takeStage, []);
  useLayoutEffect(() => {
    update(bench, { tool: undefined, selected: undefined, hovered: undefined, frame: 0 });
    update(display, { chase: false });
    if (!isNarrow()) open("Inspector");
  }, [run?.draft.origin]);
  const hasWaypoints = run?.worlds.map((_, frame) => currentSheet(frame)).some((own) => own && waypointsOf(own));
  const tools = (Object.keys(HINTS) as ToolName[]).filter(
    (name) => !Object.values(MENUS).flat().includes(name) && (name !== "waypoint" || hasWaypoints),
  );
  const selecting = thing
    ? `${thing.name}: ${thing.kind === "bounds" ? "drag a handle. Arrows nudge them." : "drag it or a handle. Arrows nudge it."}`
    : "Click a thing to select it, or choose one to add.";
  return (
    <div class="workbench" role="group" aria-label="Editor">
      <div class="group">
        <Button label="Select" pressed={!tool} onClick={() => chooseTool()} />
        {tools.map((name) => (
          <Fragment key={name}>
            {name === "start" && menus.map((menu) => <ToolMenu key={menu} name={menu} disabled={!hasLevel} />)}
            <Button
              label={capitalised(name)}
              pressed={name === tool}
              disabled={!hasLevel && name !== "node" && name !== "patroller"}
              onClick={() => chooseTool(name === tool ? undefined : name)}
            />
          </Fragment>
        ))}
        <span class="commands">
          <Button icon="undo" label="Undo edit" shortcut="Ctrl+Z" disabled={past.length === 0} onClick={undo} />
          <Button icon="redo" label="Redo edit" shortcut="Ctrl+Shift+Z" disabled={future.length === 0} onClick={redo} />
          <Button icon="duplicate" label="Duplicate" shortcut="D" disabled={!isCopyable} onClick={duplicate} />
          <Button icon="delete" label="Delete" shortcut="Del" disabled={!thing} onClick={remove} />
          {hasLevel && <Snap />}
        </span>
      </div>
      <p class="hint" aria-live="polite">
        <span>{tool ? HINTS[tool] : selecting}</span>
      </p>
    </div>
  );
}
