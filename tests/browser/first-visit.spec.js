import { ENGINE, expect, floorObj, scene, SCENES, test } from "./playground.js";

test("a first visit says what this is before the engine has come, and takes a level", async ({ app, page }) => {
  let arrive;
  const held = new Promise((resolve) => (arrive = resolve));
  await page.route(ENGINE, (route) => held.then(() => route.continue()));
  await app.withoutWebGL();
  await page.goto("./", { waitUntil: "commit" });
  await expect(app.title).toContainText(/bot can get round your game level/);
  await expect(page.getByRole("region", { name: "Welcome" }).getByRole("button", { name: /\?$/ })).toHaveCount(3);
  arrive();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: /Drop your level here/ }).click();
  await (await chooser).setFiles({ name: "floor.obj", mimeType: "text/plain", buffer: Buffer.from(floorObj(20, 10)) });
  await expect(page.getByRole("dialog")).toContainText("floor.obj");
});

test("a question leads to its answer, and every scene has its picture in both themes", async ({ app, page }) => {
  await app.withoutWebGL();
  await page.goto("./");
  await app.button("How will this enemy patrol and fight?").click();
  await expect(app.title).toHaveText(scene("guard.json").title);
  await app.button("Scenes").click();
  const pictures = page.locator(".menu img");
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveCSS("color-scheme", colorScheme);
    const sources = await pictures.evaluateAll((images) =>
      Promise.all(
        images.map((image) =>
          Object.assign(image, { loading: "eager" })
            .decode()
            .then(() => image.src),
        ),
      ),
    );
    expect(new Set(sources).size).toBe(SCENES.length);
  }
});

/** What is too small to read, cut off by the window, or an icon whose meaning must be guessed. */
function faultsOnScreen(mustBeWorded) {
  const shown = [...document.querySelectorAll(".shell *")].filter((element) => element.checkVisibility());
  const hasText = ({ childNodes }) => [...childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const named = (elements) => elements.map((element) => element.ariaLabel ?? element.textContent);
  const buttons = shown.filter((element) => element.matches(":is(.actions, .view-tools, .transport) .button"));
  const title = document.querySelector("h1");
  const words = buttons.map(({ innerText }) => innerText.trim()).filter(Boolean);
  return {
    small: named(shown.filter((element) => hasText(element) && parseFloat(getComputedStyle(element).fontSize) < 11)),
    cut: named(buttons.filter((button) => button.getBoundingClientRect().right > innerWidth)),
    wordless: named(buttons.filter((button) => mustBeWorded && !button.closest(".transport") && !button.innerText)),
    twice: words.filter((word, index) => words.indexOf(word) !== index),
    isTitleCrushed: title.checkVisibility() && title.getBoundingClientRect().height > 70,
    isTimelineShort: document.querySelector(".timeline").clientWidth < 120,
    isStageCrushed: document.querySelector(".frame").clientHeight < 100,
    isStageCovered: document.querySelector(".panes").clientWidth > document.querySelector("main").clientWidth,
  };
}

for (const [width, height] of [
  [1280, 720],
  [820, 1180],
  [844, 390],
  [667, 375],
  [360, 640],
]) {
  test(`at ${width} by ${height}, the front page and its scenes can be read and used`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    await app.withoutWebGL();
    const expectNoFault = (where) =>
      expect
        .poll(() => page.evaluate(faultsOnScreen, width >= 1280), where)
        .toEqual({
          small: [],
          cut: [],
          wordless: [],
          twice: [],
          isTitleCrushed: false,
          isTimelineShort: false,
          isStageCrushed: false,
          isStageCovered: false,
        });
    await page.goto("./");
    await expect(app.audit).toHaveAttribute("aria-busy", "false");
    await expectNoFault("the front page");
    for (const name of ["audit", "unreachable", "guard", "patrol-rules", "doorway"]) {
      const scenario = scene(`${name}.json`);
      await app.open({ ...scenario, view: { mode: "plan" } });
      await expect(page).toHaveTitle(`${scenario.title} · Wayleap`);
      await page.waitForLoadState("networkidle");
      await expectNoFault(name);
    }
  });
}
