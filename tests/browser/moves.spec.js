// The page learns of moves from the engine. It does not name the double jump, which stands here for any new move.
import { readFileSync } from "node:fs";
import { Simulation } from "../../dist/library.js";
import { expect, scenarioIn, test } from "./playground.js";

/** Up the plan is -z. One jump carries 4.8 m, and so not over its 7.5 m. */
const GAP = {
  version: 1,
  level: {
    boxes: [
      { min: [-4, -1, 0], max: [4, 0, 8] },
      { min: [-4, -1, -14], max: [4, 0, -7.5] },
    ],
  },
  course: { start: [0, 0, 4], checkpoints: [{ at: [0, 0.9, -11] }] },
  view: { mode: "plan" },
};
const ABLE = { ...GAP, body: { airJumps: 1 } };

test("a move has its sliders, its legend entry, its card and its exports", async ({ app, page }) => {
  await app.open({ ...GAP, body: { jumpSpeed: 8.5 } });
  await expect(app.verdict).toContainText("cannot be reached");
  await expect(app.field("Air jump speed")).toHaveCount(0);
  await app.type("Air jumps", 1);
  await expect(app.verdict).toContainText("Every checkpoint is reached");
  await expect(app.field("Air jump speed")).toHaveValue("8.5");

  const entry = page.getByRole("group", { name: "Layers" }).getByRole("button", { name: "Air jump" });
  // The ribbon's pink wash, which is thousands of pixels however the panels are laid out.
  const drawn = () => app.countPixels("Run", (r, g, b) => r > 200 && r > g + 10 && b > g);
  await expect.poll(drawn).toBeGreaterThan(2000);
  await entry.click();
  // The fringes of text have every colour.
  await expect.poll(drawn).toBeLessThan(500);

  await page.keyboard.press("]");
  await expect(page.getByRole("list", { name: "Timing" })).toContainText(/Jump at [\d.]+ s.*Air jump at [\d.]+ s/);
  const [link] = await app.exportedLinks();
  expect([link.kind, link.presses.map(({ move }) => move)]).toEqual(["air-jump", ["jump", "air-jump"]]);
  for (const [name, wanted] of [
    ["Links JSON", '"airJumpSpeed":8.5'],
    ["Links CSV", `jump air-jump,${link.presses.map(({ tick }) => tick).join(" ")}`],
    ["Arcs OBJ", "link-0-air-jump"],
    ["Arcs GLB", "link-0-air-jump"],
  ]) {
    const download = page.waitForEvent("download");
    await app.button(name).click();
    expect(readFileSync(await (await download).path(), "utf8")).toContain(wanted);
  }
});

test("a second tap of Space is a double jump, however soon it comes", async ({ app, page }) => {
  await app.open(ABLE);
  await app.button("Take control").click();
  const hud = page.getByRole("region", { name: "Your run" });
  await expect(hud).toContainText("The clock starts when you move");
  await expect(page.getByRole("list", { name: "Controls" })).toContainText("Spaceair jump");
  // The page is given no frames for a moment, so the second tap comes while the first is still down.
  await page.evaluate(() => {
    const [usual, waiting] = [requestAnimationFrame, []];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.resume = () => waiting.forEach((callback) => (window.requestAnimationFrame = usual)(callback));
    return new Promise(usual);
  });
  await page.keyboard.press("Space");
  await expect(hud).not.toContainText("The clock starts");
  await page.keyboard.press("Space");
  await page.evaluate(() => window.resume());
  await expect.poll(async () => Number(await hud.getByRole("timer").textContent())).toBeGreaterThan(0.5);
  await page.keyboard.press("Escape");

  await expect.poll(() => scenarioIn(page.url()).panes?.at(-1).patch.course.recording.hash).toBeTruthy();
  const simulation = Simulation.create(scenarioIn(page.url()));
  simulation.runToEnd();
  const { course, problems } = simulation.report().panes.at(-1);
  expect([course.legs[0].moves.slice(0, 2), problems]).toEqual([["jump", "air-jump"], []]);
});

test("a patrol may search voxels, and agents may keep apart", async ({ app, page }) => {
  await app.open({ ...GAP, course: undefined, agents: [1, 2].map(() => ({ patrol: { nodes: { random: 2 } } })) });
  await app.field("Keep apart").check();
  await page.getByLabel("Method", { exact: true }).selectOption("Voxel search");
  await expect(page.getByRole("group", { name: "Voxel slice" })).toBeVisible();
  await expect(app.field("Fly speed")).toBeVisible();
  await expect
    .poll(() => scenarioIn(page.url()))
    .toMatchObject({ avoidance: true, agents: [{ patrol: { method: "voxel" } }, {}] });
});
