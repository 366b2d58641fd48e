// The file's nodes, grouped by name, each group with its role.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { MeshPreview, NodeGroup, Role } from "../../engine/types.js";
import { Button } from "../../ui/Button.js";
import { count } from "../../ui/format.js";
import { Select } from "../../ui/Select.js";
import { freshMarking, labelOf, markingOf, ROLES, typedValue, unmatched, withMarking, withProposals } from "./roles.js";
import type { Marking, Roles } from "./roles.js";
import { row } from "./Settings.js";
import { Unmatched } from "./Unmatched.js";

/** Rows of the other groups that are drawn at once. The filter finds the rest. */
const MOST_ROWS = 60;
/** So few need no filter. */
const FEW = 8;

interface ListProps {
  roles: Roles;
  onChange: (roles: Roles) => void;
}

/** A pattern that somebody wrote is no group, and has no count. */
type Listed = Pick<NodeGroup, "pattern"> & Partial<NodeGroup>;

function Fields({ marking, onChange }: { marking: Marking; onChange: (marking: Marking) => void }): JSX.Element {
  const rows = ROLES[marking.role].fields?.map(({ key, label, unit, blank, read = (typed) => typed }) =>
    row(unit ? `${label}, ${unit}` : label, { kind: "text", blank }, marking[key], (text) =>
      onChange({ ...marking, [key]: typeof text === "string" ? read(typedValue(text)) : undefined }),
    ),
  );
  return <>{rows}</>;
}

function GroupRow({ group, roles, onChange }: ListProps & { group: Listed }): JSX.Element {
  const { pattern, count: size, role, proposed, hasFaces = true } = group;
  const [marking, label] = [markingOf(roles, pattern), labelOf(pattern)];
  const mark = (next?: Marking): void => onChange(withMarking(roles, pattern, next));
  const offered = (Object.keys(ROLES) as Role[]).filter(
    (one) => hasFaces || !ROLES[one].needsFaces || one === marking?.role,
  );
  const unmarked = marking ? "As in the file" : role ? `(${ROLES[role].name})` : "No role";
  const asked = proposed && !marking && ROLES[proposed].asked[size === 1 ? 0 : 1];
  return (
    <li class={(marking ?? role) ? "marked" : undefined}>
      <div class="group">
        <span>
          {label} <small>{size && count(size)}</small>
        </span>
        <Select<Role | "">
          label={`Role of ${label}`}
          choices={[["", unmarked], ...offered.map((one): [Role, string] => [one, ROLES[one].name])]}
          value={marking?.role ?? ""}
          onChange={(chosen) => mark(chosen ? freshMarking(chosen) : undefined)}
        />
      </div>
      {asked && (
        <Button label={`${count(size ?? 0)} named ${label}: ${asked}?`} onClick={() => mark(freshMarking(proposed))} />
      )}
      {marking && <Fields marking={marking} onChange={mark} />}
    </li>
  );
}

function Rows({ label, groups, ...list }: ListProps & { label: string; groups: Listed[] }): JSX.Element {
  return (
    <ul aria-label={label}>
      {groups.map((group) => (
        <GroupRow key={group.pattern} group={group} {...list} />
      ))}
    </ul>
  );
}

function Others({ groups, isAlone, ...list }: ListProps & { groups: NodeGroup[]; isAlone: boolean }): JSX.Element {
  const [filter, setFilter] = useState("");
  const found = groups.filter(({ pattern }) => pattern.toLowerCase().includes(filter.trim().toLowerCase()));
  return (
    <details open={isAlone && groups.length <= FEW}>
      <summary>
        {isAlone ? "Names" : "Other names"} ({count(groups.length)})
      </summary>
      {groups.length > FEW && (
        <input
          type="text"
          aria-label="Filter the names"
          placeholder="Filter"
          value={filter}
          onInput={({ currentTarget }) => setFilter(currentTarget.value)}
        />
      )}
      <Rows label="Other names" groups={found.slice(0, MOST_ROWS)} {...list} />
      {found.length > MOST_ROWS && <p class="note">Filter to find the other {count(found.length - MOST_ROWS)}.</p>}
      {found.length === 0 && <p class="note">No name has that in it.</p>}
    </details>
  );
}

export function RoleList({ preview, ...list }: ListProps & { preview: MeshPreview }): JSX.Element | null {
  const [{ groups, problems }, { roles, onChange }] = [preview, list];
  // Decided when a group is first seen, so that a row does not move away as it is changed.
  const [leading] = useState(new Map<string, boolean>());
  for (const { pattern, role, proposed } of groups)
    if (!leading.has(pattern)) leading.set(pattern, Boolean(role ?? proposed));
  const lost = unmatched(roles, problems);
  const known = new Set([...groups.map(({ pattern }) => pattern), ...lost].map((pattern) => pattern.toLowerCase()));
  const written = Object.keys(roles).flatMap((pattern) => (known.has(pattern.toLowerCase()) ? [] : { pattern }));
  const first = [...written, ...groups.filter(({ pattern }) => leading.get(pattern))];
  const others = groups.filter(({ pattern }) => !leading.get(pattern));
  const proposed = withProposals(roles, groups);
  const proposals = Object.keys(proposed).length - Object.keys(roles).length;
  if (groups.length + lost.length === 0) return null;
  return (
    <section class="roles">
      <header>
        <h3>Roles</h3>
        {proposals > 1 && <Button label={`Take ${count(proposals)} proposals`} onClick={() => onChange(proposed)} />}
      </header>
      <Unmatched patterns={lost} onRemove={(pattern) => onChange(withMarking(roles, pattern))} />
      <Rows label="Names with a role" groups={first} {...list} />
      {groups.some(({ pattern, role }) => role && !markingOf(roles, pattern)) && (
        <p class="note">A role in brackets comes from the file, a parent or a wider pattern.</p>
      )}
      {others.length > 0 && <Others groups={others} isAlone={first.length === 0} {...list} />}
    </section>
  );
}
