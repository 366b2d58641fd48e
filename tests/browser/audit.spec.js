import { pathToFileURL } from "node:url";
import { expect, floorObj, fragmentOf, Playground, scenarioIn, scene, test } from "./playground.js";

const SCENE = { ...scene("audit.json"), view: { mode: "plan" } };
const box = (min, max) => ({ min, max });
/** A floor of 20 by 8 m whose east end is a ledge 2.4 m up. The body jumps 1.6 m. */
const ledge = (targets, more) => ({
  version: 1,
  level: { boxes: [box([0, -1, 0], [20, 0, 8]), box([15, 0, 0], [20, 2.4, 8])] },
  audit: { spawns: [[2, 0, 4]], targets },
  ...more,
});
const [COIN, GEM] = [
  { name: "coin", at: [8, 0.5, 4] },
  { name: "gem", at: [18, 3, 4] },
];

const findingsOf = (page) => page.getByRole("list", { name: "Findings" }).getByRole("listitem");
const named = (page, name) => page.getByRole("button", { name });
const linked = (page) => scenarioIn(page.url());

async function open(app, scenario) {
  await app.page.goto(`./${fragmentOf(scenario)}`);
  await expect(app.audit).toHaveAttribute("aria-busy", "false");
}

test("a first visit shows an audit, and plays a finding with no click and no WebGL", async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await app.withoutWebGL();
  await page.goto("./");
  await expect(named(page, /^Pin \d/)).toHaveCount(6);
  await expect(app.clock).toContainText(/tick [1-9]\d+/);
  await expect(app.alert).toHaveCount(0);
  expect(new URL(page.url()).hash).toBe("");
});

test("the scene has one finding of each kind, and their fixes leave none", async ({ app, page }) => {
  await open(app, SCENE);
  await expect(findingsOf(page)).toHaveText([/Bad spawn/, /Trap/, /reach.*gem/, /Escape/, /Skip.*crown/, /statue/]);
  for (let left = 6; left > 0; left--) {
    await expect(findingsOf(page)).toHaveCount(left);
    await findingsOf(page).first().getByRole("button").click();
    // A spawn's fix is known at once.
    if (left < 6) await app.button("Find a fix").click();
    await expect(named(page, /^Fix the level/)).not.toContainText(/\[\d+\]/);
    await named(page, /^Fix the level/).click();
  }
  await expect(app.audit).toContainText("No findings");
  await app.button("Undo").click();
  await expect(findingsOf(page)).toHaveText([/statue/]);
});

test("a pin plays its witness, and the link is still of the scenario, opening on that finding", async ({
  app,
  page,
  browser,
}) => {
  await open(app, SCENE);
  await named(page, /^Pin 2: Trap/).click();
  await expect(findingsOf(page).nth(1)).toContainText("stuck");
  await expect(app.clock).not.toContainText("/ 0.00");
  await expect(app.verdict).toHaveCount(0);
  await app.seek(30);
  await app.share();
  await page.getByLabel("Open at this moment").click();
  await expect(page.getByText("paused at 0.50 s")).toBeVisible();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  const { view, ...shared } = scenarioIn(link);
  expect({ ...shared, view: SCENE.view }).toEqual(SCENE);
  expect(view.finding).toBe("trap-1");
  expect(view.camera.span).toBeLessThan(22);

  const reader = new Playground(await browser.newPage({ reducedMotion: "no-preference" }));
  await reader.page.goto(link);
  await expect(named(reader.page, /^Pin 2/)).toHaveAttribute("aria-pressed", "true");
  await reader.expectTick(30);
  await expect(reader.button("Play")).toBeVisible();
  await reader.page.close();
});

test("a witness stands in for the scenario's own runner only while it is chosen", async ({ app, page }) => {
  await open(app, ledge([COIN], { course: { start: [2, 0, 2], checkpoints: [{ at: [14, 0, 2] }] } }));
  await expect(app.verdict).toContainText("Every checkpoint is reached");
  await named(page, /^coin/).click();
  await expect(app.verdict).toHaveCount(0);
  // 6 m, less the two radii, at 6 m/s.
  await expect(app.clock).toContainText(/\/ 0\.[89]\d s/);
  await named(page, /^coin/).click();
  await expect(app.verdict).toContainText("Every checkpoint is reached");
});

test("an edit keeps the camera, and the choice stays with its finding when the numbers change", async ({
  app,
  page,
}) => {
  const west = { name: "west", at: [2, 9, 4] };
  await open(app, ledge([COIN, west, GEM]));
  await named(page, /^2 Out of reach.*gem/).click();
  await expect.poll(() => linked(page).view?.finding).toBe("unreachable-2");
  const { camera } = linked(page).view;
  await app.button("Inspector").click();
  await app.button("JSON").click();
  const taller = [...ledge([]).level.boxes, box([0, 0, 0], [1, 12, 1])];
  await app.inspector.getByRole("textbox").fill(JSON.stringify(ledge([COIN, GEM], { level: { boxes: taller } })));
  await expect(findingsOf(page)).toHaveCount(1);
  await expect.poll(() => linked(page).view).toMatchObject({ finding: "unreachable-1", camera });
});

test("findings with one cause are one entry, accepted together with a note that stays text", async ({ app, page }) => {
  await open(app, ledge([COIN, GEM, { ...GEM, name: "<i>ruby</i>", at: [18.5, 3, 4] }]));
  await expect(findingsOf(page)).toHaveText([/gem.* and 1 more/]);
  await findingsOf(page).getByRole("button").click();
  await findingsOf(page).getByRole("button", { name: "<i>ruby</i>" }).click();
  await app.button("Accept as intended").click();
  await page.keyboard.type("<b>Later</b>, with the hook");
  await page.keyboard.press("Enter");
  await expect(app.audit.getByRole("heading")).toContainText("No findings, besides 1 accepted");
  await expect(page.getByRole("list", { name: "Accepted" })).toContainText("<b>Later</b>, with the hook");
  await expect(named(page, /^Pin/)).toHaveCount(0);
  await expect
    .poll(() => linked(page).audit.accepted?.[0])
    .toEqual({ kind: "unreachable", target: "gem", at: GEM.at, note: "<b>Later</b>, with the hook" });
  await app.button("Stop accepting").click();
  await expect(findingsOf(page)).toHaveCount(1);
  await expect.poll(() => linked(page).audit.accepted).toBeUndefined();
});

test("a second body is compared target by target, on one level, and taken away again", async ({ app, page }) => {
  await open(app, ledge([COIN, GEM]));
  const rows = page.getByRole("table", { name: "Targets" }).locator("tbody tr");
  await expect(rows).toHaveText([/gem.*No way/, /coin/]);
  await page.getByText("Compare with another body").click();
  await app.button("Double jump").click();
  await expect(rows.first().getByRole("cell")).toHaveText([/No way/, /\d s/]);
  await named(page, /^gem, Double jump/).click();
  await expect(app.audit).toContainText("air jump");
  await expect.poll(() => linked(page).view).toMatchObject({ focus: 1, finding: "target-2" });

  await app.button("As it is (1)").click();
  await findingsOf(page).getByRole("button").click();
  await app.button("Find a fix").click();
  await named(page, /^Fix the level/).click();
  await expect(app.button("As it is (0)")).toBeVisible();
  await expect.poll(() => linked(page).level).not.toEqual(ledge([]).level);
  expect(linked(page).panes[0].patch).toBeUndefined();
  await app.button("Double jump").click();
  await expect.poll(() => linked(page).panes).toBeUndefined();
  await expect(app.audit).toContainText("No findings");
});

test("a dropped level opens its audit, whose spawn is dragged as the start, and follows its scale", async ({
  app,
  page,
}) => {
  await app.withoutWebGL();
  await app.open();
  await app.drop({ "yard.obj": floorObj(20, 10) });
  await app.button("Open").click();
  await expect(app.audit).toContainText("No findings");
  await expect(app.audit.getByRole("region", { name: "In reach" })).toContainText("All of the floor");
  await expect.poll(() => linked(page).audit?.spawns).toHaveLength(1);
  const [[x]] = linked(page).audit.spawns;
  await app.button("Move the start").press("ArrowRight");
  await app.button("Move the start").press("Enter");
  await expect.poll(() => linked(page).audit.spawns[0][0]).toBeGreaterThan(x);

  await app.button("Import settings").click();
  await page.getByRole("dialog").getByLabel("Unit").selectOption("0.3048");
  await app.button("Open").click();
  await expect.poll(() => linked(page).audit?.spawns[0][0]).toBeLessThan(20 * 0.3048);
  await expect(app.audit).toContainText("No findings");
});

test("an embed opens on a finding, with the list, the pins and the ghost", async ({ app, page }) => {
  await page.goto(`./embed.html${fragmentOf({ ...SCENE, view: { mode: "plan", finding: "escape-1" } })}`);
  await expect(app.audit).toContainText("gets out of bounds");
  await expect(named(page, /^Pin 4/)).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByLabel("Timeline")).not.toHaveAttribute("max", "0");
  const link = () => page.getByRole("link", { name: "Open in Wayleap" }).getAttribute("href");
  await named(page, /^2 Trap/).click();
  await expect(app.audit).toContainText("stuck");
  await expect.poll(async () => scenarioIn(await link()).view.finding).toBe("trap-1");
  await expect(app.alert).toHaveCount(0);
});

test("a saved page runs from disk, and opens on the finding that was chosen", async ({ app, page }, testInfo) => {
  await open(app, SCENE);
  await named(page, /^2 Trap/).click();
  await expect(app.clock).not.toContainText("/ 0.00");
  await app.share();
  const download = page.waitForEvent("download");
  await app.button("Save as a web page").click();
  await (await download).saveAs(testInfo.outputPath("saved.html"));
  await page.goto(pathToFileURL(testInfo.outputPath("saved.html")).href);
  await expect(named(page, /^Pin 2/)).toHaveAttribute("aria-pressed", "true");
  await expect(app.audit).toContainText("stuck");
  await expect(page.getByLabel("Timeline")).not.toHaveAttribute("max", "0");
});

test("a link to a finding that is gone opens on the whole audit", async ({ app }) => {
  await open(app, ledge([COIN], { view: { finding: "trap-7" } }));
  await expect(app.audit).toContainText("No findings");
  await expect(app.alert).toHaveCount(0);
});
