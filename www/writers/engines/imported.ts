// The file that the scripts in engines/ read: the links, the navmesh and what joins them, in the engine's own space.
import { jsonLines } from "../json.js";
import { linksDocument } from "../links.js";
import type { Subject } from "../subject.js";
import { costOf, isOnNavMesh, marked } from "./areas.js";
import { converted } from "./converted.js";
import type { Space } from "./spaces.js";

export function importedFile(ours: Subject, space: Space): string {
  const subject = converted(ours, space);
  const navmesh = {
    vertices: subject.mesh.vertices,
    polygons: marked(ours).polygons.map(({ area }, index) => ({ area, corners: subject.mesh.polygons[index] })),
    connections: ours.links.filter(isOnNavMesh).map((link) => ({ link: link.index, cost: costOf([link], ours.body) })),
  };
  return jsonLines({ ...linksDocument(subject, space), navmesh });
}
