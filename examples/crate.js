// Wayleap in a three.js loop: a click sends agents over jumps, and a dragged crate blocks them.
import * as THREE from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { Simulation, TICKS_PER_SECOND } from "wayleap";

const box = (x, z, width, depth, top, bottom) => ({ min: [x, bottom, z], max: [x + width, top, z + depth] });
const crateAt = (x, z) => box(x - 0.9, z - 0.9, 1.8, 1.8, 1.8, 0);
const islands = [box(-13, -3, 6, 6, 0, -1), box(-1.5, -4, 8, 8, 0, -1), box(9, -3, 5, 6, 0.6, -1)];
const stones = [box(-5.2, -3, 2, 2, 0.5, -1), box(-5.4, 0.8, 2, 2, 0.2, -1)];
const walls = [box(3.5, -4.3, 0.7, 3.5, 1.8, -1.1), box(3.5, 0.8, 0.7, 3.5, 1.8, -1.1)];
const level = { boxes: [...islands, ...stones, ...walls] };
const simulation = Simulation.create({ version: 1, level, body: { radius: 0.35, height: 1.3, jumpSpeed: 7 } });

const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
const [scene, camera, ray] = [new THREE.Scene(), new THREE.PerspectiveCamera(30), new THREE.Raycaster()];
const sun = Object.assign(new THREE.DirectionalLight("#fff3df", 2).translateX(3).translateY(14), { castShadow: true });
Object.assign(sun.shadow.camera, { left: -16, right: 16, top: 16, bottom: -16 });
Object.assign(sun.shadow, { mapSize: new THREE.Vector2(1024, 1024), radius: 2, normalBias: 0.06 });
scene.add(sun.translateZ(10), new THREE.HemisphereLight("#ffffff", "#6f86ad", 1.7));
renderer.shadowMap.enabled = true;
renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
document.body.style =
  "margin:0;user-select:none;overflow:hidden;touch-action:none;background:linear-gradient(#bdf,#fed)";
document.body.innerHTML = `<p style="position:fixed;inset:1vh 8px auto;text-align:center;font:min(18px,3.3vw)/2 system-ui">
  <b>Click to send them. Drag the crate to the gate.</b><br><output style="color:#345"></output></p>`;
const tally = document.querySelector("output");
document.body.append(renderer.domElement);

function add(geometry, color, parent = scene) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  parent.add(Object.assign(mesh, { castShadow: true, receiveShadow: true }));
  return mesh;
}
function block({ min, max }, color) {
  const mesh = add(new RoundedBoxGeometry(...max.map((end, axis) => end - min[axis]), 3, 0.12), color);
  mesh.position.fromArray(max.map((end, axis) => (end + min[axis]) / 2));
  return mesh;
}
const solids = level.boxes.map((one) => block(one, islands.includes(one) ? "#8fc98a" : "#e4e0d6"));
const [crate, crateId] = [block(crateAt(0.5, -2.5), "#e8862e"), simulation.addBox(crateAt(0.5, -2.5))];
for (const y of [-0.5, 0.5]) add(new THREE.BoxGeometry(1.84, 0.16, 1.84), "#8a4a1c", crate).position.y = y;
block(box(1.7, -0.9, 1.8, 1.8, 0.02, -0.3), "#f7e26b"); // Marks the place that shuts the gate.
const marker = add(new THREE.TorusGeometry(1.5, 0.07, 8, 48).rotateX(Math.PI / 2), "#ffffff");

const runners = new Map();
for (const [place, color] of ["#0072b2", "#d1477f", "#6442c4", "#00a3a3", "#d43d2a"].entries()) {
  const mesh = add(new THREE.CapsuleGeometry(0.35, 0.6, 8, 16).translate(0, 0.65, 0), color);
  add(new RoundedBoxGeometry(0.5, 0.22, 0.3), "#1c2433", mesh).position.set(0, 0.95, 0.24);
  const puzzled = add(new THREE.OctahedronGeometry(0.28).translate(0, 1.8, 0), "#ffe9a8", mesh);
  runners.set(simulation.spawn({ at: [-11 + (place % 2), 0, place - 2], avoidance: true }), { mesh, puzzled });
}
function send({ x, y, z }) {
  marker.position.set(x, y + 0.03, z);
  const inRing = (id) => [x + Math.cos(id * 1.26), y, z + Math.sin(id * 1.26)];
  for (const id of runners.keys()) simulation.setGoal(id, simulation.nearestFloor(inRing(id)));
}
send({ x: 11.5, y: 0.6, z: 0 });

let grip; // The point by which the crate is held, from its middle.
const aim = ({ x, y }) => ray.setFromCamera({ x: (2 * x) / innerWidth - 1, y: 1 - (2 * y) / innerHeight }, camera);
addEventListener("pointerdown", (event) => {
  aim(event);
  const [hit] = ray.intersectObjects([crate, ...solids], false);
  if (hit?.object === crate) grip = hit.point.sub(crate.position);
  else if (hit) send(hit.point);
});
addEventListener("pointermove", (event) => {
  aim(event);
  document.body.style.cursor = grip ? "grabbing" : ray.intersectObject(crate).length > 0 ? "grab" : "pointer";
  const at = grip && ray.ray.intersectPlane(new THREE.Plane(camera.up, -0.9 - grip.y), new THREE.Vector3());
  if (at) crate.position.copy(at.sub(grip).clamp({ x: -0.6, y: 0.9, z: -3.1 }, { x: 2.6, y: 0.9, z: 3.1 }));
  if (at) simulation.moveBox(crateId, crateAt(crate.position.x, crate.position.z));
});
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (grip = undefined));

function fit(aspect = innerWidth / innerHeight) {
  renderer.setSize(innerWidth, innerHeight);
  camera.position.fromArray(aspect > 1 ? [-14, 26, 30] : [-38, 48, 3]);
  Object.assign(camera, { aspect, zoom: Math.min(aspect * (aspect > 1 ? 0.7 : 2.6), 1.15) }).lookAt(0, 1, 0);
  camera.updateProjectionMatrix();
}
addEventListener("resize", () => fit());
fit();

let clock = 0;
renderer.setAnimationLoop((milliseconds) => {
  const ticks = Math.floor((milliseconds * TICKS_PER_SECOND) / 1000);
  simulation.step(Math.min(ticks - clock, 15)); // After a hidden tab, it does not leap ahead.
  clock = ticks;
  for (const { id, position, heading } of simulation.agents()) {
    runners.get(id).mesh.position.fromArray(position);
    if (heading.some(Boolean)) runners.get(id).mesh.rotation.y = Math.atan2(...heading);
  }
  const { spawned } = simulation.report();
  for (const { id, status } of spawned) runners.get(id).puzzled.rotateY(0.05).visible = status === "lost";
  const count = (wanted) => spawned.filter(({ status }) => status === wanted).length;
  tally.value = `${count("going")} running · ${count("lost")} waiting · ${count("arrived")} arrived`;
  renderer.render(scene, camera);
});
