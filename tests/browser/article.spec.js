import { readFileSync } from "node:fs";
import { Simulation } from "../../dist/library.js";
import { expect, test } from "./playground.js";

const ARTICLE = readFileSync(new URL("../../www/article/article.html", import.meta.url), "utf8");

/** The end of a section's scenario, with some of its top-level fields replaced. */
function outcome(section, changes) {
  const [, json] = ARTICLE.match(new RegExp(`id="${section}".*?application/json">(.*?)</script>`, "s"));
  const simulation = Simulation.create({ ...JSON.parse(json), ...changes });
  simulation.runToEnd();
  return simulation.report();
}

test("what the article tells its reader to try has the effect that it promises", () => {
  const walked = (radius) => outcome("walls", { body: { radius } }).patrol.walked;
  expect(walked(0.65)).toBeGreaterThan(walked(0.4) + 10);

  const jumps = (margin) => outcome("margin", { margin }).course.jumps.length;
  expect([jumps(0), jumps(0.8)]).toEqual([1, 2]);

  const isTrap = (jumpSpeed) => outcome("trap", { body: { jumpSpeed } }).reach.oneWay > 0;
  expect([isTrap(8), isTrap(10)]).toEqual([true, false]);

  const times = (jumpSpeed) => outcome("together", { body: { jumpSpeed } }).panes.map(({ patrol }) => patrol.time);
  const [[walker, jumper], [, weakJumper]] = [times(8), times(5)];
  expect(jumper).toBeLessThan(walker);
  expect(weakJumper).toBe(walker);
});

test("the article's sliders drive a demo, and its prose follows", async ({ app: { page } }) => {
  // Its neighbours would load too, and take most of the time.
  await page.addInitScript(() =>
    addEventListener("DOMContentLoaded", () =>
      document.querySelectorAll("section[id]:not(#gap)").forEach((section) => section.remove()),
    ),
  );
  await page.goto("./article.html#gap");
  const section = page.locator("#gap");
  await expect(section).toContainText("The guard gets there");
  await section.getByRole("slider", { name: "Gap" }).fill("4.7");
  await expect(section).toContainText("It is tight");
  await section.getByRole("slider", { name: "Gap" }).fill("5.6");
  await expect(section).toContainText(/is 5.60 m wide; this body clears 5\.[34]\d m/);
  await expect(section).toContainText("leaves about 4.00 m");
  await section.getByRole("slider", { name: "Jump speed" }).fill("10");
  await expect(section).toContainText("The guard gets there");
  await expect(section).toContainText("leaves about 5.20 m");
});
