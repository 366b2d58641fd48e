// The files under review, and the unit and axes in which they are read.
import type { JSX } from "preact";
import { UNITS } from "../../../build/types/formats.js";
import { capitalised } from "../../engine/units.js";
import { pickerFor } from "../../shell/files/picker.js";
import { Button } from "../../ui/Button.js";
import { Select } from "../../ui/Select.js";
import { ask, asked, take } from "./state.js";

const SCALES = UNITS.map(({ metres, name }): [number, string] => [metres, capitalised(name)]);
const AXES: [string, string][] = [
  ["x,y,z", "Y up (Recast, Godot)"],
  ["-x,y,z", "Y up, X mirrored (Unity)"],
  ["x,y,-z", "Y up, Z mirrored"],
  ["x,z,-y", "Z up (Blender, Quake)"],
  ["x,z,y", "Z up, left-handed (Unreal)"],
];

/** It has no filter, since Detour's files go by any name. */
const pick = pickerFor((files) => {
  const isJson = ({ name }: File): boolean => /\.json$/i.test(name);
  take({ navmesh: files.find((file) => !isJson(file)), links: files.find(isJson) });
});

export const PickFiles = ({ primary }: { primary?: boolean }): JSX.Element => (
  <Button label="Choose files" primary={primary} onClick={pick} />
);

/** One that the review has suggested may be in no list. */
const withOwn = <Value extends string | number>(choices: [Value, string][], own: Value): [Value, string][] =>
  choices.some(([value]) => value === own) ? choices : [...choices, [own, String(own)]];

export function Files({ isOpen }: { isOpen: boolean }): JSX.Element {
  const { navmesh, links, scale = 1, axes = "x,y,z" } = asked.value;
  return (
    <details class="files" open={isOpen}>
      <summary>{[navmesh?.name, links?.name].filter(Boolean).join(" and ")}</summary>
      <label>
        Unit <Select choices={withOwn(SCALES, scale)} value={scale} onChange={(scale) => ask({ scale })} />
      </label>
      <label>
        Axes <Select choices={withOwn(AXES, axes)} value={axes} onChange={(axes) => ask({ axes })} />
      </label>
      <div class="choices">
        <PickFiles />
        {links && <Button label="Leave out the links" onClick={() => ask({ links: undefined })} />}
      </div>
    </details>
  );
}
