// How long each target takes and how hard it is, for one body or for several side by side.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PaneAudit, TargetReport } from "../../engine/types.js";
import { chosen, isChosen, toggle } from "../../shell/audit/choice.js";
import { isFinding, movesOf, wayOf } from "../../shell/audit/items.js";
import { isOpen, open } from "../../shell/registry.js";
import { Button } from "../../ui/Button.js";
import { count, seconds } from "../../ui/format.js";
import { Select } from "../../ui/Select.js";
import { Table, type Cell, type Row } from "../../ui/Table.js";

/** A jump that takes this share of the body's range or height stands out. */
const HARD = 0.9;

/** Above any effort comes a way with no margin, then one that kills, and then none at all. */
function difficulty({ status, fatal, tolerance, hardest }: TargetReport): number {
  if (status === "unreachable") return 5;
  if (fatal) return 4;
  return tolerance == null ? (hardest?.effort ?? 0) : 2 + 1 / (1 + tolerance);
}

const ORDERS = {
  "Hardest first": (a, b) => difficulty(b) - difficulty(a),
  "Slowest first": (a, b) => (b.time ?? Number.MAX_VALUE) - (a.time ?? Number.MAX_VALUE),
  "By name": (a, b) => a.name.localeCompare(b.name, "en", { numeric: true }),
} satisfies Record<string, (a: TargetReport, b: TargetReport) => number>;

type Order = keyof typeof ORDERS;

function hardnessOf({ status, undecided, fatal, tolerance, hardest }: TargetReport): string {
  if (undecided) return "Undecided";
  if (status !== "reachable") return status === "pending" ? "…" : "No way";
  if (fatal) return "Fatal";
  if (tolerance != null) return `Tight, ${Math.round(100 * tolerance)} cm`;
  return hardest ? `${Math.round(100 * hardest.effort)}%` : "None";
}

const marked = (target: TargetReport, text: string): JSX.Element => (
  <span class={difficulty(target) >= HARD ? "hard" : undefined}>{text}</span>
);

function Chooser(props: { target: TargetReport; pane: number; label?: string; children: Cell["figure"] }): JSX.Element {
  const { target, pane, label, children } = props;
  return (
    <button
      type="button"
      title={target.name}
      aria-label={label}
      aria-pressed={isChosen(target, pane)}
      onClick={() => toggle(target, pane)}
    >
      {children}
    </button>
  );
}

function rowAlone(target: TargetReport, pane: number): Row {
  const { name, time, hardest } = target;
  return {
    name: (
      <Chooser target={target} pane={pane}>
        {name} {time != null && <small>{movesOf(target)}</small>}
      </Chooser>
    ),
    cells: [time == null ? "" : seconds(time), { figure: marked(target, hardnessOf(target)), share: hardest?.effort }],
  };
}

function rowAcross({ id, name }: TargetReport, panes: PaneAudit[]): Row {
  const cells = panes.map(({ targets, pane, name: body }): Cell | string => {
    // A pane may have targets of its own, and names need not differ.
    const alike = targets.filter((other) => other.name === name);
    const target = alike.find((other) => other.id === id) ?? alike[0];
    if (!target) return "";
    const [time, hardness] = [target.time == null ? undefined : seconds(target.time), hardnessOf(target)];
    const figure = (
      <Chooser target={target} pane={pane} label={[name, body, time, hardness].filter(Boolean).join(", ")}>
        {time ?? marked(target, hardness)}{" "}
        {time && <small>{marked(target, target.hardest || difficulty(target) ? hardness : "no jump")}</small>}
      </Chooser>
    );
    return { figure };
  });
  return { name, cells };
}

function NoTargets(): JSX.Element {
  return (
    <p class="no-targets note">
      Place targets and bounds to check pickups, skips and escapes too.
      {!isOpen("Edit") && <Button label="Place them" onClick={() => open("Edit")} />}
    </p>
  );
}

export function Targets({ panes, focus }: { panes: PaneAudit[]; focus: PaneAudit }): JSX.Element {
  const [order, setOrder] = useState<Order>("Hardest first");
  const { targets, pane } = focus;
  if (targets.length === 0) return <NoTargets />;
  const item = chosen.value;
  const isAlone = panes.length === 1;
  // By the first body, so that the rows hold still when a cell of another is chosen.
  const listed = panes[0]?.targets.length === targets.length ? panes[0].targets : targets;
  const reached = targets.filter(({ status }) => status === "reachable").length;
  return (
    <details class="targets" open>
      <summary>
        Targets: {count(reached)} of {count(targets.length)} in reach
      </summary>
      <Table
        label="Targets"
        corner={
          <Select
            label="Order of the targets"
            choices={(Object.keys(ORDERS) as Order[]).map((name) => [name, name])}
            value={order}
            onChange={setOrder}
          />
        }
        headings={isAlone ? ["Time", "Hardest jump"] : panes.map(({ name }) => name)}
        rows={listed.toSorted(ORDERS[order]).map((own) => (isAlone ? rowAlone(own, pane) : rowAcross(own, panes)))}
      />
      {item && !isFinding(item) && (
        <p class="way" role="status">
          <b>{item.name}.</b> {wayOf(item)}
        </p>
      )}
    </details>
  );
}
