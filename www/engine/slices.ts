// The plane through the voxels or the 3D navmesh of a pane.
import type { PaneReport, VolumeReport, VoxelSlice, VoxelsReport } from "./types.js";

/** An audit's player has a 3D navmesh too, but is shown by the floors that he gets to. */
export const slicedIn = ({ voxels, volume, reach }: PaneReport): VoxelsReport | VolumeReport | undefined =>
  voxels ?? (reach ? undefined : (volume ?? undefined));

export const middleSlice = ({ min, max }: VoxelsReport | VolumeReport, axis: number): number =>
  ((min[axis] ?? 0) + (max[axis] ?? 0)) / 2;

/** The simulation's method that draws it, and what that is given. A path's voxels are those that it searches. */
export function sliceDrawnBy(
  { voxels, path }: PaneReport,
  slice: VoxelSlice,
): ["drawVoxels" | "drawCells", VoxelSlice] {
  return [voxels ? "drawVoxels" : "drawCells", path ? { ...slice, dense: path.map === "dense" } : slice];
}
