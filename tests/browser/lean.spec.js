// A first load fetches a lean engine, within its budget. The whole one follows only when it is needed.
import { BUDGETS, checkBudgets, filesOf } from "../../scripts/budgets.js";
import { expect, fragmentOf, scenarioIn, scene, test, WHOLE_ENGINE } from "./playground.js";
import { hashAt, inPlan } from "./scenarios.js";

/** A list that grows as files are fetched. */
function watchFetches(page) {
  const paths = [];
  page.on("request", (request) => request.url().startsWith("http") && paths.push(new URL(request.url()).pathname));
  return paths;
}

async function expectWithin(load, paths, page) {
  await page.mouse.move(150, 200);
  await page.mouse.move(650, 420, { steps: 12 });
  await page.waitForLoadState("networkidle");
  expect(filesOf(BUDGETS[load].parts)).toEqual(
    expect.arrayContaining(paths.map((path) => path.slice(1) || "index.html")),
  );
}

for (const [load, name] of [
  ["a patrol embed", "patrol-rules"],
  ["a jump embed", "gap"],
  ["a jump embed", "ledge"],
]) {
  test(`${load} of ${name} runs to its end on what is in its budget`, async ({ app, page }) => {
    const paths = watchFetches(page);
    await page.goto(`./embed.html${fragmentOf(inPlan(scene(`${name}.json`)))}`);
    await app.button("Play").click();
    await expect(page.getByLabel("Timeline")).not.toHaveValue("0");
    await page.getByLabel("Timeline").press("End");
    await expectWithin(load, paths, page);
  });
}

test("so does a first visit, with its 3D view and its replay", async ({ app, page }) => {
  const paths = watchFetches(page);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.goto("./");
  await expect(app.audit).toHaveAttribute("aria-busy", "false");
  await expect(app.clock).toContainText(/tick \d\d+$/);
  await app.expectNavmesh();
  await expectWithin("a first visit", paths, page);
});

test("the build fails past a budget", () => {
  expect(() => checkBudgets({ "the engine": { most: 500, parts: ["engine"] } })).toThrow(/over its budget of 500/);
});

for (const name of ["patrol-best", "gap", "trap", "maps", "doorway", "guard"]) {
  test(`a lean engine gives ${name} the state that the library does`, async ({ app, page }) => {
    const scenario = inPlan(scene(`${name}.json`));
    await page.route(WHOLE_ENGINE, () => {});
    await app.open(scenario);
    if (name === "guard") await app.button("Inspector").click();
    await app.seek(45);
    await expect(app.figure("State hash")).toHaveText(hashAt(scenario, 45));
  });
}

test("the whole engine takes over at the same tick, and says that it is on its way", async ({ app, page }) => {
  let arrive;
  const [held, scenario] = [new Promise((resolve) => (arrive = resolve)), inPlan(scene("gap.json"))];
  await page.route(WHOLE_ENGINE, (route) => held.then(() => route.continue()));
  await app.open(scenario);
  await app.seek(70);
  const links = app.exportedLinks();
  await expect(page.getByText("Fetching the rest of the engine")).toBeVisible();
  arrive();
  expect((await links).length).toBeGreaterThan(0);
  await app.expectTick(70);
  await app.seek(71);
  await expect(app.figure("State hash")).toHaveText(hashAt(scenario, 71));
  await expect(app.alert).toHaveCount(0);
});

test("if it cannot be fetched, that is said, and the scenario stays in the address", async ({ app, page }) => {
  await page.route(WHOLE_ENGINE, (route) => route.abort());
  await app.open();
  await app.choose("Two storeys");
  await expect(app.alert).toContainText("The engine could not be loaded");
  expect(scenarioIn(page.url())).toEqual(scene("patrol-rules.json"));
});
