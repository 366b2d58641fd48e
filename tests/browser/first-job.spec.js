import { expect, floorObj, test } from "./playground.js";

// Seen from above, a shelf 2.3 m up covers the middle of the floor. The body jumps 1.6 m.
const SHELF = "v 6 2.3 6\nv 6 2.3 14\nv 14 2.3 14\nv 14 2.3 6\nf -4 -3 -2 -1\n";

test("a newcomer opens a level, learns why a ledge is out of reach, mends it and exports the links", async ({
  app,
  page,
}) => {
  await app.withoutWebGL();
  await app.open();
  await app.drop({ "yard.obj": floorObj(20, 20) + SHELF });
  await app.button("Open").click();
  await expect(app.title).toHaveText("yard.obj");
  await expect(app.audit).toContainText("No findings");
  await app.expectNavmesh();
  const { x, y, width, height } = await app.frame();
  await page.mouse.click(x + width / 2, y + height / 2);
  await app.button("Find out why").click();
  await expect(app.verdict).toContainText("2.30 m high");
  await app.button("Import settings").click({ trial: true });
  await app.verdict.getByRole("button", { name: /^Fix the level/ }).click();
  await expect(app.verdict).not.toContainText("cannot be reached");

  const links = await app.exportedLinks();
  expect(links.some(({ kind, to }) => kind === "jump" && Math.abs(to[1] - 2.3) < 0.05)).toBe(true);
});
