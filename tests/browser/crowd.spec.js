import { Simulation } from "../../dist/library.js";
import { expect, fragmentOf, scenarioIn, scene, test } from "./playground.js";
import { inPlan } from "./scenarios.js";

const sized = (scenario, count) => ({ ...scenario, crowd: { ...scenario.crowd, count } });
const FLOOR = { boxes: [{ min: [0, -1, 0], max: [30, 0, 20] }] };
const agents = (page) => page.getByRole("spinbutton", { name: "Agents" });

function reportAt(scenario, tick) {
  const simulation = Simulation.create(scenario);
  simulation.seek(tick);
  return simulation.report();
}

/** A pane's milliseconds, by the headings of the table. */
async function split(page, name) {
  const table = page.getByRole("table", { name: "Milliseconds in a tick" });
  const headings = await table.getByRole("columnheader").allTextContents();
  const cells = await table.locator("tbody").getByRole("row", { name }).getByRole("cell").allTextContents();
  return Object.fromEntries(headings.map((heading, column) => [heading, Number(cells[column])]).slice(1));
}

/** How many pixels of a pane are the dark blue of a running agent. */
const runners = (app, name) => app.countPixels(name, (r, g, b) => r < 50 && b > g + 20 && g > r + 40);

test("the crowd's panel splits a tick by stage, and its slider starts a crowd of another size", async ({
  app,
  page,
}) => {
  const scenario = inPlan(sized(scene("crowd.json"), 200));
  const [traced, linked] = scenario.panes.map(({ name }) => name);
  await page.setViewportSize({ width: 1280, height: 720 });
  await app.open(scenario);
  await expect(app.clock).toContainText("/ 120.00 s");
  await app.seek(90);
  const [withTraces, withLinks] = [await split(page, traced), await split(page, linked)];
  const { all, ...stages } = withTraces;
  expect(stages["jump traces"]).toBeGreaterThan(0);
  expect(withLinks.moving).toBeGreaterThan(0);
  // Each figure is rounded to a tenth at worst.
  const rounding = 0.05 * Object.keys(withTraces).length;
  expect(Math.abs(Object.values(stages).reduce((sum, time) => sum + time) - all)).toBeLessThanOrEqual(rounding);
  const { panes } = reportAt(scenario, 90);
  await expect(app.figure("Traces cast")).toHaveText([panes[0].crowd.tracesCast.toLocaleString("en"), "0"]);
  await expect(app.pane(linked)).toContainText(`${panes[1].crowd.meanSpeed.toFixed(1)} m/s`);

  const many = await runners(app, linked);
  await page.getByLabel("Agents slider").fill("3");
  await expect(agents(page)).toHaveValue("10");
  await app.expectTick(0);
  await expect(app.figure("State hash")).toHaveText(reportAt(sized(scenario, 10), 0).stateHash);
  await expect.poll(() => runners(app, linked)).toBeLessThan(many / 5);
});

for (const mode of ["plan", "3d"]) {
  test(`the slider goes up to 5,000 agents or more, which run and are drawn in ${mode}`, async ({ app, page }) => {
    test.slow();
    const scenario = sized(scene("crowd.json"), 100);
    const { name } = scenario.panes[1];
    await app.open({ ...scenario, view: { ...scenario.view, mode } });
    await expect.poll(() => runners(app, name)).toBeGreaterThan(20);
    const few = await runners(app, name);
    await page.getByLabel("Agents slider").press("End");
    await expect(agents(page)).toHaveValue(/^(5000|7500|10000)$/);
    const most = Number(await agents(page).inputValue());
    await expect(app.figure("State hash")).toHaveText(reportAt(sized(scenario, most), 0).stateHash);
    await app.seek(5);
    await expect(app.figure("State hash")).toHaveText(reportAt(sized(scenario, most), 5).stateHash);
    await expect.poll(() => runners(app, name)).toBeGreaterThan(5 * few);
    await app.button("Running").click();
    await expect.poll(() => runners(app, name)).toBeLessThan(few);
  });
}

test("without avoidance the agents overlap, and the page says how many", async ({ app, page }) => {
  const scenario = inPlan(scene("doorway.json"));
  const { crowd } = reportAt({ ...scenario, crowd: { ...scenario.crowd, avoidance: false } }, 400);
  expect(crowd.overlapping).toBeGreaterThan(crowd.count / 10);
  await app.open(scenario);
  await app.seek(400);
  await page.getByLabel("Avoidance").uncheck();
  await app.expectTick(0);
  await app.seek(400);
  await expect(app.pane()).toContainText(`${((100 * crowd.overlapping) / crowd.count).toFixed(1)}% overlap`);
});

test("the slider ends where there is still room, and a larger number is refused in words", async ({ app, page }) => {
  const scenario = inPlan(scene("doorway.json"));
  await app.open(scenario);
  await page.getByLabel("Agents slider").press("End");
  const most = Number(await agents(page).inputValue());
  expect(most).toBeGreaterThan(scenario.crowd.count);
  const { stateHash } = reportAt(sized(scenario, most), 0);
  await expect(app.figure("State hash")).toHaveText(stateHash);
  await agents(page).fill("4000");
  await agents(page).press("Enter");
  await expect(app.alert).toContainText(/crowd\.count: is 4,000, but stations\[\d\] is full/);
  await expect(app.figure("State hash")).toHaveText(stateHash);
});

test("a paused crowd is not simulated ahead, and a course beside it is judged at its end", async ({ app, page }) => {
  const course = { start: [2, 0, 2], checkpoints: [{ at: [28, 0, 18] }] };
  await app.open({ version: 1, level: FLOOR, course, crowd: { count: 20 } });
  await app.button("Step forward").click();
  await app.expectTick(1);
  // Each timed tick reads the worker's clock.
  const readings = await page.workers()[0].evaluate(async () => {
    const now = performance.now.bind(performance);
    let count = 0;
    performance.now = () => (count++, now());
    await new Promise((resume) => setTimeout(resume, 500));
    return count;
  });
  expect(readings).toBe(0);
  await expect(app.verdict).toHaveCount(0);
  await app.seek(600);
  await expect(app.verdict).toContainText("Every checkpoint is reached");
});

test("a pane with no crowd runs on after one whose crowd has stopped", async ({ app }) => {
  const course = { start: [2, 0, 2], checkpoints: [{ at: [28, 0, 18] }] };
  const panes = [
    { name: "Crowd", patch: { duration: 1, crowd: { count: 20 } } },
    { name: "Alone", patch: { course } },
  ];
  const scenario = { version: 1, level: FLOOR, panes };
  await app.open(scenario);
  await app.button("Play").click();
  await app.expectTick(reportAt(scenario, Infinity).tick);
  await expect(app.verdict).toContainText("Every checkpoint is reached");
});

test("an embed draws a crowd, with its figures", async ({ app, page }) => {
  const scenario = scene("doorway.json");
  await page.goto(`./embed.html${fragmentOf({ ...scenario, view: { ...scenario.view, mode: "plan", tick: 60 } })}`);
  await expect(app.pane()).toContainText(/\d ms.*m\/s.*% overlap/);
  await expect.poll(() => runners(app)).toBeGreaterThan(200);
});

test("the editor resizes a station", async ({ app, page }) => {
  const crowd = { count: 4, stations: [{ at: [15, 0, 10], radius: 4 }] };
  await app.open({ version: 1, level: FLOOR, crowd });
  await app.button("Edit").click();
  // The frame moves when the editor's tools arrive, and an early click selects the floor.
  await expect(async () => {
    await page.getByRole("combobox", { name: "Selection" }).selectOption("");
    const { x, y, width, height } = await app.frame();
    await page.mouse.click(x + width / 2, y + height / 2);
    await expect(app.field("Sphere radius")).toBeVisible({ timeout: 2000 });
  }).toPass();
  await app.type("Sphere radius", 6);
  await expect.poll(() => scenarioIn(page.url()).crowd.stations).toEqual([{ at: [15, 0, 10], radius: 6 }]);
});
