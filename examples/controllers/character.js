// A game's character: the rules of running, jumping, crouching, swimming and pads, over any engine's controller.
import { Vector3 } from "three";
import { volume } from "./volumes.js";

const UP = new Vector3(0, 1, 0);

export class Character {
  position = [0, 0, 0];
  velocity = [0, 0, 0];
  grounded = true;

  /** `controller` is from rapier.js or jolt.js. The rest is an export's JSON. */
  constructor(controller, { body, links, volumes: { pads = [], triggers = [], water = [] } }) {
    const placed = links.filter(({ kind, placed }) => kind === "teleport" && placed !== undefined);
    this.teleporters = placed.map(({ path, launch }) => ({ from: path[0], to: path[1], launch }));
    Object.assign(this, { controller, body, pads, triggers: triggers.map(volume), water: water.map(volume) });
    this.height = body.height;
  }

  /** At rest, as for a spawn. */
  place(feet) {
    Object.assign(this, { position: [...feet], velocity: [0, 0, 0], grounded: true });
    this.#resize(this.body.crouchHeight || this.body.height, true);
    this.controller.place(feet);
    this.#resize(this.body.height);
  }

  /** `carried` is the velocity of the prop that it stands on, which has already moved. */
  step(input, seconds, carried) {
    const along = (vector, share) => vector.map((part, axis) => part + carried[axis] * share);
    if (carried) this.controller.place((this.position = along(this.position, seconds)));
    // A fast flight goes a radius at a time, or it could pass right through a trigger.
    const parts = this.grounded ? 1 : Math.ceil((Math.hypot(...this.velocity) * seconds) / this.body.radius) || 1;
    this.#act(input, seconds / parts);
    for (let part = 1; part < parts && !this.grounded; part++) this.#act(input, seconds / parts);
    if (carried && !this.grounded) this.velocity = along(this.velocity, 1);
  }

  #act(input, seconds) {
    const { body } = this;
    const steer = new Vector3(input.steer[0], 0, input.steer[1]).clampLength(0, 1);
    const [before, wantsJump] = [new Vector3(...this.velocity), input.buttons.includes("jump")];
    this.#resize(input.buttons.includes("crouch") && body.crouchHeight ? body.crouchHeight : body.height);
    const launcher = input.buttons.includes("teleport") ? this.#teleporter() : this.#launcher();
    if (launcher?.to) {
      this.place(launcher.to);
      return Object.assign(this, { velocity: launcher.launch ?? [0, 0, 0], grounded: false });
    }
    const isLeaping = this.#isWet(0) && !this.#isWet(body.radius) && (wantsJump || (this.isLeaping && before.y > 0));
    const isSwimming = this.#isWet(0) && !isLeaping;
    this.isLeaping = isLeaping || (!this.#isWet(0) && this.isLeaping && before.y > 0);
    if (launcher) this.#fly(new Vector3(...launcher.launch), new Vector3(), seconds);
    else if (isSwimming) this.#swim(steer.setY(input.climb ?? 0), input.climb !== undefined, seconds);
    else if (wantsJump && (this.grounded || isLeaping))
      this.#fly(this.#run(before, steer, seconds).setY(body.jumpSpeed), new Vector3(), seconds);
    else if (this.grounded && input.aloft) this.#fly(this.#run(before, steer, seconds), new Vector3(), seconds);
    else if (this.grounded) this.#walk(this.#run(before, steer, seconds), seconds);
    else this.#fly(before, steer, seconds);
  }

  /** Of those that it must choose to take. */
  #teleporter() {
    return this.teleporters.find(({ from }) => new Vector3(...from).distanceTo(new Vector3(...this.position)) <= 0.5);
  }

  #launcher() {
    const isOn = ({ at, radius }) => new Vector3(...at).distanceTo(new Vector3(...this.position)) <= radius;
    const pad = this.grounded ? this.pads.find(isOn) : undefined;
    return pad ?? this.triggers.find((trigger) => trigger.touches(this.position, this.body.radius, this.height));
  }

  /** Whether there is water so far above its middle. */
  #isWet(above) {
    const [x, y, z] = this.position;
    return this.water.some((water) => water.holds([x, y + this.height / 2 + above, z]));
  }

  #resize(height, isForced = false) {
    if (height !== this.height && this.controller.resize(height, isForced)) this.height = height;
  }

  #run(before, steer, seconds) {
    const { runSpeed, crouchSpeed, height, acceleration, braking } = this.body;
    const wanted = steer
      .clone()
      .multiplyScalar(runSpeed)
      .clampLength(0, this.height < height ? crouchSpeed : runSpeed);
    const change = wanted.sub(before.setY(0));
    const rate = (change.dot(before) < 0 && braking) || acceleration || Infinity;
    return before.add(change.clampLength(0, rate * seconds));
  }

  #walk(velocity, seconds) {
    const { position, grounded } = this.controller.walk(velocity.toArray(), seconds);
    const made = new Vector3(...position)
      .sub(new Vector3(...this.position))
      .setY(0)
      .divideScalar(seconds);
    // A controller shortens a stride on a slope or an edge. Only a wall takes speed away.
    const isStopped = grounded && made.length() < velocity.length() / 4;
    Object.assign(this, { position, grounded, velocity: (isStopped ? made : velocity).toArray() });
  }

  #swim(steer, isClimbing, seconds) {
    const velocity = steer.clampLength(0, 1).multiplyScalar(this.body.swimSpeed);
    if (this.grounded && !isClimbing) return this.#walk(velocity, seconds);
    // It rises no farther than the surface.
    if (velocity.y > 0)
      velocity.y *= [1, 1 / 2, 1 / 4, 1 / 8].find((share) => this.#isWet(velocity.y * seconds * share)) ?? 0;
    this.#glide(velocity, velocity, seconds);
  }

  #fly(before, steer, seconds) {
    const { airControl, maxAirSpeed, gravity } = this.body;
    const level = before.clone().setY(0);
    const after = level.clone().addScaledVector(steer, airControl * seconds);
    after.clampLength(0, Math.max(maxAirSpeed, level.length())).setY(before.y - gravity * seconds);
    // By the mean of the two velocities, a jump is as high at any frame rate.
    this.#glide(before.clone().lerp(after, 0.5), after, seconds);
  }

  /** Whatever it meets takes away the part of its velocity that points into that. */
  #glide(mean, after, seconds) {
    const { position, grounded, normals } = this.controller.glide(mean.toArray(), seconds);
    for (const normal of normals.map((own) => new Vector3(...own)))
      after.addScaledVector(normal, Math.max(-after.dot(normal), 0));
    if (grounded) after.projectOnPlane(UP);
    Object.assign(this, { position, grounded, velocity: after.toArray() });
  }
}
