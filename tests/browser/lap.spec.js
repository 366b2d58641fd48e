import { Simulation } from "../../dist/library.js";
import { expect, scenarioIn, scene, test } from "./playground.js";

const { level, body, course } = scene("record-lap.json");
const RING = { version: 1, title: "Ring", level, body, course, view: { mode: "plan" } };

const panelOf = (page) => page.getByRole("complementary", { name: "Record lap" });
const findLap = (app) => app.verdict.getByRole("button", { name: "Find a record lap" }).click();

test("a lap shrinks, is stopped, joins as a runner that can be raced, and is undone", async ({ app, page }) => {
  const panel = panelOf(page);
  await app.open(RING);
  await findLap(app);
  await expect(panel).toContainText(/quicker than the planned run/);
  await expect(panel.getByRole("img", { name: /lap time/ })).toBeVisible();
  await expect(app.button("Best lap")).toBeVisible();
  await app.button("Stop").click();
  await expect(app.button("Search again")).toBeVisible();
  const [time] = /[\d.]+ s/.exec(await panel.getByRole("heading").textContent());
  await app.button("Legs").click();
  await expect(panel.locator("tbody tr")).toHaveCount(course.checkpoints.length);

  await app.button("Add it as a runner").click();
  await expect(app.standings.getByRole("button", { name: "Record lap", exact: true })).toBeVisible();
  await expect(app.button("Race against this run")).toBeVisible();
  const simulation = Simulation.create(scenarioIn(await app.share()));
  simulation.runToEnd();
  const { success, panes } = simulation.report();
  expect([success, `${panes[1].course.time.toFixed(2)} s`]).toEqual([true, time]);

  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+z");
  await expect(app.standings).toHaveCount(0);
  await expect(app.verdict).toContainText("Every checkpoint is reached");
  expect(scenarioIn(await app.share()).panes).toBeUndefined();
});

test("an edit ends the search, and a course that is not finished is refused in the screen's words", async ({
  app,
  page,
}) => {
  await app.open(RING);
  await findLap(app);
  await expect(panelOf(page)).toContainText("Best lap so far");
  const checkpoints = [...course.checkpoints, { at: [5, 60, 22] }];
  await app.drop({ "high.json": JSON.stringify({ ...RING, course: { ...course, checkpoints } }) });
  await expect(panelOf(page)).toContainText("No lap yet");
  await app.button("Search").click();
  await expect(panelOf(page).getByRole("alert")).toContainText("Checkpoint 5: is not reached");
  await expect(app.button("Add it as a runner")).toHaveCount(0);
});
