import { ENGINE, expect, fragmentOf, scenarioIn, scene, test } from "./playground.js";
import { hashAt } from "./scenarios.js";

const GAP = { ...scene("gap.json"), view: { mode: "plan" } };

const endWorker = (page) => page.workers()[0].evaluate(() => void setTimeout(() => close(), 100));

/** Gives the extension, which can also restore the context. */
async function loseContext(page) {
  const canvas = page.locator(".stage canvas");
  await expect.poll(() => canvas.evaluate((element) => element.getContext("webgl2") !== null)).toBe(true);
  return canvas.evaluateHandle((element) => {
    const extension = element.getContext("webgl2").getExtension("WEBGL_lose_context");
    extension.loseContext();
    return extension;
  });
}

async function expect3D(app) {
  await expect(app.button("3D")).toHaveAttribute("aria-pressed", "true");
  const isLost = (canvas) => canvas.getContext("webgl2")?.isContextLost();
  await expect.poll(() => app.page.locator(".stage canvas").evaluate(isLost)).toBe(false);
  await app.expectNavmesh();
  await expect(app.alert).toHaveCount(0);
}

test("an engine that cannot be fetched is reported in words", async ({ app, page }) => {
  await page.route(ENGINE, (route) => route.abort());
  await page.goto(`./${fragmentOf(scene("gap.json"))}`);
  await expect(app.alert).toContainText("The engine could not be loaded");
  await page.unrouteAll();
  await app.button("Reload").click();
  await expect(app.title).toHaveText("A gap");
});

test("so is a page whose script cannot be fetched", async ({ page }) => {
  await page.route(/main\.\w+\.js/, (route) => route.abort());
  await page.goto("./");
  await expect(page.getByText("check the connection and reload")).toHaveCSS("opacity", "1");
});

test("a panic is reported in words, and a fresh worker carries on with the scenario", async ({ app, page }) => {
  await app.open();
  await app.type("Nodes", 33);
  await expect(app.pane("Nearest")).toContainText("of 33");
  // Only the whole engine draws seeds.
  await app.button("New seed").click();
  await expect(app.field("Seed")).not.toHaveValue("42");
  await app.type("Seed", 42);
  await expect.poll(() => page.workers().length).toBe(1);
  await page.workers()[0].evaluate(() => {
    crypto.getRandomValues = () => {
      throw new Error("No entropy");
    };
  });
  await app.button("New seed").click();
  await expect(app.alert).toContainText(/The engine stopped.*panicked.*source of randomness/s);
  await app.seek(90);
  await expect(app.pane("Nearest")).toContainText("of 33");
  await app.button("New seed").click();
  await expect(app.field("Seed")).not.toHaveValue("42");
  await expect(app.alert).toHaveCount(0);
});

test("so is an error that ends the worker", async ({ app, page }) => {
  await app.open();
  await page.workers()[0].evaluate(() => void setTimeout(() => reportError(new Error("Out of memory")), 100));
  await expect(app.alert).toContainText("Out of memory");
  await app.seek(90);
});

test("without WebGL the page says so, and shows the plan", async ({ app }) => {
  await app.withoutWebGL();
  await app.open();
  await app.choose("Two storeys");
  await expect(app.alert).toContainText("The 3D view could not start");
  await app.button("Dismiss").click();
  await expect(app.button("Plan")).toHaveAttribute("aria-pressed", "true");
  await app.expectNavmesh();
});

test("a worker that ends without a word is replaced, at the same tick of the edited scenario", async ({
  app,
  page,
}) => {
  const edited = { ...GAP, body: { ...GAP.body, runSpeed: 7 } };
  await app.open(GAP);
  await app.type("Run speed", 7);
  await expect.poll(() => scenarioIn(page.url()).body?.runSpeed).toBe(7);
  await app.seek(40);
  await endWorker(page);
  await expect(app.alert).toContainText(/The engine stopped.*ended its worker.*restarted with your scenario/s);
  await app.button("Step forward").click();
  await expect(app.figure("State hash")).toHaveText(hashAt(edited, 41));

  await endWorker(page);
  await expect(app.alert).toContainText("Your scenario is kept");
  await app.button("Run from the start").click();
  await app.expectTick(0);
  await app.seek(50);
  await expect(app.figure("State hash")).toHaveText(hashAt(edited, 50));
});

const LARGE = { version: 1, level: { boxes: [{ min: [0, -1, 0], max: [400, 0, 400] }] }, view: { mode: "plan" } };

test("dismissing the news of a restart does not cancel the restart", async ({ app, page }) => {
  const scenario = { ...LARGE, course: { start: [1, 0, 1], checkpoints: [{ at: [30, 0.5, 1] }] } };
  await app.open(scenario);
  await endWorker(page);
  // Clicked from within the page, since the bake may be over before a click from outside arrives.
  await page.waitForFunction(() => {
    const dismiss = document.querySelector("progress") && document.querySelector("[role=alert] [aria-label=Dismiss]");
    dismiss?.click();
    return Boolean(dismiss);
  });
  await expect(app.alert).toHaveCount(0);
  await app.seek(30);
  await expect(app.figure("State hash")).toHaveText(hashAt(scenario, 30));
});

test("a worker that is only busy is reported, and is left to finish", async ({ app, page }) => {
  await app.open(GAP);
  const [worker] = page.workers();
  const work = worker.evaluate(() => {
    for (const until = Date.now() + 16_000; Date.now() < until;);
  });
  await expect(page.getByText("The engine is not answering")).toBeVisible();
  await work;
  await expect(page.getByText("The engine is not answering")).toHaveCount(0);
  await app.seek(30);
  expect(page.workers()).toEqual([worker]);
});

test("in a sandbox, an embed whose worker has ended offers to restart it", async ({ page, baseURL }) => {
  const address = `${baseURL}embed.html${fragmentOf(GAP)}`;
  await page.route("**/blog", (route) => {
    const body = `<iframe sandbox="allow-scripts" width="700" height="450" src="${address}"></iframe>`;
    return route.fulfill({ contentType: "text/html", body });
  });
  await page.goto("./blog");
  const embed = page.frameLocator("iframe");
  await expect(embed.getByRole("timer")).toHaveText("0.00 s");
  await endWorker(page);
  await embed.getByRole("button", { name: "Restart the engine" }).click();
  await expect(embed.getByRole("alert")).toContainText("restarted with your scenario");
  await embed.getByRole("button", { name: "Dismiss" }).click();
  await embed.getByRole("button", { name: "Step forward" }).click();
  await expect(embed.getByRole("timer")).toHaveText("0.02 s");
  await expect(embed.getByText("The engine is not answering")).toHaveCount(0);
});

for (const [name, file] of [
  ["the page", ""],
  ["an embed", "embed.html"],
]) {
  test(`when ${name} loses its WebGL context the plan stands in, until there is one again`, async ({ app, page }) => {
    await page.goto(`./${file}${fragmentOf({ ...GAP, view: { mode: "3d", tick: 30 } })}`);
    await expect(app.clock).toContainText("0.50");
    const extension = await loseContext(page);
    await expect(app.alert).toContainText("The 3D view was lost");
    await expect(app.button("3D")).toHaveAttribute("aria-pressed", "false");
    await app.expectNavmesh();
    // A canvas that has been collected is never told that its context is back.
    await page.requestGC();
    await extension.evaluate((extension) => extension.restoreContext());
    await expect3D(app);

    await loseContext(page);
    await expect(app.alert).toContainText("The 3D view was lost");
    await app.button("3D").click();
    await expect3D(app);
    await expect(app.clock).toContainText("0.50");
  });
}

test("a seek made while the engine restarts holds, and the timeline keeps its length", async ({ app, page }) => {
  const scenario = scene("patrol-rules.json");
  await app.open(scenario);
  await app.seek(10);
  const lengths = await page.getByLabel("Timeline").evaluateHandle((slider) => {
    const seen = new Set([slider.max]);
    new MutationObserver(() => seen.add(slider.max)).observe(slider, { attributes: true });
    const alerts = new MutationObserver(() => {
      if (!document.querySelector("[role=alert]")) return;
      alerts.disconnect();
      slider.value = "90";
      slider.dispatchEvent(new Event("input"));
    });
    alerts.observe(document.body, { childList: true, subtree: true });
    return seen;
  });
  await endWorker(page);
  await expect(app.figure("State hash")).toHaveText(hashAt(scenario, 90));
  await expect(app.clock).not.toContainText("…");
  expect(await lengths.evaluate(({ size }) => size)).toBe(1);
});
