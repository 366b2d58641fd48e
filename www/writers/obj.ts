import type { LinkExport, NavMeshExport, VolumeCell } from "../engine/types.js";
import { arcName } from "./arcs.js";
import { floorsOf, patchesOf } from "./floors.js";

/** One face for each convex polygon, and a material for each kind of floor unless all is plain. Patches follow. */
export function navMeshObj(mesh: NavMeshExport): string {
  return [
    "# A navmesh from Wayleap. Metres, Y up, faces counter-clockwise from above.",
    "o navmesh",
    ...mesh.vertices.map((vertex) => `v ${vertex.join(" ")}`),
    ...floorsOf(mesh).flatMap(({ name, polygons }) => [
      ...(mesh.costs?.length ? [`usemtl ${name}`] : []),
      ...polygons.map((corners) => `f ${corners.map((corner) => corner + 1).join(" ")}`),
    ]),
    ...patchesOf(mesh).flatMap(({ name, corners }) => [
      `o ${name}`,
      ...(mesh.costs?.length ? ["usemtl walk"] : []),
      ...corners.map((corner) => `v ${corner.join(" ")}`),
      `f ${corners.map((_, index) => index - corners.length).join(" ")}`,
    ]),
    "",
  ].join("\n");
}

/** An object of one polyline for each. Negative indices count back from its last vertex. */
export function arcsObj(links: LinkExport[]): string {
  const lines = links.flatMap((link) => [
    `o ${arcName(link)}`,
    ...link.path.map((point) => `v ${point.join(" ")}`),
    `l ${link.path.map((_, index) => index - link.path.length).join(" ")}`,
  ]);
  return ["# Links from Wayleap, as the paths of the feet. Metres, Y up.", ...lines, ""].join("\n");
}

/** A closed, convex object for each. */
export function cellsObj(cells: VolumeCell[]): string {
  const lines = cells.flatMap(({ vertices, faces }, index) => [
    `o cell-${index}`,
    ...vertices.map((vertex) => `v ${vertex.join(" ")}`),
    ...faces.map((corners) => `f ${corners.map((corner) => corner - vertices.length).join(" ")}`),
  ]);
  return ["# A 3D navmesh from Wayleap: where the body's middle may be. Metres, Y up.", ...lines, ""].join("\n");
}
