// Moves the plane through the voxels or the 3D navmesh, and sets the octree against the dense grid.
import type { JSX } from "preact";
import type { VoxelsReport } from "../../engine/types.js";
import { memory } from "../../engine/units.js";
import { display } from "../../shell/display.js";
import { changeSlice, isSliceOn, showSlices, slicedOnShow, sliceOf, voxelDrawings } from "../../shell/voxels.js";
import { VOXELS } from "../../stage/air-style.js";
import { Button } from "../../ui/Button.js";
import { count, metres } from "../../ui/format.js";
import { Slider } from "../../ui/Slider.js";
import "./voxels.css";

const AXES = ["X", "Y", "Z"];

/** In metres, for a 3D navmesh. */
const STEP = 0.1;

/** `dense` is undefined while the slice is off. */
function Structures({ voxels, dense }: { voxels: VoxelsReport; dense?: boolean }): JSX.Element {
  const structures = [
    { name: "Octree", isDense: false, nodes: voxels.nodes, bytes: voxels.bytes },
    { name: "Dense grid", isDense: true, nodes: voxels.denseNodes, bytes: voxels.denseBytes },
  ];
  return (
    <div>
      {structures.map(({ name, isDense, nodes, bytes }) => (
        <button
          key={name}
          type="button"
          class="button structure"
          aria-pressed={dense === isDense}
          onClick={() => changeSlice({ dense: isDense })}
        >
          {name}
          <small>
            {count(nodes)} nodes, {memory(bytes)}
          </small>
        </button>
      ))}
    </div>
  );
}

export function VoxelTools(): JSX.Element | null {
  const [all, drawings] = [slicedOnShow(), voxelDrawings.value];
  const [shown] = all;
  if (!shown) return null;
  const [{ report, space }, isOn] = [shown, all.some(isSliceOn)];
  const [{ axis, at, dense }, { voxels, path }] = [sliceOf(shown), report];
  // From the middle of one layer of voxels to the middle of the next.
  const step = voxels?.cell ?? STEP;
  const [first, last] = [(space.min[axis] ?? 0) + step / 2, space.max[axis] ?? 0];
  const [label, what] = all.every(({ report }) => report.voxels) ? [VOXELS, "Voxel"] : ["Cells", "Cell"];
  return (
    <div class="group voxel-tools" role="group" aria-label={`${what} slice`}>
      <div>
        <Button label={label} pressed={isOn} onClick={() => showSlices(!isOn)} />
        {display.value.mode === "3d" &&
          AXES.map((name, index) => (
            <Button
              key={name}
              label={name}
              pressed={isOn && index === axis}
              onClick={() => changeSlice({ axis: index })}
            />
          ))}
        <Slider
          label={`Position of the ${what.toLowerCase()} slice`}
          range={[first, last, step]}
          value={at}
          spoken={metres(at)}
          onInput={(to) => changeSlice({ axis, at: to })}
        />
        <span class="reading">{metres(at)}</span>
      </div>
      {voxels && !path && <Structures voxels={voxels} dense={isOn ? Boolean(dense) : undefined} />}
      {all.some(({ pane }) => drawings.has(pane) && !drawings.get(pane)) && (
        <p class="note" role="status">
          The dense grid is too large to draw. Try a larger cell.
        </p>
      )}
    </div>
  );
}
