// What a reload must not lose.
import { expect, fragmentOf, scenarioIn, scene, test } from "./playground.js";

const GAP = { ...scene("gap.json"), view: { mode: "plan" } };

test("edits made while a change is refused outlast a reload, and so do the steps to undo", async ({ app, page }) => {
  await app.open(GAP);
  await app.type("Run speed", 7);
  await expect.poll(() => scenarioIn(page.url()).body?.runSpeed).toBe(7);
  await app.type("Radius", -1);
  await expect(app.alert).toContainText("That change cannot be run");
  await app.type("Gravity", 12);
  for (const again of [1, 2]) {
    await page.reload();
    await expect(app.alert, `reload ${again}`).toContainText("That change cannot be run");
    await expect(app.field("Gravity")).toHaveValue("12");
  }
  await app.type("Radius", 0.3);
  await expect.poll(() => scenarioIn(page.url()).body).toMatchObject({ runSpeed: 7, gravity: 12, radius: 0.3 });

  await page.reload();
  await expect(app.verdict).toHaveAttribute("aria-busy", "false");
  for (let step = 0; step < 4; step++) await page.keyboard.press("Control+z");
  await expect.poll(() => scenarioIn(page.url()).body).toEqual(GAP.body);
});

test("so does an edit that is still baking", async ({ app, page }) => {
  await app.open(GAP);
  await expect(app.verdict).toHaveAttribute("aria-busy", "false");
  await page.evaluate(() => (Worker.prototype.postMessage = () => undefined));
  await app.type("Run speed", 9);
  await page.reload();
  await expect(app.field("Run speed")).toHaveValue("9");
  await expect.poll(() => scenarioIn(page.url()).body?.runSpeed).toBe(9);
});

test("so does a decider that is half typed, but not into another link", async ({ app, page }) => {
  const text = page.getByLabel("Decider JSON");
  const guard = { ...scene("guard.json"), view: { mode: "plan" } };
  await app.open(guard);
  await app.button("Edit the decider").click();
  await text.fill('{ "tree": { "sequence": [');
  await page.reload();
  await app.button("Edit the decider").click();
  await expect(text).toHaveValue('{ "tree": { "sequence": [');
  await expect(text).toHaveAttribute("aria-invalid", "true");

  await page.goto("about:blank");
  await app.open({ ...guard, seed: 99 });
  await app.button("Edit the decider").click();
  await expect(text).toHaveValue(/reactiveSelector/);
});

test("so does an edit that reaches the address after the reload has begun", async ({ app, page }) => {
  await app.open(GAP);
  await app.type("Run speed", 7);
  await expect.poll(() => scenarioIn(page.url()).body?.runSpeed).toBe(7);
  const asked = page.url();
  await app.type("Run speed", 9);
  await expect.poll(() => scenarioIn(page.url()).body?.runSpeed).toBe(9);
  await page.addInitScript((address) => history.replaceState(null, "", address), asked);
  await page.reload();
  await expect(app.field("Run speed")).toHaveValue("9");
});

test("an address that has just been changed is not written over", async ({ app, page }) => {
  await app.open(GAP);
  await page.clock.install();
  await app.type("Run speed", 7);
  await expect(app.verdict).toHaveAttribute("aria-busy", "false");
  // The browser has changed the address, and has yet to say so.
  const next = fragmentOf({ ...GAP, title: "Next" });
  await page.evaluate((hash) => history.pushState(null, "", hash), next);
  await app.type("Run speed", 8);
  await expect(app.verdict).toHaveAttribute("aria-busy", "false");
  await page.clock.runFor(2000);
  await page.evaluate(() => dispatchEvent(new Event("hashchange")));
  await expect(app.title).toHaveText("Next");
});
