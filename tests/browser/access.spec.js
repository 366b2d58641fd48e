// The page without a mouse or without sight: axe's rules in both themes, and Tab through every control.
import AxeBuilder from "@axe-core/playwright";
import { expect, floorObj, fragmentOf, scene, test } from "./playground.js";

const press =
  (...names) =>
  async (app) => {
    for (const name of names) await app.button(name).click();
  };

/** By name: a scene, what is done to it, and the text by which that is known to be on show. */
const STATES = {
  "a verdict with its fixes": ["unreachable", press(), "Fix the level"],
  "an audit": ["audit", press(/^4 Escape/, "Find a fix", "Accept as intended"), "Fix the level"],
  "an audit of two bodies": [
    "audit",
    (app) =>
      app.page
        .getByText("Compare with another body")
        .click()
        .then(() => press("Double jump")(app)),
    "As it is (6)",
  ],
  "the gallery": ["gap", press("Scenes"), "Start here"],
  "a link's card": ["gap", (app) => app.page.keyboard.press("]"), "Tolerance"],
  "the editor": ["gap", (app) => press("Edit")(app).then(() => app.field("Selection").selectOption("Box 1")), "Snap"],
  "the JSON": ["gap", press("JSON"), "JSON"],
  sharing: ["gap", press("Share"), "Link copied"],
  embedding: ["gap", press("Share", "Embed…"), "Embed"],
  exporting: ["gap", press("Share", "Export…"), "Arcs OBJ"],
  "an import": ["gap", (app) => app.drop({ "floor.obj": floorObj(20, 10) }), "triangles"],
  "a refusal": ["gap", (app) => app.drop({ "bad.json": "{" }), "bad.json"],
  "a race": ["trace-failures", press("Race all methods"), "Splits"],
  "the voxel slice": [
    "gap",
    (app) => app.page.getByLabel("Method", { exact: true }).selectOption("Voxel search"),
    "Dense grid",
  ],
  "the cell slice": ["flyer", press(), "Cells"],
  "the lab": ["patrol-best", press("Lab"), "Many seeds"],
  "a sweep": ["patrol-rules", press("Lab", "Many seeds", "Run the sweep"), "seeds 0 to"],
  "the debugger": ["guard", press(), "entries"],
  "the range": ["range", press(), "Shooting"],
  "a comparison of maps": ["funnel", press(), "Funnel"],
  "a crowd": ["doorway", press(), "overlap"],
};

async function seriousFaults(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}

async function expectNoSeriousFault(page) {
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveCSS("color-scheme", new RegExp(colorScheme));
    expect.soft(await seriousFaults(page), colorScheme).toEqual([]);
  }
}

/** Tabs once round the page. Whatever is a control, or has the cursor of one, must get the focus and be in sight then. */
async function tabFaults(page) {
  const tour = await page.evaluateHandle(() => ({ visited: new Set(), unseen: [], last: undefined }));
  const isBackAtStart = (state) => {
    const focused = document.activeElement;
    // A stop in the browser's own bar, or a second one within a control.
    if (focused === document.body || focused === state.last) return false;
    if (state.visited.has(focused)) return true;
    const { left, right, top, bottom } = focused.getBoundingClientRect();
    if (right <= 0 || bottom <= 0 || left >= innerWidth || top >= innerHeight) state.unseen.push(focused.outerHTML);
    state.visited.add((state.last = focused));
    return false;
  };
  do await page.keyboard.press("Tab");
  while (!(await tour.evaluate(isBackAtStart)));

  return tour.evaluate(({ visited, unseen }) => {
    const controls = "button, a[href], input, select, textarea, summary";
    // The timeline's marks are too many to tab through, so J and K step through them.
    const exempt = ":disabled, option, .timeline button";
    const reached = [...visited].filter((element) => element.role !== "application");
    const passedOver = [...(document.querySelector(":modal") ?? document.body).querySelectorAll("*")]
      .filter((element) => element.matches(controls) || getComputedStyle(element).cursor === "pointer")
      .filter((element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(exempt))
      .filter((element) => !visited.has(element))
      .filter((element) => {
        const whole = element.closest("tr, label") ?? element;
        return element.matches(controls) || !reached.some((other) => whole.contains(other) || other.contains(whole));
      });
    return { unseen, passedOver: passedOver.map(({ outerHTML }) => outerHTML) };
  });
}

const expectTabToReachEverything = async (page) =>
  expect(await tabFaults(page)).toEqual({ unseen: [], passedOver: [] });

async function tabTo(locator) {
  await expect(locator).toBeVisible();
  while (!(await locator.evaluate((element) => element === document.activeElement)))
    await locator.page().keyboard.press("Tab");
}

function check(name, title) {
  const [file, arrange, sign] = STATES[name];
  test(title, async ({ app, page }) => {
    await app.withoutWebGL();
    const scenario = scene(`${file}.json`);
    await app.open({ ...scenario, view: { ...scenario.view, mode: "plan" } });
    await arrange(app);
    await expect(page.getByText(sign).filter({ visible: true }).first()).toBeVisible();
    await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
    await expectNoSeriousFault(page);
    await expectTabToReachEverything(page);
  });
}

Object.keys(STATES).forEach((name) => check(name, `${name} is accessible`));

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 } });
  for (const name of ["an audit", "the gallery", "a race", "the lab"]) check(name, `${name} is accessible`);
});

test("the checks notice faults that are planted", async ({ app, page }) => {
  await app.open();
  await app.button("Share").evaluate((button) => (button.tabIndex = -1));
  await app
    .button("Step back")
    .evaluate((button) => ["aria-label", "title"].forEach((name) => button.removeAttribute(name)));
  await app.clock.evaluate(({ style }) => Object.assign(style, { color: "#ddd", cursor: "pointer" }));
  expect((await seriousFaults(page)).join()).toMatch(/button-name.*color-contrast/s);
  expect((await tabFaults(page)).passedOver.join()).toMatch(/Share.*timer/s);
});

test("play is accessible", async ({ app, page }) => {
  await app.open(scene("gap.json"));
  await page.keyboard.press("p");
  await expect(page.getByText("The clock starts when you move")).toBeVisible();
  await expectNoSeriousFault(page);
});

test("an embed is accessible", async ({ app, page }) => {
  await page.goto(`./embed.html${fragmentOf(scene("gap.json"))}`);
  await expect(app.button("Play")).toBeVisible();
  await expectNoSeriousFault(page);
  await expectTabToReachEverything(page);
});

test("an embed of an audit is accessible", async ({ app, page }) => {
  await page.goto(`./embed.html${fragmentOf({ ...scene("audit.json"), view: { finding: "trap-1" } })}`);
  await expect(app.audit).toContainText("Find a fix");
  await expectNoSeriousFault(page);
  await expectTabToReachEverything(page);
});

test("the article is accessible", async ({ page }) => {
  await page.goto("./article.html");
  await expectNoSeriousFault(page);
});

test("by keyboard alone, a newcomer finds where to start, mends the level and shares it", async ({ app, page }) => {
  await app.open();
  const steps = [
    app.button("Scenes"),
    page.getByRole("button", { name: "Can a player get round this level?" }),
    page.getByRole("button", { name: /^2 Trap/ }),
    app.button("Find a fix"),
    page.getByRole("button", { name: "Fix the level" }),
  ];
  for (const control of steps) {
    await tabTo(control);
    await page.keyboard.press("Enter");
  }
  await expect(app.audit).toContainText("5 findings");
  await tabTo(app.button("Share"));
  await page.keyboard.press("Space");
  await expect(page.getByText("Link copied")).toBeVisible();
});
