// How far an exported navmesh is from the level, by Rapier's queries.
import RAPIER from "@dimforge/rapier3d-compat";
import { Vector3 } from "three";
import { diceOf } from "../../scripts/dice.js";
import { trianglesOf } from "./floor.js";

await RAPIER.init();

/** Shares of its area that are over half a step from the ground: straight up or down, and in any direction. */
export function strays({ mesh, solids, body }) {
  const [world, half] = [new RAPIER.World({ x: 0, y: 0, z: 0 }), body.stepHeight / 2];
  const indices = Uint32Array.from({ length: solids.length / 3 }, (_, index) => index);
  const level = world.createCollider(RAPIER.ColliderDesc.trimesh(Float32Array.from(solids), indices));
  let [whole, upright, anyWay] = [0, 0, 0];
  const unit = diceOf();
  for (const face of [...mesh.polygons.keys()].flatMap((polygon) => trianglesOf(mesh, polygon))) {
    const count = Math.min(Math.ceil(face.getArea() / body.radius ** 2), 8);
    for (let sample = 0; sample < count; sample++) {
      const [at, area] = [
        face.a.clone().lerp(face.b.clone().lerp(face.c, unit()), Math.sqrt(unit())),
        face.getArea() / count,
      ];
      whole += area;
      if (level.intersectsRay(new RAPIER.Ray({ ...at, y: at.y + half }, { x: 0, y: -1, z: 0 }), 2 * half)) continue;
      upright += area;
      if (new Vector3().copy(level.projectPoint(at, true).point).distanceTo(at) > half) anyWay += area;
    }
  }
  world.free();
  return { upright: upright / whole, anyWay: anyWay / whole };
}
