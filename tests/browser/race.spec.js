import { Simulation } from "../../dist/library.js";
import { expect, fragmentOf, scenarioIn, scene, test } from "./playground.js";

const BOXES = [
  { min: [0, -1, 0], max: [16, 0, 4] },
  { min: [8, 0, 0], max: [16, 1, 4] },
];
/** A ledge of 1 m, which no walker can climb, lies between the first checkpoint and the second. */
const LEDGE = {
  version: 1,
  title: "Ledge",
  level: { boxes: BOXES },
  course: { start: [1, 0, 2], checkpoints: [{ at: [4, 0, 2] }, { at: [14, 1, 2] }] },
};
const paneOf = (method) => ({ name: method, patch: { course: { method } } });
const RACE = { ...LEDGE, panes: ["walk", "generated"].map(paneOf), view: { ghosts: true, focus: 1 } };

const rowsOf = (app, table) => app.standings.getByRole("table", { name: table }).locator("tbody tr");

test("a link to a race draws the level, and its runners move and join, with no click and no WebGL", async ({
  app,
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await app.withoutWebGL();
  await page.addInitScript(() => {
    const seen = (window.seen = { runners: new Set() });
    new MutationObserver(() => {
      if (!document.querySelector(".stage canvas")) return;
      seen.runners.add(document.querySelectorAll(".runners tbody tr:has(.pips i)").length);
    }).observe(document, { subtree: true, childList: true });
  });
  await page.setViewportSize({ width: 1440, height: 860 });
  const race = scene("obstacle-course.json");
  await page.goto(`./${fragmentOf({ ...race, view: { ...race.view, mode: "plan" } })}`);
  await expect(app.standings).toContainText("The obstacle course");
  await expect(app.clock).toContainText(/tick [1-9]\d+/);
  const { panes, reference } = race;
  expect(scenarioIn(await app.share()).panes).toEqual(panes);
  await expect(rowsOf(app, "Runners").last()).toContainText("of 13");
  await expect(app.verdict).toHaveCount(0);
  await expect(rowsOf(app, reference.title)).toHaveCount(0);
  await app.standings.getByText(reference.title).click();
  await expect(rowsOf(app, reference.title)).toHaveCount(reference.rows.length - 1);
  await expect(app.alert).toHaveCount(0);
  const runners = await page.evaluate(() => [...window.seen.runners]);
  expect(runners).toEqual(expect.arrayContaining([1, 2, 5, 7]));

  // The runner in focus is the one that wins.
  await app.button("Skip to the result").click();
  const winner = panes[race.view.focus].name;
  await expect(app.standings.getByRole("heading").first()).toContainText(`“${winner}” wins in`);
  await expect(rowsOf(app, "Runners").first().getByRole("button")).toHaveAttribute("aria-pressed", "true");
  await expect(rowsOf(app, "Runners").last()).toContainText("Walking onlyMissed 7 of 13");
});

test("any course can be raced, with the engine's figures and splits, and left again", async ({ app, page }) => {
  await app.open(LEDGE);
  await app.button("Race all methods").click();
  await expect(rowsOf(app, "Runners")).toHaveCount(7);
  await app.button("Go to the end").click();
  const simulation = Simulation.create(scenarioIn(await app.share()));
  simulation.runToEnd();
  const courses = simulation.report().panes.map(({ course }) => course);
  const [walker, tracer] = courses;
  for (const fold of ["All figures", "Splits"]) await app.standings.getByText(fold).click();
  const cells = (table, row) => rowsOf(app, table).nth(row).getByRole("cell");
  await expect(cells("Figures", 0)).toHaveText([`${walker.time.toFixed(2)} s`, "1 of 2", "0", "0", "0"]);
  await expect(cells("Figures", 1)).toHaveText([
    `${tracer.time.toFixed(2)} s`,
    "2 of 2",
    "0",
    "0",
    `${tracer.tracesCast}`,
  ]);
  const best = Math.min(...courses.filter(({ reached }) => reached === 2).map(({ time }) => time));
  const split = ({ reached, time }) =>
    reached < 2 ? "missed" : `${time.toFixed(2)}${time > best ? ` +${(time - best).toFixed(2)}` : ""}`;
  await expect(cells("Splits", 1)).toHaveText(courses.map(split));

  await expect(app.verdict).toContainText("Every checkpoint is reached");
  await page.keyboard.press("1");
  await expect(app.verdict).toContainText("Walking only: checkpoint 2 cannot be reached");
  await app.button("Both").click();
  await app.button("Follow camera").click();
  await expect.poll(() => scenarioIn(page.url()).view).toMatchObject({ ghosts: true, focus: 3, chase: true });

  await app.button("Leave the race").click();
  await expect(app.standings).toHaveCount(0);
  await expect.poll(() => scenarioIn(page.url()).panes).toBeUndefined();
  await app.expectNavmesh();
});

test("a race whose last runner is refused does not stay on show in part", async ({ app, page }) => {
  const sealed = { name: "No floor", patch: { level: { boxes: [{ min: [0, -1, 0], max: [0.1, 0, 0.1] }] } } };
  await page.goto(`./${fragmentOf({ ...RACE, panes: [...RACE.panes, sealed] })}`);
  await expect(app.alert).toContainText("Ledge cannot be run");
  await expect(app.standings).toHaveCount(0);
});

for (const mode of ["plan", "3d"]) {
  test(`the follow camera keeps the runner in the middle, in ${mode}`, async ({ app }) => {
    await app.open({ ...LEDGE, view: { mode, chase: true } });
    await app.button("Route ahead").click();
    const { width, height } = await app.frame();
    const offCentre = async () => {
      const { agent } = await app.look();
      return Math.hypot(agent.x / width - 0.5, agent.y / height - 0.5);
    };
    await app.seek(115);
    await expect.poll(offCentre).toBeLessThan(0.15);
    await app.button("Follow camera").click();
    await expect.poll(offCentre).toBeGreaterThan(0.15);
  });
}

test("the timeline's marks lead to each jump, and the page says which rule fired or vetoed", async ({ app, page }) => {
  await app.open({ ...scene("traces.json"), view: { mode: "plan" } });
  const said = page.getByRole("note", { name: "Traces" });
  await page.getByRole("button", { name: /^Jump at .* for a ledge/ }).click();
  await expect(said).toContainText("Jump A ledge");
  const picture = async () => (await page.screenshot({ clip: await app.frame() })).toString("base64");
  const withRay = await picture();
  await app.button("Low ray").click();
  await expect.poll(picture).not.toBe(withRay);
  await page.keyboard.press("Shift+J");
  await expect(said).toContainText("Jump A gap");
  await app.seek(20);
  await expect(said).toContainText("Veto Stairs");
  await app.type("Steep above", 90);
  await expect(said).toContainText("Nothing steep lies ahead");
  await page.getByLabel("Method", { exact: true }).selectOption("Generated links");
  await expect(app.field("Steep above")).toHaveCount(0);

  await app.open({ ...scene("trace-failures.json"), view: { mode: "plan" } });
  await expect(page.getByRole("button", { name: /^Missed jump at/ }).first()).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("the standings leave room for the level, and a tap picks a runner", async ({ app }) => {
    await app.open(RACE);
    await expect(app.standings.getByRole("cell", { name: "0 of 2" }).first()).toBeInViewport({ ratio: 1 });
    expect((await app.frame("Race")).height).toBeGreaterThan(140);
    await app.button("walk").tap();
    await expect(app.button("walk")).toHaveAttribute("aria-pressed", "true");
  });
});
