// The selection's exact numbers, in the inspector.
import type { JSX } from "preact";
import { paneScenarios } from "../../engine/patch.js";
import type { PlacedLink, Scenario, Vector } from "../../engine/types.js";
import { capitalised } from "../../engine/units.js";
import { update } from "../../reactive/update.js";
import { bench, currentSheet } from "../../shell/editing/bench.js";
import { ownerOf, removeOwner } from "../../shell/editing/commands.js";
import { AHEAD } from "../../shell/editing/placing.js";
import { rounded, shifted, tidy } from "../../shell/editing/rounding.js";
import type { Sheet } from "../../shell/editing/sheet.js";
import { boxOf, movedSolid, pointOf, reshaped, withYaw, type Solid } from "../../shell/editing/solids.js";
import {
  isBall,
  isOfAudit,
  isSolid,
  isVolume,
  keyOf,
  radiusOf,
  type SolidKind,
  type Thing,
  wholeOf,
} from "../../shell/editing/things.js";
import { SWITCH } from "../../shell/settings/controls.js";
import { minus, plus } from "../../stage/vectors.js";
import { Button } from "../../ui/Button.js";
import { choice, type Control } from "../../ui/control.js";
import { AuditRows } from "./AuditRows.js";
import { canPinNodes, pinNodes } from "./pinning.js";
import { PropRows, SwitchRows } from "./PropRows.js";
import { Coordinates, METRES, pointRow, row } from "./rows.js";

const UPHILL: Control = { kind: "choice", choices: ["+x", "-x", "+z", "-z"].map((way) => [way, `Toward ${way}`]) };
const LINK_KIND: Control = {
  kind: "choice",
  choices: ["jump", "drop", "teleport"].map((kind) => [kind, capitalised(kind)]),
};
const EFFECT = choice(["launch", "Launch"], ["teleport", "Teleport"], ["both", "Teleport and launch"]);
/** A first launch, to be aimed afterwards. */
const TOSS: Vector = [4, 8, 0];

const hasHook = (seen: Scenario): boolean => [seen, ...(seen.agents ?? [])].some(({ body }) => body?.hookRange);

/** It must do one thing or the other, so the two are one choice. */
function TriggerRows({ trigger }: { trigger: Solid }): JSX.Element {
  const { to, launch } = trigger;
  const fieldsFor = (effect: unknown): Solid => ({
    to: effect === "launch" ? undefined : (to ?? rounded(plus(pointOf(trigger, [1, -1, 0]), AHEAD))),
    launch: effect === "teleport" ? undefined : (launch ?? TOSS),
  });
  return (
    <>
      {row("Effect", fieldsFor, EFFECT, to ? (launch ? "both" : "teleport") : "launch")}
      {pointRow("To", trigger, "to")}
      {pointRow("Launch", trigger, "launch")}
    </>
  );
}

function SolidRows({ kind, solid }: { kind: SolidKind; solid: Solid }): JSX.Element {
  const { min, max } = boxOf(solid);
  return (
    <>
      {(isVolume(kind) || kind === "prop") &&
        row("Name", "name", { kind: "text", blank: "none" }, solid.name ?? undefined)}
      <Coordinates label="Corner" point={min} change={(to) => movedSolid(solid, minus(to, min))} />
      <Coordinates
        label="Size"
        point={minus(max, min).map(tidy) as Vector}
        change={(size) => reshaped(solid, min, shifted(min, size))}
      />
      {solid.points ? (
        <p class="note">The convex shape round {solid.points.length} points, which the JSON tab lists.</p>
      ) : (
        row("Yaw", (yaw) => ({ ...withYaw(solid, Number(yaw)), yaw }), { kind: "number", unit: "°" }, solid.yaw ?? 0)
      )}
      {(kind === "ramp" || kind === "stairs") && row("Rises", "rises", UPHILL, solid.rises ?? "+x")}
      {kind === "stairs" && row("Steps", "steps", { kind: "number", blank: "auto" }, solid.steps ?? undefined)}
      {kind === "area" && row("Cost", "cost", { kind: "number", unit: "× time" }, solid.cost)}
      {kind === "trigger" && <TriggerRows trigger={solid} />}
    </>
  );
}

function LinkRows({ link }: { link: PlacedLink }): JSX.Element {
  const isTeleport = link.kind === "teleport";
  return (
    <>
      {pointRow("From", link, "from")}
      {pointRow("To", link, "to")}
      {row("Kind", (kind) => ({ kind, [kind === "teleport" ? "width" : "launch"]: undefined }), LINK_KIND, link.kind)}
      {!isTeleport && row("Width", "width", METRES, link.width ?? 0)}
      {row("Both ways", "twoWay", SWITCH, link.twoWay)}
      {isTeleport && row("Throws out", (isOn) => ({ launch: isOn ? TOSS : undefined }), SWITCH, Boolean(link.launch))}
      {pointRow("Launch", link, "launch")}
    </>
  );
}

function Rows({ sheet, thing }: { sheet: Sheet; thing: Thing }): JSX.Element {
  if (isOfAudit(thing)) return <AuditRows sheet={sheet} thing={thing} />;
  if (thing.kind === "switch") return <SwitchRows sheet={sheet} thing={thing} />;
  if (thing.kind === "prop")
    return (
      <>
        <SolidRows kind={thing.kind} solid={thing.value} />
        <PropRows sheet={sheet} thing={thing} />
      </>
    );
  if (isSolid(thing)) return <SolidRows kind={thing.kind} solid={thing.value} />;
  if (thing.kind === "link") return <LinkRows link={thing.value} />;
  const { kind, value } = thing;
  if (Array.isArray(value)) return <Coordinates label="Position" point={value} change={(to) => to} />;
  return (
    <>
      {pointRow("Position", value, "at")}
      {kind === "pad" && pointRow("Launch", value, "launch")}
      {isBall(thing) && row(kind === "pad" ? "Pad radius" : "Sphere radius", "radius", METRES, radiusOf(thing))}
    </>
  );
}

export function Selection(): JSX.Element | null {
  const sheet = currentSheet();
  if (!sheet) return null;
  const [thing, panes] = [sheet.find(bench.value.selected), sheet.scenario.panes ?? []];
  return (
    <section class="selection">
      <select
        aria-label="Selection"
        value={keyOf(thing?.path) ?? ""}
        onChange={({ currentTarget }) =>
          update(bench, { selected: sheet.things[currentTarget.selectedIndex - 1]?.path, tool: undefined })
        }
      >
        <option value="">Nothing is selected</option>
        {sheet.things.map(({ path, name }) => (
          <option key={keyOf(path)} value={keyOf(path)}>
            {name}
          </option>
        ))}
      </select>
      {thing && <Rows key={keyOf(wholeOf(thing).path)} sheet={sheet} thing={wholeOf(thing)} />}
      {thing?.kind === "anchor" && !paneScenarios(sheet.scenario).some(hasHook) && (
        <p class="note">Nobody here has a hook yet. Give the body a Hook range, below.</p>
      )}
      {thing && panes.length > 1 && (
        <p class="note">
          {sheet.isOwn(thing.path)
            ? `Changes go to “${panes[sheet.pane]?.name}” alone.`
            : "Changes go to every pane that shares this."}
        </p>
      )}
      {thing && ownerOf(thing) && <Button label={`Remove the ${ownerOf(thing)}`} onClick={removeOwner} />}
      {canPinNodes(sheet) && <Button label="Make the patrol's nodes editable" onClick={() => pinNodes(sheet)} />}
    </section>
  );
}
