import { createHash } from "node:crypto";
import { expect, fragmentOf, Playground, scenarioIn, test } from "./playground.js";

const PLAIN = { version: 1, title: "Plain", patrol: { nodes: { random: 5 } } };

test("a shared link holds the edits, is the address, and gives its reader the same run", async ({
  app,
  page,
  context,
}) => {
  await app.open();
  await app.button("New seed").click();
  await expect(app.field("Seed")).not.toHaveValue("42");
  await app.type("Nodes", 44);
  await expect(app.pane("Nearest")).toContainText("of 44");
  const link = await app.share();
  const seed = Number(await app.field("Seed").inputValue());
  expect(scenarioIn(link)).toMatchObject({ seed, patrol: { nodes: { random: 44 } } });
  await expect(page).toHaveURL(link);

  const reader = new Playground(await context.newPage());
  await reader.page.goto(link);
  for (const visitor of [app, reader]) await visitor.seek(150);
  await expect(reader.figure("State hash")).toHaveText(await app.figure("State hash").innerText());
});

test("a damaged link is an error, and never the default scene", async ({ app, page }) => {
  await page.goto(`./${fragmentOf(PLAIN).slice(0, -6)}`);
  await expect(app.alert).toContainText("damaged or incomplete");
  await expect(app.title).toHaveCount(0);
  await app.choose("A walking course");
  await expect(app.title).toHaveText("A walking course");
  await expect(app.alert).toHaveCount(0);
});

test("a new fragment loads, Back returns, and a damaged one leaves the run on show", async ({ app, page }) => {
  await app.open();
  await page.goto(`./${fragmentOf(PLAIN)}`);
  await expect(app.title).toHaveText("Plain");
  await app.choose("A walking course");
  await expect.poll(() => scenarioIn(page.url()).title).toBe("A walking course");
  await page.goBack();
  await expect(app.title).toHaveText("Plain");
  await page.goto("./#v1.nonsense");
  await expect(app.alert).toContainText("damaged");
  await expect(app.title).toHaveText("Plain");
});

test("markup in a link stays text", async ({ app, page }) => {
  const markup = '<img src="x" onerror="alert(1)"><em>loud</em>';
  await app.open({ ...PLAIN, title: markup, caption: markup, try: markup, panes: [{ name: markup }, { name: "B" }] });
  await expect(app.title).toHaveText(markup);
  await expect(app.pane(markup).getByRole("heading")).toHaveText(markup);
  await expect(page.locator('img[src="x"], em')).toHaveCount(0);
});

test("Share shows the link when the clipboard is refused, and warns of a long one", async ({ app, page }) => {
  await page.addInitScript(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("Refused"))));
  const caption = createHash("shake256", { outputLength: 2000 }).update("incompressible").digest("base64");
  await app.open({ ...PLAIN, caption });
  await app.button("Share").click();
  await expect(page.getByRole("status")).toContainText("Copy this link");
  await expect(page.getByRole("status")).toContainText("cut a link off at 2,000");
  expect(scenarioIn(await page.getByRole("textbox", { name: "Link" }).inputValue()).caption).toBe(caption);
});

test("the front page's address stays clean without WebGL, until the visitor changes something", async ({
  app,
  page,
}) => {
  await app.withoutWebGL();
  await page.addInitScript(() => {
    const replace = history.replaceState.bind(history);
    history.replaceState = (...given) => ((window.firstAddress ??= given[2]), replace(...given));
  });
  await page.goto("./");
  await expect(app.audit).toHaveAttribute("aria-busy", "false");
  await page.getByRole("button", { name: /^2 Trap/ }).click();
  await expect(page).toHaveURL(/#v1/);
  expect(scenarioIn(await page.evaluate(() => window.firstAddress)).view.finding).toBe("trap-1");
});
