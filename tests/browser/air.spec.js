// Anchors, swings, voxels and flight. Scripted input stands in for a person.
import { Simulation } from "../../dist/library.js";
import { expect, scenarioIn, scene, test } from "./playground.js";

/** Up the plan is -z. No jump crosses its 12 m. */
const GAP = {
  version: 1,
  title: "A wide gap",
  level: {
    boxes: [
      { min: [-4, -1, 0], max: [4, 0, 8] },
      { min: [-4, -1, -22], max: [4, 0, -12] },
    ],
  },
  body: { hookRange: 12 },
  course: { start: [0, 0, 4], checkpoints: [{ at: [0, 0.9, -17] }] },
  view: { mode: "plan" },
};
const MOVES = { hookRange: 12, bounceSpeed: 14 };
/** Only the bot has the moves. The anchor is in reach from the start. */
const YARD = {
  version: 1,
  title: "A yard",
  level: { boxes: [{ min: [-8, -1, -12], max: [8, 0, 4] }], anchors: [{ at: [0, 8, -2] }] },
  course: { start: [0, 0, 0], checkpoints: [{ at: [7, 0.5, -11] }] },
  panes: [{ name: "Bot", patch: { body: MOVES } }],
  view: { mode: "plan", ghosts: true },
};

const linked = (page) => scenarioIn(page.url());
const hud = (page) => page.getByRole("region", { name: "Your run" });

async function takePlace(app, button) {
  await app.button(button).click();
  await expect(hud(app.page)).toContainText("The clock starts when you move");
}

const afterHalfASecond = (page) =>
  expect.poll(async () => Number(await hud(page).getByRole("timer").textContent())).toBeGreaterThan(0.5);

/** The person's moves, by Node.js's replay of the address bar. */
async function movesMade(page) {
  await expect.poll(() => linked(page).panes.at(-1).patch.course?.recording.hash).toBeTruthy();
  const simulation = Simulation.create(linked(page));
  simulation.runToEnd();
  const { course, problems } = simulation.report().panes.at(-1);
  expect(problems).toEqual([]);
  return course.legs[0].moves;
}

test("a gap is mended by an anchor, whose swing has a card, and which the editor moves and deletes", async ({
  app,
  page,
}) => {
  await app.open(GAP);
  await page.getByRole("button", { name: /Fix the level Add an anchor/ }).click();
  await expect(app.verdict).toContainText("Every checkpoint is reached");
  await expect(page.getByRole("group", { name: "Layers" })).toContainText(/Swing.*Anchor/);
  await page.keyboard.press("]");
  await expect(page.getByRole("list", { name: "Timing" })).toContainText(/Anchor 1: +\d\.\d\d to +\d\.\d\d s/);
  await app.button("Dismiss").click();

  await expect.poll(() => linked(page).level.anchors).toHaveLength(1);
  const [x, y, z] = linked(page).level.anchors[0].at;
  await app.button("Edit").click();
  await page.getByLabel("Selection").selectOption("Anchor 1");
  await app.stage.press("PageUp");
  await app.stage.press("Shift+PageUp");
  await expect.poll(() => linked(page).level.anchors).toEqual([{ at: [x, expect.closeTo(y + 0.5), z] }]);
  await app.button("Delete").click();
  await expect(app.verdict).toContainText("cannot be reached");

  await page.getByRole("group", { name: "Editor" }).getByRole("button", { name: "Anchor" }).click();
  await app.stage.press("Enter");
  await expect.poll(() => linked(page).level.anchors).toEqual([{ at: [0, 7, -7] }]);
});

test("a person has the hook and the bounce only by choosing them, and the link replays both", async ({ app, page }) => {
  const hints = page.getByRole("list", { name: "Controls" });
  await app.open(YARD);
  await takePlace(app, "Take control");
  await expect(hints).not.toContainText(/hook|bounce/);
  await page.keyboard.press("Escape");

  await takePlace(app, "Run with every move");
  await expect(hints).toContainText(/bounce.*hook/);
  await page.keyboard.press("KeyX");
  await page.keyboard.down("Shift");
  await afterHalfASecond(page);
  await page.keyboard.up("Shift");
  await page.keyboard.press("Escape");
  expect(await movesMade(page)).toEqual(expect.arrayContaining(["bounce", "swing"]));
  await takePlace(app, "Try again");
  await expect(hints).toContainText("hook");
});

test("a gamepad bounces and hooks", async ({ app, page }) => {
  await page.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    window.pad = { mapping: "standard", connected: true, axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [window.pad];
  });
  await app.open(YARD);
  await takePlace(app, "Run with every move");
  await page.evaluate(() => [1, 7].forEach((button) => (window.pad.buttons[button].pressed = true)));
  await afterHalfASecond(page);
  await page.keyboard.press("Escape");
  expect(await movesMade(page)).toEqual(expect.arrayContaining(["bounce", "swing"]));
});

test("the right mouse button hooks", async ({ app, page }) => {
  await app.open(YARD);
  await takePlace(app, "Run with every move");
  await page.mouse.move(500, 400);
  await page.keyboard.press("Space");
  await page.mouse.down({ button: "right" });
  await afterHalfASecond(page);
  await page.keyboard.press("Escape");
  expect(await movesMade(page)).toContain("swing");
});

test("the voxel slice moves, and sets the octree against the dense grid", async ({ app, page }) => {
  const chasm = { ...scene("chasm.json"), panes: undefined, view: { mode: "plan" } };
  chasm.course.method = "voxel";
  const { nodes, denseNodes } = Simulation.create(chasm).report().voxels;
  await app.open(chasm);
  const tools = page.getByRole("group", { name: "Voxel slice" });
  await expect(tools).toContainText(
    new RegExp(`${nodes.toLocaleString("en")} nodes.*${denseNodes.toLocaleString("en")} nodes`),
  );
  await expect.poll(async () => (await app.look()).blue).toBeGreaterThan(500);
  const picture = async () => (await page.screenshot({ clip: await app.frame(), mask: [tools] })).toString("base64");
  const changes = [
    () => tools.getByRole("button", { name: /Dense grid/ }).click(),
    () => tools.getByRole("slider").press("Home"),
    () => tools.getByRole("button", { name: "Voxels" }).click(),
  ];
  for (const change of changes) {
    const before = await picture();
    await change();
    await expect.poll(picture).not.toBe(before);
  }
  await page.getByLabel("Method", { exact: true }).selectOption("Generated links");
  await expect(tools).toHaveCount(0);
});

test("a race's costs are timed on demand, and a search that gives up says so", async ({ app, page }) => {
  const chasm = { ...scene("chasm.json"), view: { ghosts: true, focus: 1 } };
  const simulation = Simulation.create(chasm);
  simulation.runToEnd();
  await app.open(chasm);
  await page.getByText("What each costs").click();
  const rows = page.getByRole("table", { name: "Costs" }).locator("tbody tr");
  for (const [pane, { graph, course }] of simulation.report().panes.entries()) {
    const [time, size] = [/^[\d.]+ [µm]?s$/, graph.nodes.toLocaleString("en")];
    await expect(rows.nth(pane).getByRole("cell")).toHaveText([
      time,
      size,
      /B$/,
      time,
      `${course.time.toFixed(2)} s`,
      "0",
    ]);
  }
  await app.type("Search budget", 3);
  await expect(app.verdict).toContainText("checkpoint 1 was given up by the search");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("thumbs bounce and hook", async ({ app, page }) => {
    await app.open(YARD);
    await takePlace(app, "Run with every move");
    const { x, y } = await app.button("Hook").boundingBox();
    await app.button("Bounce").tap();
    const touch = await page.context().newCDPSession(page);
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 38, y: y + 38 }] });
    await afterHalfASecond(page);
    await page.keyboard.press("Escape");
    expect(await movesMade(page)).toEqual(expect.arrayContaining(["bounce", "swing"]));
  });
});

test("a person rises to a checkpoint in mid-air, and the flight replays", async ({ app, page }) => {
  const course = { method: "volume", start: [0, 0, 0], checkpoints: [{ at: [0, 6, 0] }] };
  await app.open({ ...YARD, panes: undefined, body: { flySpeed: 6 }, course });
  await takePlace(app, "Take control");
  await page.keyboard.down("KeyE");
  await expect.poll(() => linked(page).panes?.at(-1).patch.course?.recording.hash).toBeTruthy();
  const simulation = Simulation.create(linked(page));
  simulation.runToEnd();
  const { course: flown, problems } = simulation.report().panes.at(-1);
  expect([flown.legs[0].status, problems]).toEqual(["reached", []]);
});

test("the three maps of the air are tabled, and the slice through them moves", async ({ app, page }) => {
  const maps = { ...scene("air-maps.json"), view: { mode: "plan" } };
  await app.open(maps);
  const table = page.getByRole("table").filter({ hasText: "3D navmesh" }).first();
  for (const { path } of Simulation.create(maps).report().panes)
    await expect(table).toContainText(path.nodes.toLocaleString("en"));
  const tools = page.getByRole("group", { name: "Cell slice" });
  const picture = async () => (await app.pane("3D navmesh").screenshot({ mask: [tools] })).toString("base64");
  await page.getByLabel("Timeline").press("End");
  const before = await picture();
  await tools.getByRole("slider").press("Home");
  await expect.poll(picture).not.toBe(before);
});
