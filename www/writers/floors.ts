// A navmesh's polygons by their kind of floor, which engines call an area.
import type { NavMeshExport, Patch } from "../engine/types.js";

export interface Floor {
  /** Such as `walk`, `crouch` or `walk-cost-4`. */
  name: string;
  crouched: boolean;
  cost: number;
  polygons: number[][];
}

export function floorAt(mesh: NavMeshExport, polygon: number): Omit<Floor, "polygons"> {
  const [crouched, cost] = [mesh.crouched?.[polygon] ?? false, mesh.costs?.[polygon] ?? 1];
  return { name: `${crouched ? "crouch" : "walk"}${cost === 1 ? "" : `-cost-${cost}`}`, crouched, cost };
}

export function floorsOf(mesh: NavMeshExport): Floor[] {
  const floors = new Map<string, Floor>();
  mesh.polygons.forEach((polygon, index) => {
    const kind = floorAt(mesh, index);
    const floor = floors.get(kind.name) ?? { ...kind, polygons: [] };
    floor.polygons.push(polygon);
    floors.set(kind.name, floor);
  });
  return [...floors.values()];
}

/** The polygons that move with props, each under a name such as `patch-3-prop-2`. */
export const patchesOf = ({ patches = [] }: NavMeshExport): (Patch & { name: string })[] =>
  patches.map((patch, index) => ({ ...patch, name: `patch-${index}-prop-${patch.prop}` }));
