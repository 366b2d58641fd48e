import { expect, test } from "./playground.js";

const box = (min, max) => ({ min, max });
const course = (boxes, at) => ({
  version: 1,
  level: { boxes },
  course: { start: [2, 0, 2], checkpoints: [{ at }] },
  view: { mode: "plan" },
});

test("a beam is walked, said to be tight, and exported with its path", async ({ app }) => {
  await app.withoutWebGL();
  const beam = box([6, -0.3, 1.85], [16, 0, 2.15]);
  await app.open(course([box([0, -1, 0], [6, 0, 4]), box([16, -1, 0], [22, 0, 4]), beam], [19, 0, 2]));
  await expect(app.verdict).toContainText("Every checkpoint is reached");
  // Half the beam, and the 0.285 m by which the body stands out over an edge, less what the route is off its middle.
  await expect(app.verdict).toContainText(/Tight.*it allows 0\.[34]\d m of error/);
  await expect(app.button("Narrow walk")).toBeVisible();

  const links = await app.exportedLinks("Tight too");
  expect(links.map(({ kind, tight }) => [kind, tight])).toEqual(Array(2).fill(["walk", true]));
  expect(links.every(({ path }) => path.every(([, , z]) => Math.abs(z - 2) < 0.44))).toBe(true);
});

for (const fix of ["Fix the body", "Fix the level"]) {
  test(`after Find out why near an edge, "${fix}" puts that floor in reach`, async ({ app, page }) => {
    await app.withoutWebGL();
    // The middle of the picture is 0.5 m inside the ledge.
    await app.open(course([box([0, -1, 0], [9.5, 0, 4]), box([9.5, -1, 0], [20, 2.6, 4])], [4, 0, 2]));
    await expect(app.button("Out of reach")).toBeVisible();
    const { x, y, width, height } = await app.frame();
    await page.mouse.click(x + width / 2, y + height / 2);
    await app.button("Find out why").click();
    await expect(app.verdict).toContainText("2.60 m high");
    await app.verdict.getByRole("button", { name: new RegExp(`^${fix}`) }).click();
    await expect(app.verdict).toContainText("Every checkpoint is reached");
    // The ledge is the only floor above 1 m, however far it has been lowered.
    expect((await app.exportedLinks("Tight too")).some(({ to }) => to[1] > 1)).toBe(true);
  });
}
