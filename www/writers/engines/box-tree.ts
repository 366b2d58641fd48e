// Detour's bounding volume tree: boxes in whole cells, each node before its children.
import type { Vector } from "../../engine/types.js";
import { byAxis } from "../../stage/vectors.js";
import { boxRound, cornersOf, type Box } from "../polygons.js";
import type { Tile } from "./tile.js";

export interface TreeNode {
  box: Box;
  /** A leaf's polygon. Otherwise it is negative, and counts the nodes to pass over, with this one. */
  index: number;
}

function addNodes(leaves: TreeNode[], nodes: TreeNode[]): void {
  if (leaves.length <= 1) return void nodes.push(...leaves);
  const [min, max] = boxRound(leaves.flatMap(({ box }) => box));
  const sizes = byAxis((axis) => max[axis] - min[axis]);
  const axis = sizes.indexOf(Math.max(...sizes)) as 0 | 1 | 2;
  const middleOf = ({ box }: TreeNode): number => box[0][axis] + box[1][axis];
  const node: TreeNode = { box: [min, max], index: 0 };
  const [first, half] = [nodes.length, leaves.length >> 1];
  nodes.push(node);
  leaves.sort((a, b) => middleOf(a) - middleOf(b));
  addNodes(leaves.slice(0, half), nodes);
  addNodes(leaves.slice(half), nodes);
  node.index = first - nodes.length;
}

export function boxTreeOf({ polygons, bounds: [origin], cell }: Tile, vertices: Vector[]): TreeNode[] {
  const inCells = (point: Vector, round: (cells: number) => number): Vector =>
    byAxis((axis) => round((point[axis] - origin[axis]) / cell));
  const leaves = polygons.map(({ corners }, index): TreeNode => {
    const [min, max] = boxRound(cornersOf(corners, vertices));
    return { box: [inCells(min, Math.floor), inCells(max, Math.ceil)], index };
  });
  const nodes: TreeNode[] = [];
  addNodes(leaves, nodes);
  return nodes;
}
