// Levels that move, as they are drawn and explained.
import { expect, fragmentOf, test } from "./playground.js";

const isProp = (r, g, b) => b > r + 40 && r > g + 12 && g < 120;
const isStripe = (r, g, b) => r > g + 15 && r < 90 && g < 45 && b < 30;
const isHazard = (r, g, b) => r > 140 && r > 2 * g && b < 30;
const isThrown = (r, g, b) => r < 40 && g > 110 && g > b + 25;

const BARE = ["Navmesh", "Polygons", "Prop path", "Timed link", "Wire", "Trail", "Route ahead", "Reached"];

/** The bot throws the key, which sinks the gate into the floor. */
const GATE = {
  version: 1,
  level: {
    boxes: [{ min: [0, -4, 0], max: [16, 0, 4] }],
    props: [{ min: [9, 0, -0.5], max: [11, 3, 4.5], path: [[0, -3.5, 0]], speed: 8, when: { switch: "Key" } }],
    switches: [{ name: "Key", at: [4, 0.9, 2] }],
  },
  course: { start: [1, 0, 2], checkpoints: [{ at: [15, 0.5, 2] }] },
};
const QUAYS = [
  { min: [0, -1, 0], max: [4, 0, 4] },
  { min: [20, -1, 0], max: [24, 0, 4] },
];
/** It starts at the far quay, and is at the near one from 5 to 7 s of every 10. */
const FERRY = {
  version: 1,
  level: {
    boxes: QUAYS,
    props: [{ name: "<b>Ferry</b>", min: [16, -0.5, 0], max: [20, 0, 4], path: [[-12, 0, 0]], speed: 4, wait: 2 }],
  },
  body: { jumpSpeed: 0 },
  course: { start: [1, 0, 2], checkpoints: [{ at: [23, 0.5, 2] }] },
};

const count = (app, matches) => expect.poll(() => app.countPixels("Run", matches));

for (const mode of ["plan", "3d"]) {
  test(`in ${mode}, a gate is solid until its key is thrown, and then the floor hides it`, async ({ app }) => {
    await app.open({ ...GATE, view: { mode, hidden: BARE } });
    await count(app, isProp).toBeGreaterThan(1500);
    const shut = await app.countPixels("Run", isProp);
    expect(await app.countPixels("Run", isThrown)).toBe(0);
    await app.seek(120);
    await count(app, isThrown).toBeGreaterThan(20);
    // Its ends stand out beyond the floor's sides.
    await count(app, isProp).toBeLessThan(0.75 * shut);
    await count(app, isProp).toBeGreaterThan(0.05 * shut);
    await app.button("Prop").click();
    await count(app, isProp).toBeLessThan(0.01 * shut);
  });

  test(`in ${mode}, a deadly prop is striped, and a slice under it takes it away`, async ({ app, page }) => {
    const props = [{ min: [6, 3, 0], max: [10, 4, 4], path: [[4, 0, 0]], hazard: true }];
    const scenario = { version: 1, level: { boxes: GATE.level.boxes, props } };
    await app.open({ ...scenario, view: { mode, hidden: BARE } });
    for (const colour of [isStripe, isHazard]) await count(app, colour).toBeGreaterThan(500);
    await page.goto(`./${fragmentOf({ ...scenario, view: { mode, hidden: BARE, slice: 2 } })}`);
    await count(app, isHazard).toBe(0);
  });
}

test("a timed link says what it joins and when, and its window is on the timeline", async ({ app, page }) => {
  await app.open(FERRY);
  await expect(app.verdict).toContainText("Every checkpoint is reached");
  const links = await app.exportedLinks("Tight too", "Unreachable too");
  const boarding = links.findIndex(({ timed, from }) => timed.toProp === 0 && from[0] < 5);
  await page.keyboard.press("Escape");
  const card = page.getByRole("status").filter({ hasText: "Timed link" });
  for (let link = 0; link <= boarding; link++) {
    await app.stage.press("]");
    await expect(card).toContainText(`Link ${link + 1} of ${links.length}`);
  }
  await expect(card).toContainText(
    /from the floor onto <b>Ferry<\/b>\. Open from [45][.\d]* to [67][.\d]* s, and again every 10 s/,
  );

  const timeline = page.getByLabel("Timeline");
  const [track, band] = [await timeline.boundingBox(), await page.locator(".window-marks i").boundingBox()];
  const end = Number(await timeline.getAttribute("max")) / 60;
  const middle = (end * (band.x + band.width / 2 - track.x)) / track.width;
  expect(Math.abs(middle - 6)).toBeLessThan(0.5);
});

test("the plan's SVG says how long the route waits", async ({ app, page }) => {
  await app.open(FERRY);
  await app.seek(10);
  await app.button("Export").click();
  const download = page.waitForEvent("download");
  await app.button("SVG of the plan").click();
  const svg = Buffer.concat(await (await (await download).createReadStream()).toArray());
  // Half a second's walk, and the ferry is in at 5 s.
  expect(String(svg)).toMatch(/>4\.\d s<\/text>/);
});

test("the article's ferry is jumped from, ridden or passed over", async ({ app: { page } }) => {
  await page.addInitScript(() =>
    addEventListener("DOMContentLoaded", () =>
      document.querySelectorAll("section[id]:not(#ferry)").forEach((section) => section.remove()),
    ),
  );
  await page.goto("./article.html#ferry");
  const verdict = page.locator("#ferry figcaption");
  await expect(verdict).toContainText("jumps off early");
  await page.getByLabel("The guard can jump").uncheck();
  await expect(verdict).toContainText("rides the ferry all the way");
  await page.getByRole("slider", { name: "Head start" }).fill("2");
  await expect(verdict).toContainText("goes round by the bridge");
});
