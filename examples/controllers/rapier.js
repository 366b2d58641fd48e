// Rapier's KinematicCharacterController, for character.js.
import RAPIER from "@dimforge/rapier3d-compat";

await RAPIER.init();

/** The gap that the controller keeps, in radii. It is taken off the capsule, so that the outer sizes are the body's. */
const SKIN = 0.025;
const STILL = { x: 0, y: 0, z: 0, w: 1 };

/** `triangles` has nine coordinates for each of the level's. */
export function controllerFor(triangles, { radius, height, stepHeight, maxSlope }) {
  const [world, skin, slope] = [new RAPIER.World({ x: 0, y: 0, z: 0 }), SKIN * radius, ((maxSlope + 1) * Math.PI) / 180];
  const indices = Uint32Array.from({ length: triangles.length / 3 }, (_, index) => index);
  world.createCollider(RAPIER.ColliderDesc.trimesh(Float32Array.from(triangles), indices));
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
  return {
    place: (at) => (feet = [...at]),
    resize(wanted, isForced) {
      const isBlocked = () => world.intersectionWithShape(middle(wanted), STILL, shapeOf(wanted), undefined, undefined, capsule);
      if (!isForced && wanted > tall && isBlocked()) return false;
      capsule.setShape(shapeOf((tall = wanted)));
      return true;
    },
    walk([x, , z], seconds) {
      controller.enableAutostep(stepHeight, radius / 10, false);
      controller.enableSnapToGround(stepHeight);
      // It snaps to the ground only when it is asked to go down.
      move([x * seconds, -skin / 10, z * seconds]);
      return { position: feet, grounded: controller.computedGrounded() };
    },
    glide(velocity, seconds) {
      controller.disableAutostep();
      controller.disableSnapToGround();
      const normals = move(velocity.map((part) => part * seconds));
      const isFloor = (normal) => normal[1] >= Math.cos(slope);
      return { position: feet, normals, grounded: normals.some(isFloor) };
    },
    free: () => world.free(),
  };
}
