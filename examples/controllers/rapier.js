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
  const [world, skin, slope] = [
    new RAPIER.World({ x: 0, y: 0, z: 0 }),
    SKIN * radius,
    ((maxSlope + 1) * Math.PI) / 180,
  ];
  world.createCollider(meshOf(triangles));
  const shapeOf = (tall) => new RAPIER.Capsule(tall / 2 - radius, radius - skin);
  const capsule = world.createCollider(new RAPIER.ColliderDesc(shapeOf(height)).setSensor(true));
  const controller = world.createCharacterController(skin);
  controller.setMaxSlopeClimbAngle(slope);
  controller.setMinSlopeSlideAngle(slope);
  controller.setNormalNudgeFactor(skin / 10);
  controller.disableSnapToGround();
  world.step();

  // On an edge, the round foot hangs below what it rests on.
  const step = stepHeight + radius / 2;
  let [feet, tall] = [[0, 0, 0], height];
  const middle = (own = tall) => ({ x: feet[0], y: feet[1] + own / 2, z: feet[2] });
  function move([x, y, z]) {
    capsule.setTranslation(middle());
    controller.computeColliderMovement(capsule, { x, y, z });
    const made = controller.computedMovement();
    feet = [feet[0] + made.x, feet[1] + made.y, feet[2] + made.z];
    const hits = Array.from({ length: controller.numComputedCollisions() }, (_, at) =>
      controller.computedCollision(at),
    );
    return hits.map(({ normal1 }) => [normal1.x, normal1.y, normal1.z]);
  }
  /** Sets the capsule down by so much at most, and gives the point that it then rests on, if any. */
  function setDown(most) {
    const hit = world.castShape(
      middle(),
      STILL,
      DOWN,
      capsule.shape,
      0,
      most + 4 * skin,
      false,
      undefined,
      undefined,
      capsule,
    );
    if (!hit) return undefined;
    feet = feet.with(
      1,
      feet[1] - hit.time_of_impact + Math.min(skin / Math.max(hit.normal1.y, 0.25), hit.time_of_impact),
    );
    return { ...hit.witness1, isGentle: hit.normal1.y >= Math.cos(slope) };
  }
  /** Within so far above or below a point. */
  function hasFloor(at, reach) {
    const ray = new RAPIER.Ray({ ...at, y: at.y + reach }, DOWN);
    const hit = world.castRayAndGetNormal(ray, 2 * reach, true, undefined, undefined, capsule);
    return hit !== null && Math.abs(hit.normal.y) >= Math.cos(slope);
  }
  /** Whether there is floor just beyond a point. */
  function isTread({ x, y, z }, [ahead, , aside]) {
    const shares = [skin, radius / 2, radius].map((distance) => distance / Math.hypot(ahead, aside));
    return shares.some((share) => hasFloor({ x: x + ahead * share, y, z: z + aside * share }, stepHeight));
  }
  /** Up, on and down. Rapier's own autostep takes the round foot of a capsule on an edge for a steep slope, and stops. */
  function stepUp(from, stride, rise) {
    feet = from;
    move([0, rise, 0]);
    move(stride);
    const rest = setDown(feet[1] - from[1]);
    return rest !== undefined && rest.y - from[1] <= step && isTread(rest, stride);
  }
  return {
    place: (at) => (feet = [...at]),
    resize(wanted, isForced) {
      const isBlocked = () =>
        world.intersectionWithShape(middle(wanted), STILL, shapeOf(wanted), undefined, undefined, capsule);
      if (!isForced && wanted > tall && isBlocked()) return false;
      capsule.setShape(shapeOf((tall = wanted)));
      return true;
    },
    walk([x, , z], seconds) {
      const [from, stride] = [feet, [x * seconds, 0, z * seconds]];
      const gain = () => ((feet[0] - from[0]) * x + (feet[2] - from[2]) * z) / ((x * x + z * z) * seconds);
      move(stride);
      // Rapier's own snap and ground test take a wall that it slides along for ground.
      const [level, rest] = [feet, setDown(step + Math.hypot(...stride))];
      // It rolls over an edge only if that is a step's.
      const grounded = rest !== undefined && (rest.isGentle || hasFloor(middle(0), step));
      const [slid, gained] = [{ position: grounded ? feet : level, grounded }, gain()];
      // Under a low ceiling, a lesser rise may do.
      const isBetter = (rise) => stepUp(from, stride, rise) && gain() > gained + 0.05;
      if (gained < 0.9 && [step, step / 2].some(isBetter)) return { position: feet, grounded: true };
      feet = slid.position;
      return slid;
    },
    glide(velocity, seconds) {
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
