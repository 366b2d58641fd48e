// Rapier's KinematicCharacterController, for character.js.
import RAPIER from "@dimforge/rapier3d-compat";

await RAPIER.init();

/** The gap that the controller keeps, in radii. It is taken off the capsule, so that the outer sizes are the body's. */
const SKIN = 0.025;
const DOWN = { x: 0, y: -1, z: 0 };
const STILL = { x: 0, y: 0, z: 0, w: 1 };

function meshOf(triangles) {
  const indices = Uint32Array.from({ length: triangles.length / 3 }, (_, index) => index);
  return RAPIER.ColliderDesc.trimesh(Float32Array.from(triangles), indices);
}

/** `triangles` has nine coordinates for each of the level's. */
export function controllerFor(triangles, { radius, height, stepHeight, maxSlope }) {
  const [world, skin, slope] = [new RAPIER.World({ x: 0, y: 0, z: 0 }), SKIN * radius, ((maxSlope + 1) * Math.PI) / 180];
  world.createCollider(meshOf(triangles));
  const shapeOf = (tall) => new RAPIER.Capsule(tall / 2 - radius, radius - skin);
  const capsule = world.createCollider(new RAPIER.ColliderDesc(shapeOf(height)).setSensor(true));
  const controller = world.createCharacterController(skin);
  controller.setMaxSlopeClimbAngle(slope);
  controller.setMinSlopeSlideAngle(slope);
  world.step();

  let [feet, tall] = [[0, 0, 0], height];
  const middle = (own = tall) => ({ x: feet[0], y: feet[1] + own / 2, z: feet[2] });
  function move([x, y, z]) {
    capsule.setTranslation(middle());
    controller.computeColliderMovement(capsule, { x, y, z });
    const made = controller.computedMovement();
    feet = [feet[0] + made.x, feet[1] + made.y, feet[2] + made.z];
    const hits = Array.from({ length: controller.numComputedCollisions() }, (_, at) => controller.computedCollision(at));
    return hits.map(({ normal1 }) => [normal1.x, normal1.y, normal1.z]);
  }
  /** Whether there is floor just beyond what it has come down on, no more than a step above some height. */
  function isOnTread(way, height) {
    const { x, y, z } = controller.computedCollision(0).witness1;
    const origin = { x: x + way[0] * skin, y: y + radius / 4, z: z + way[2] * skin };
    const hit = world.castRayAndGetNormal(new RAPIER.Ray(origin, DOWN), radius / 2, true, undefined, undefined, capsule);
    return y - height <= stepHeight + 2 * skin && hit !== null && Math.abs(hit.normal.y) >= Math.cos(slope);
  }
  /** Up, on and down. Rapier's own autostep takes the round foot of a capsule on an edge for a steep slope, and stops. */
  function stepUp(from, stride) {
    const length = Math.hypot(...stride);
    feet = from;
    controller.disableSnapToGround();
    move([0, stepHeight, 0]);
    move(stride);
    controller.setSlideEnabled(false);
    const hasLanded = move([0, from[1] - feet[1] - skin, 0]).length > 0;
    controller.setSlideEnabled(true);
    return hasLanded && isOnTread(stride.map((part) => part / length), from[1]);
  }
  return {
    place: (at) => (feet = [...at]),
    resize(wanted, isForced) {
      const isBlocked = () => world.intersectionWithShape(middle(wanted), STILL, shapeOf(wanted), undefined, undefined, capsule);
      if (!isForced && wanted > tall && isBlocked()) return false;
      capsule.setShape(shapeOf((tall = wanted)));
      return true;
    },
    walk([x, , z], seconds) {
      const [from, stride] = [feet, [x * seconds, 0, z * seconds]];
      const gain = () => ((feet[0] - from[0]) * x + (feet[2] - from[2]) * z) / ((x * x + z * z) * seconds);
      controller.enableSnapToGround(stepHeight);
      // It snaps to the ground only when it is asked to go down.
      move([stride[0], -skin / 10, stride[2]]);
      const [slid, gained] = [{ position: feet, grounded: controller.computedGrounded() }, gain()];
      if (gained < 0.9 && stepUp(from, stride) && gain() > gained + 0.05) return { position: feet, grounded: true };
      feet = slid.position;
      return slid;
    },
    glide(velocity, seconds) {
      controller.disableSnapToGround();
      const normals = move(velocity.map((part) => part * seconds));
      const isFloor = (normal) => normal[1] >= Math.cos(slope);
      return { position: feet, normals, grounded: normals.some(isFloor) };
    },
    /** A solid that the game moves. */
    addProp(triangles) {
      const prop = world.createCollider(meshOf(triangles));
      const contact = (reach) => prop.contactShape(capsule.shape, middle(), STILL, reach);
      return {
        pose([x, y, z], radians) {
          prop.setTranslation({ x, y, z });
          prop.setRotation({ x: 0, y: Math.sin(radians / 2), z: 0, w: Math.cos(radians / 2) });
          world.step();
          // The controller does not give way to what runs into it.
          const { distance, normal1: away } = contact(0) ?? {};
          if (away) feet = [away.x, away.y, away.z].map((part, axis) => feet[axis] + part * (skin - distance));
        },
        isUnderfoot: () => contact(4 * skin)?.normal1.y > 0.1,
      };
    },
    free: () => world.free(),
  };
}
