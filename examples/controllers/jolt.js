// Jolt's CharacterVirtual, for character.js.
import start from "jolt-physics";

const Jolt = await start();

/** The gap that the controller keeps, in radii. It is taken off the capsule, so that the outer sizes are the body's. */
const SKIN = 0.025;

/** With one layer, in which all collides. */
function newWorld() {
  const [settings, pairs] = [new Jolt.JoltSettings(), new Jolt.ObjectLayerPairFilterTable(1)];
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  pairs.EnableCollision(0, 0);
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
  return new Jolt.JoltInterface(settings);
}

function addMesh(system, triangles) {
  const list = new Jolt.TriangleList();
  list.resize(triangles.length / 9);
  for (let at = 0; at < triangles.length; at += 3) {
    const [x, y, z] = triangles.slice(at, at + 3);
    Object.assign(list.at(Math.floor(at / 9)).get_mV((at / 3) % 3), { x, y, z });
  }
  const mesh = new Jolt.MeshShapeSettings(list);
  const [place, turn] = [new Jolt.RVec3(0, 0, 0), Jolt.Quat.prototype.sIdentity()];
  const settings = new Jolt.BodyCreationSettings(mesh.Create().Get(), place, turn, Jolt.EMotionType_Static, 0);
  const body = system.GetBodyInterface().CreateBody(settings);
  system.GetBodyInterface().AddBody(body.GetID(), Jolt.EActivation_DontActivate);
  [list, mesh, place, settings].forEach((used) => Jolt.destroy(used));
  return body;
}

/** `triangles` has nine coordinates for each of the level's. */
export function controllerFor(triangles, { radius, height, stepHeight, maxSlope, gravity }) {
  const [world, skin] = [newWorld(), SKIN * radius];
  addMesh(world.GetPhysicsSystem(), triangles);
  const shapes = new Map();
  // Jolt raises the shape by the skin.
  function shapeOf(tall) {
    const capsule = () => new Jolt.CapsuleShapeSettings(Math.max(tall / 2 - radius, 1e-4), radius - skin);
    const raised = () =>
      new Jolt.RotatedTranslatedShapeSettings(
        new Jolt.Vec3(0, tall / 2 - skin, 0),
        Jolt.Quat.prototype.sIdentity(),
        capsule(),
      );
    if (!shapes.has(tall)) shapes.set(tall, raised().Create().Get());
    return shapes.get(tall);
  }
  const settings = Object.assign(new Jolt.CharacterVirtualSettings(), {
    mShape: shapeOf(height),
    mCharacterPadding: skin,
    mPredictiveContactDistance: radius / 4,
    mMaxSlopeAngle: ((maxSlope + 1) * Math.PI) / 180,
    mSupportingVolume: new Jolt.Plane(new Jolt.Vec3(0, 1, 0), -radius),
    mEnhancedInternalEdgeRemoval: true,
  });
  const [place, velocity, down] = [new Jolt.RVec3(0, 0, 0), new Jolt.Vec3(), new Jolt.Vec3(0, -gravity, 0)];
  const character = new Jolt.CharacterVirtual(
    settings,
    place,
    Jolt.Quat.prototype.sIdentity(),
    world.GetPhysicsSystem(),
  );
  const filters = [
    new Jolt.DefaultBroadPhaseLayerFilter(world.GetObjectVsBroadPhaseLayerFilter(), 0),
    new Jolt.DefaultObjectLayerFilter(world.GetObjectLayerPairFilter(), 0),
    new Jolt.BodyFilter(),
    new Jolt.ShapeFilter(),
    world.GetTempAllocator(),
  ];
  const stairs = Object.assign(new Jolt.ExtendedUpdateSettings(), {
    mStickToFloorStepDown: new Jolt.Vec3(0, -stepHeight - radius, 0),
    mWalkStairsStepUp: new Jolt.Vec3(0, stepHeight, 0),
    mWalkStairsMinStepForward: radius / 20,
    mWalkStairsStepForwardTest: radius / 2,
  });

  const numbers = (vector) => [vector.GetX(), vector.GetY(), vector.GetZ()];
  const isOnGround = () => character.GetGroundState() === Jolt.EGroundState_OnGround;
  function contacts() {
    const all = character.GetActiveContacts();
    return Array.from({ length: all.size() }, (_, at) => all.at(at)).filter((contact) => contact.mHadCollision);
  }
  function setVelocity(parts) {
    velocity.Set(...parts);
    character.SetLinearVelocity(velocity);
  }
  return {
    place(at) {
      place.Set(...at);
      character.SetPosition(place);
      character.RefreshContacts(...filters);
    },
    resize: (tall, isForced) => character.SetShape(shapeOf(tall), isForced ? 1e9 : skin, ...filters),
    walk(wanted, seconds) {
      setVelocity(wanted);
      character.ExtendedUpdate(seconds, down, stairs, ...filters);
      return { position: numbers(character.GetPosition()), grounded: character.IsSupported() };
    },
    glide(wanted, seconds) {
      setVelocity(wanted);
      character.Update(seconds, down, ...filters);
      const normals = contacts().map((contact) => numbers(contact.mContactNormal));
      const isLeaving =
        numbers(character.GetGroundNormal()).reduce((sum, part, axis) => sum + part * wanted[axis], 0) > 0;
      return { position: numbers(character.GetPosition()), normals, grounded: isOnGround() && !isLeaving };
    },
    /** A solid that the game moves. */
    addProp(triangles) {
      const [prop, turn] = [addMesh(world.GetPhysicsSystem(), triangles), new Jolt.Quat()];
      const bodies = world.GetPhysicsSystem().GetBodyInterface();
      return {
        pose(at, radians) {
          place.Set(...at);
          turn.Set(0, Math.sin(radians / 2), 0, Math.cos(radians / 2));
          bodies.SetPositionAndRotation(prop.GetID(), place, turn, Jolt.EActivation_DontActivate);
        },
        isUnderfoot: () =>
          contacts().some(
            ({ mBodyB, mContactNormal }) =>
              mBodyB.GetIndex() === prop.GetID().GetIndex() && mContactNormal.GetY() > 0.1,
          ),
      };
    },
    free: () => [character, world].forEach((used) => Jolt.destroy(used)),
  };
}
