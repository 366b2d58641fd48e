// The files for Godot, Unity and Unreal, none of which these tests can run.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Vector3 } from "three";
import { Simulation } from "wayleap";
import { apart, jsonAs, textAs } from "../engines.js";

const NAME = 'a "key"\\\n[node name="x"]\u0007é';
/** A gap along +x, well away from every axis, and a door beyond it. */
const YARD = {
  version: 1,
  body: { crouchHeight: 1, coyoteTime: 0.1 },
  level: {
    boxes: [
      { min: [1, 2, 20], max: [7, 3, 24] },
      { min: [10, 2, 20], max: [30, 3, 24] },
    ],
    areas: [{ min: [24, 2, 19], max: [27, 4, 25], cost: 2.5 }],
    hazards: [{ min: [40, 1, 5], max: [42, 2, 9], yaw: 30 }],
    props: [{ min: [19.8, 3, 20], max: [20.2, 6, 24], path: [[0, 3, 0]], when: { switch: NAME } }],
    switches: [{ name: NAME, at: [14, 4, 21] }],
  },
};
const yard = Simulation.create(YARD);

/** The upward part of (b - a) x (c - a), summed over a fan: twice the area, with a sign. */
function crossUp(corners, up) {
  const [a, ...rest] = corners.map((corner) => new Vector3(...corner));
  const sides = rest.map((corner) => corner.sub(a));
  return sides.slice(1).reduce((sum, side, at) => sum + sides[at].clone().cross(side)[up], 0);
}

// Unity's normal is that product, and Unreal's is its opposite.
for (const [engine, expected] of Object.entries({
  unity: { up: "y", facing: 1, metre: 1, east: -1, key: [-14, 4, 21], rise: [0, 3, 0], box: [-42, 1, 5, -40, 2, 9] },
  unreal: {
    up: "z",
    facing: -1,
    metre: 100,
    east: 1,
    key: [1400, 2100, 400],
    rise: [0, 0, 300],
    box: [4000, 500, 100, 4200, 900, 200],
  },
})) {
  const { up, facing, metre, east } = expected;
  const vertical = "xyz".indexOf(up);

  test(`for ${engine}, the level and the body are in its axes and units`, async () => {
    const { axes, body, switches, props, volumes, navmesh, areas } = await jsonAs(yard, engine);
    assert.deepEqual(axes, { up: `+${up}`, handedness: "left" });
    assert.deepEqual(
      [body.radius, body.crouchSpeed, body.gravity, body.maxSlope, body.coyoteTime],
      [0.4 * metre, 3 * metre, 20 * metre, 45, 0.1],
    );
    assert.deepEqual(switches, [{ name: NAME, at: expected.key, radius: 0.5 * metre }]);
    assert.deepEqual([props[0].path, props[0].speed], [[expected.rise], 2 * metre]);
    const [{ min, max, yaw }] = volumes.hazards;
    assert.deepEqual([[...min, ...max], yaw], [expected.box, -30]);
    for (const { corners, area } of navmesh.polygons) {
      const points = corners.map((corner) => navmesh.vertices[corner]);
      assert.equal(Math.sign(crossUp(points, up)), facing);
      assert.ok(points.every((point) => Math.abs(point[vertical] / metre - 3) < 0.1));
      const isMuddy = points.every(([x]) => Math.abs((east * x) / metre - 25.5) < 1.7);
      assert.equal(areas[area].cost, isMuddy ? 2.5 : 1);
    }
  });

  test(`for ${engine}, a jump's own figures fly it along its path`, async () => {
    const { links, body } = await jsonAs(yard, engine);
    const jumps = links.filter(({ kind, gate, touches }) => kind === "jump" && !gate && !touches);
    assert.ok(jumps.length >= 2);
    for (const { takeOff, takeOffTick, launch, path, inputs, from, to } of jumps) {
      const fall = (axis) => (axis === vertical ? body.gravity / 8 : 0);
      const afterHalfASecond = takeOff.map((value, axis) => value + launch[axis] / 2 - fall(axis));
      assert.ok(apart(afterHalfASecond, path[takeOffTick + 30]) < 0.02 * metre);
      const steered = inputs[takeOffTick].steer.map((share) => share * body.runSpeed);
      assert.ok(apart(steered, launch.toSpliced(vertical, 1)) < 0.02 * metre);
      assert.ok(apart(from, path[0]) < 0.5 * metre && apart(to, path.at(-1)) < 0.5 * metre);
    }
  });
}

test("for Unreal, no length of any move's link is left in metres", async () => {
  const scenario = JSON.parse(readFileSync("scenes/every-move.json", "utf8"));
  const simulation = Simulation.create({ ...scenario, body: { ...scenario.body, hookRange: 12 } });
  const [ours, theirs] = [await jsonAs(simulation, "links-json"), await jsonAs(simulation, "unreal")];
  const unchanged = new Set();
  function compare(one, other, field) {
    if (typeof one === "number" && one !== 0 && one === other) unchanged.add(field);
    if (typeof one !== "object" || !one) return;
    for (const key of Object.keys(one)) compare(one[key], other[key], Array.isArray(one) ? field : key);
  }
  compare(ours.links, theirs.links);
  const isNoLength = /^(index|placed|time|tick|flights|throws|steer|climb|hook|ease|anchor|.*Tick|.*Polygon)$/;
  assert.ok(unchanged.has("time"));
  assert.deepEqual(
    [...unchanged].filter((field) => !isNoLength.test(field)),
    [],
  );
});

/** Each section's heading and properties. */
function sectionsOf(scene) {
  const property = (line) => /^(\S+) = (.*)$/.exec(line).slice(1);
  return scene
    .trim()
    .split("\n\n")
    .map((section) => section.split("\n"))
    .map(([heading, ...lines]) => ({ heading, ...Object.fromEntries(lines.map(property)) }));
}

const numbersIn = (text) =>
  text
    .replace(/\w+\(/g, "")
    .match(/-?[\d.]+/g)
    .map(Number);

test("Godot's scene has a clockwise region for each cost, and a one-way link with its data for each link", async () => {
  const sections = sectionsOf(await textAs(yard, "godot"));
  const links = (await jsonAs(yard, "links-json")).links.filter((link) => "fromPolygon" in link && "toPolygon" in link);
  const ofType = (type) => sections.filter(({ heading }) => heading.includes(`type="${type}"`));
  assert.deepEqual(
    ofType("NavigationRegion3D").map(({ travel_cost }) => travel_cost),
    ["1.0", "2.5"],
  );
  const areas = ofType("NavigationMesh").flatMap(({ vertices, polygons }) => {
    const cornerAt = (index) => numbersIn(vertices).slice(3 * index, 3 * index + 3);
    return polygons.split("), ").map((polygon) => -crossUp(numbersIn(polygon).map(cornerAt), "y") / 2);
  });
  assert.ok(Math.min(...areas) > 0);
  assert.ok(Math.abs(areas.reduce((sum, area) => sum + area) - yard.report().navmesh.area) < 0.1);

  const nodes = ofType("NavigationLink3D");
  assert.equal(nodes.length, links.length);
  for (const [at, { index, from, to, launch, path, gate }] of links.entries()) {
    const node = nodes[at];
    assert.deepEqual([node["metadata/index"], node.bidirectional, node.enabled], [`${index}`, "false", `${!gate}`]);
    assert.ok(apart(numbersIn(node.start_position), from) < 0.05 && apart(numbersIn(node.end_position), to) < 0.05);
    assert.equal(node["metadata/launch"], `Vector3(${launch.join(", ")})`);
    assert.deepEqual(numbersIn(node["metadata/path"]), path.flat());
  }
  const gated = nodes.find(({ enabled }) => enabled === "false");
  const [, switches] = /"switches": (\[".*?"\]), "timed"/.exec(gated["metadata/gate"]);
  assert.deepEqual(JSON.parse(switches), [NAME], "a switch's name stays text");
});
