// The follower by itself, with a character that is only the equations of motion.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { exportAs, Simulation } from "wayleap";
import { followLink } from "wayleap/follower";
import { diceOf } from "../../scripts/dice.js";
import { example } from "../manual.js";

const GAP = [0, 8.5].map((x) => ({ min: [x, -1, 0], max: [x + 6, 0, 4] }));

async function jumpOf(body) {
  const simulation = Simulation.create({ version: 1, level: { boxes: GAP }, body });
  const file = JSON.parse(Buffer.from((await exportAs(simulation, "links-json")).bytes));
  return { link: file.links.find(({ from, to }) => from[0] < to[0]), body: file.body };
}

/** A point on the two floors, in a wind that blows along z while it is in the air. */
function pointAt(position, { runSpeed, jumpSpeed, gravity, airControl }, wind = 0) {
  const point = { position, velocity: [0, 0, 0], grounded: true };
  point.move = ({ steer: [x, z], buttons }, seconds) => {
    assert.ok(Math.hypot(x, z) <= 1 + 1e-9);
    const jumps = point.grounded && buttons.includes("jump");
    if (point.grounded) point.velocity = [x * runSpeed, jumps ? jumpSpeed : 0, z * runSpeed];
    const push = point.grounded ? [0, jumps ? -gravity : 0, 0] : [x * airControl, -gravity, z * airControl + wind];
    const [before, after] = [
      point.position,
      point.position.map((at, axis) => at + (point.velocity[axis] + (push[axis] * seconds) / 2) * seconds),
    ];
    const isOverFloor = GAP.some(({ min, max }) =>
      [0, 2].every((axis) => min[axis] <= after[axis] && after[axis] <= max[axis]),
    );
    point.grounded = isOverFloor && before[1] >= 0 && after[1] <= 0;
    point.position = point.grounded ? after.with(1, 0) : after;
    point.velocity = point.velocity.map((speed, axis) => speed + push[axis] * seconds);
  };
  return point;
}

function statusAfter(follower, point, frame) {
  for (let frames = 0; frames < 10_000; frames++) {
    const [seconds] = [frame()];
    const input = follower.step(point, seconds);
    if (input.status === "arrived" || input.status === "missed") return input.status;
    point.move(input, seconds);
  }
}

test("it walks to the start and crosses, however uneven the frames", async () => {
  const { link, body } = await jumpOf({});
  for (let seed = 1; seed <= 50; seed++) {
    const unit = diceOf(seed);
    const point = pointAt([1 + 4 * unit(), 0, 1 + 2 * unit()], body);
    assert.equal(
      statusAfter(followLink(link, body), point, () => 1 / (10 + 490 * unit() ** 3)),
      "arrived",
    );
    assert.ok(Math.hypot(...point.position.map((at, axis) => at - link.to[axis])) <= body.radius / 2 + 0.01);
  }
});

test("air control makes up for a wind that blows a body without it off the floor", async () => {
  for (const [airControl, status] of [
    [20, "arrived"],
    [0, "missed"],
  ]) {
    const { link, body } = await jumpOf({ airControl });
    // In 0.8 s, 9 m/s² carries it 2.9 m aside, from the middle of a floor that is 4 m wide.
    assert.equal(
      statusAfter(followLink(link, body), pointAt(link.path[0], body, 9), () => 1 / 60),
      status,
    );
  }
});

test("a character that cannot move has missed within a second, and a paused frame changes nothing", async () => {
  const { link, body } = await jumpOf({});
  const [follower, stuck] = [followLink(link, body), pointAt([1, 0, 2], body)];
  assert.deepEqual([follower.step(stuck, 0).steer, follower.step(stuck, NaN).status], [[0, 0], "approaching"]);
  assert.equal(Array.from({ length: 60 }, () => follower.step(stuck, 1 / 60)).at(-1).status, "missed");
});

test("a link, a body or a state of the wrong shape is refused by name", async () => {
  const { link, body } = await jumpOf({});
  assert.throws(() => followLink({ ...link, inputs: undefined }, body), /Export it again/);
  assert.throws(() => followLink(link, { ...body, runSpeed: undefined }), /no runSpeed/);
  const state = { position: { x: 1, y: 0, z: 2 }, velocity: [0, 0, 0], grounded: true };
  assert.throws(() => followLink(link, body).step(state, 0.02), /position must be three numbers/);
});

test("its entry imports nothing, and holds no module", () => {
  const code = readFileSync("dist/follower.js", "utf8");
  assert.ok(code.length < 30_000 && !/\bimport\b|WebAssembly/.test(code));
});

test("the manual's loop crosses a link", async () => {
  const { link, body } = await jumpOf({});
  const [character, frames] = [pointAt([2, 0, 2], body), []];
  const given = { followLink, link, body, character, onFrame: (step) => frames.push(step) };
  new Function(...Object.keys(given), example("engines#follow-a-link", "js").replace(/^import.*/m, ""))(
    ...Object.values(given),
  );
  for (let frame = 0; frame < 200; frame++) frames[0](1 / 60);
  assert.ok(character.grounded && character.position[0] > 8.5);
});
