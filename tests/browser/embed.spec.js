// Embeds as they are met: inside someone else's page, on another origin, in a sandbox, or from disk.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import sirv from "sirv";
import { Simulation } from "../../dist/library.js";
import { findFirefox, NO_FIREFOX } from "../../scripts/setup.js";
import { example } from "../manual.js";
import { test as base, expect, floorObj, fragmentOf, scenarioIn, scene } from "./playground.js";

const SITE = new URL("../../dist/site/", import.meta.url);
const MARKUP = `</script><img src=x onerror="document.title='ran'"> & "so on"`;
const GAP = {
  version: 1,
  title: MARKUP,
  level: {
    boxes: [
      { min: [0, -1, 0], max: [6, 0, 4] },
      { min: [9, -1, 0], max: [15, 0, 4] },
    ],
  },
  course: { start: [2, 0, 2], checkpoints: [{ at: [13, 0, 2] }] },
};
const PATROL = scene("patrol-rules.json");
const FILLER = '<div style="height: 3000px"></div>';

function hashAt(scenario, tick) {
  const simulation = Simulation.create(scenario);
  if (tick === Infinity) simulation.runToEnd();
  else simulation.step(tick);
  return simulation.stateHash;
}

const test = base.extend({
  /** Starts a server, and gives its address. */
  serve: async ({ app }, use) => {
    const servers = [];
    await use(async (listener) => {
      const server = createServer(listener).listen(0, "127.0.0.1");
      servers.push(server);
      await once(server, "listening");
      return `http://127.0.0.1:${server.address().port}/`;
    });
    await app.page.goto("about:blank");
    servers.forEach((server) => server.close().closeAllConnections());
  },
  /** The built site, under a sub-path and with no CORS headers. */
  site: async ({ serve }, use) => {
    const files = sirv(fileURLToPath(SITE), { dev: true });
    const address = await serve((request, response) => {
      request.url = request.url.startsWith("/wayleap/") ? request.url.slice("/wayleap".length) : "/nothing";
      files(request, response);
    });
    await use(`${address}wayleap/`);
  },
  /** Serves a page on an origin of its own, and gives its address. */
  blog: ({ serve }, use) =>
    use((body) =>
      serve((_, response) =>
        response
          .setHeader("content-type", "text/html")
          .end(`<!doctype html><meta name="viewport" content="width=device-width"><body style="margin: 0">${body}`),
      ),
    ),
});

const scrolled = (page) => page.evaluate(() => scrollY);
const button = (embed, name) => embed.getByRole("button", { name, exact: true });
const picture = (embed) => embed.locator(".stage canvas").evaluate((canvas) => canvas.toDataURL());

test("an article on another origin drives a demo through its API", async ({ page, site, blog }) => {
  await page.goto(
    await blog(`
      <script src="${site}wayleap-demo.js"></script>
      <wayleap-demo id="near" controls="caption legend play" hide="Polygons" theme="dark">
        <script type="application/json">${JSON.stringify(GAP).replaceAll("<", "\\u003c")}</script>
      </wayleap-demo>
      ${FILLER}
      <wayleap-demo id="far" scenario="#v1.damaged"></wayleap-demo>
      <script>
        const [near, far] = document.querySelectorAll("wayleap-demo");
        const heard = {};
        for (const name of ["report", "outcome"]) near.addEventListener(name, ({ detail }) => (heard[name] = detail));
        const early = Promise.all([near.set("body.runSpeed", 5), near.seek(30), near.step(), near.step(-11)]);
      </script>`),
  );
  const embed = page.frameLocator("#near iframe");
  const slower = { ...GAP, body: { runSpeed: 5 } };
  const refusal = (call) => page.evaluate(`${call}.then(() => "accepted", ({ message }) => message)`);

  await test.step("calls made before it has loaded wait, and run in order", async () => {
    const reports = await page.evaluate("early");
    expect(reports.map(({ tick }) => tick)).toEqual([0, 30, 31, 20]);
    expect(reports[3].stateHash).toBe(hashAt(slower, 20));
    expect((await page.evaluate("near.seek(Infinity)")).stateHash).toBe(hashAt(slower, Infinity));
    await expect.poll(() => page.evaluate("heard.report.finished")).toBe(true);
  });

  await test.step("it has the author's options, a description and a link, and markup stays text", async () => {
    await expect(embed.getByRole("heading", { level: 1 })).toHaveText(MARKUP);
    await expect(embed.getByRole("img", { name: MARKUP })).toHaveAccessibleName(/reaches 1 of 1 checkpoints/);
    await expect(embed.locator("img")).toHaveCount(0);
    await expect(embed.locator("html")).toHaveCSS("color-scheme", "dark");
    await expect(button(embed, "Polygons")).toHaveAttribute("aria-pressed", "false");
    await expect(embed.getByLabel("Timeline")).toHaveCount(0);
    const link = await embed.getByRole("link", { name: "Open in Wayleap" }).getAttribute("href");
    expect([link.split("#")[0], scenarioIn(link).body.runSpeed]).toEqual([site, 5]);
  });

  await test.step("a bad call is refused and changes nothing, and a stranger's message is ignored", async () => {
    expect(await refusal(`near.set("body.gravity", -1)`)).toContain("body.gravity");
    expect(await refusal(`near.set("__proto__.polluted", 1)`)).toContain("__proto__");
    expect(await refusal(`near.set("course.start", [99, 0, 99])`)).toContain("course.start");
    expect(await refusal(`near.set("body..radius", 1)`)).toContain("A path looks like");
    expect(await refusal(`near.seek("soon")`)).toContain("a number");
    await embed.locator("html").evaluate(() => {
      postMessage({ wayleap: "call", id: 0, call: { name: "seek", ticks: 3 } }, "*");
      parent.postMessage({ wayleap: "outcome", detail: "nonsense" }, "*");
    });
    await page.evaluate(() => postMessage({ wayleap: "outcome", detail: { panes: [] } }, "*"));
    expect((await page.evaluate("near.report()")).stateHash).toBe(hashAt(slower, Infinity));
    expect(await page.evaluate("heard.outcome.panes.length")).toBe(1);
    await expect(embed.getByRole("alert")).toHaveCount(0);
  });

  await test.step("a dragged slider ends on its last value, and the outcome says why the gap is too wide", async () => {
    await page.evaluate(`Promise.all([10, 11, 12, 13].map((x) => near.set("level.boxes[1].min[0]", x - 0.5)))`);
    await expect.poll(() => page.evaluate("heard.outcome.panes[0].course.legs[0].reason?.kind")).toBe("gap");
    await page.evaluate(`near.set("level.boxes[1].min[0]", 9)`);
  });

  await test.step("off screen it pauses, and the far demo loads only when it is near", async () => {
    await expect(page.locator("#far iframe")).toHaveCount(0);
    expect((await page.evaluate("near.play()")).playing).toBe(true);
    await page.locator("#far").scrollIntoViewIfNeeded();
    await expect.poll(() => page.evaluate("heard.report.playing")).toBe(false);
    await expect(page.frameLocator("#far iframe").getByRole("alert")).toContainText("cannot be opened");
    expect(await refusal("far.play()")).toMatch(/link/);
    await page.evaluate(() => scrollTo(0, 0));
    await expect.poll(() => page.evaluate("heard.report.playing")).toBe(true);
  });
});

test.describe("on a 280 px touch screen", () => {
  test.use({ viewport: { width: 280, height: 600 }, hasTouch: true });

  test("a sandboxed embed runs, and leaves scrolling to its host unless asked", async ({ page, site, blog }) => {
    const frame = `<iframe sandbox="allow-scripts" style="width: 100%; height: 420px; border: 0"
      src="${site}embed.html${fragmentOf(PATROL)}&controls=scores,legend,play,timeline,camera"></iframe>`;
    await page.goto(await blog(frame + FILLER));
    const embed = page.frameLocator("iframe");
    await expect(embed.getByRole("img", { name: /length of 3\.5873.*length of 5\.8456/ })).toBeVisible();
    await embed.getByLabel("Timeline").press("End");
    await expect(embed.getByRole("region", { name: "One step back" })).toContainText("5.8456");
    for (const control of await embed.locator(".bar :is(button, input, a):visible").all()) {
      const { x, width } = await control.boundingBox();
      expect([x >= 0, width >= 32, x + width <= 280]).toEqual([true, true, true]);
    }

    const touch = await page.context().newCDPSession(page);
    const swipe = async () => {
      const send = (type, ...touchPoints) => touch.send("Input.dispatchTouchEvent", { type, touchPoints });
      await send("touchStart", { x: 140, y: 260 });
      for (const y of [240, 220, 200]) await send("touchMove", { x: 140, y });
      await send("touchCancel");
    };
    const wheel = async () => {
      await page.mouse.move(140, 200);
      await page.mouse.wheel(0, 40);
    };
    const expectScrollBy = async (gesture) => {
      const [before, at] = [await picture(embed), await scrolled(page)];
      await gesture();
      await expect.poll(() => scrolled(page)).toBeGreaterThan(at);
      expect(await picture(embed)).toBe(before);
    };

    await button(embed, "Pan and zoom").click();
    for (const gesture of [wheel, swipe]) {
      const before = await picture(embed);
      await gesture();
      await expect.poll(() => picture(embed)).not.toBe(before);
    }
    expect(await scrolled(page)).toBe(0);
    await button(embed, "Done").click();
    for (const gesture of [swipe, wheel]) await expectScrollBy(gesture);

    await embed.getByRole("link", { name: "Open in Wayleap" }).click();
    await expect(embed.getByRole("textbox", { name: "Link" })).toHaveValue(new RegExp(`^${site}#v1\\.`));
  });
});

test("the element runs from file://, and autoplay is the author's choice", async ({ app: { page } }, testInfo) => {
  const file = testInfo.outputPath("article.html");
  const demo = (more) => `<wayleap-demo ${more} style="height: 280px" scenario="${fragmentOf(PATROL)}"></wayleap-demo>`;
  writeFileSync(file, `<!doctype html><script src="${SITE}wayleap-demo.js"></script>${demo("autoplay")}${demo("")}`);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.goto(pathToFileURL(file).href);
  const [moving, still] = await page.locator("wayleap-demo").all();
  await expect.poll(() => moving.evaluate(async (demo) => (await demo.report()).tick)).toBeGreaterThan(10);
  expect(await still.evaluate((demo) => demo.report())).toMatchObject({ playing: false, tick: 0 });
  expect((await still.evaluate((demo) => demo.seek(200))).stateHash).toBe(hashAt(PATROL, 200));
  await button(still.frameLocator("iframe"), "Pan and zoom").click();
  await expect(still.frameLocator("iframe").getByRole("application")).toBeFocused();
  await moving.hover();
  await expect(still.frameLocator("iframe").getByRole("application")).toHaveCount(0);
});

test("the dialog's snippets run in a blog, with the author's choices and with markup as text", async ({
  app,
  page,
  site,
  blog,
}) => {
  await page.goto(site + fragmentOf({ ...PATROL, title: MARKUP }));
  await app.seek(30);
  await app.button("Share").click();
  await app.button("Embed…").click();
  const dialog = page.getByRole("dialog", { name: "Embed" });
  await dialog.getByLabel("Caption").check();
  await expect(dialog.frameLocator("iframe").getByRole("heading", { level: 1 })).toHaveText(MARKUP);
  await dialog.getByLabel("Open at this moment").check();
  await expect(dialog).toContainText("paused at 0.50 s");
  await dialog.getByLabel("Theme").selectOption("dark");
  await dialog.getByLabel("Description").fill(`Seen: ${MARKUP}`);
  const iframe = await dialog.getByLabel("Snippet").inputValue();
  await button(dialog, "Element").click();
  const element = await dialog.getByLabel("Snippet").inputValue();
  const line = await dialog.locator("code", { hasText: "querySelector" }).textContent();
  await dialog.getByLabel("Hosted at").fill("not a url");
  await expect(dialog.getByRole("alert")).toContainText("not a web address");
  await expect(button(dialog, "Copy")).toBeDisabled();
  await dialog.getByLabel("Hosted at").fill("example.org/tools/wayleap/embed.html");
  await expect(dialog.getByLabel("Snippet")).toHaveValue(
    element.replaceAll(site, "https://example.org/tools/wayleap/"),
  );
  await page.keyboard.press("Escape");
  await expect(dialog).toHaveCount(0);

  await page.goto(await blog(iframe + element));
  await expect(page.locator("iframe")).toHaveCount(2);
  await expect(page.locator("img")).toHaveCount(0);
  for (const frame of await page.locator("iframe").all()) {
    await expect(frame.contentFrame().getByRole("img", { name: `Seen: ${MARKUP}` })).toBeVisible();
    await expect(frame.contentFrame().locator("html")).toHaveCSS("color-scheme", "dark");
    await expect(frame.contentFrame().getByRole("timer")).toHaveText("0.50 s");
  }
  expect((await page.evaluate(line)).stateHash).toBe(hashAt({ ...PATROL, seed: 7 }, 30));
});

/** Saves what is on show as a web page, and gives the file's address. */
async function savedPage(app, testInfo) {
  const [download] = await Promise.all([app.page.waitForEvent("download"), app.button("Save as a web page").click()]);
  await download.saveAs(testInfo.outputPath("saved.html"));
  return pathToFileURL(testInfo.outputPath("saved.html")).href;
}

test("a saved race opens at its moment, with times, the winner, and a miss's reason and fix", async ({
  app,
  page,
}, testInfo) => {
  const runner = (name, body) => ({ name, patch: { body } });
  const panes = [runner("Weak", { jumpSpeed: 2 }), runner("Slow", { runSpeed: 5 }), runner("Quick", { runSpeed: 10 })];
  await app.open({ ...GAP, panes, view: { ghosts: true } });
  await app.seek(30);
  await app.share();
  await page.getByLabel("Open at this moment").check();
  await expect(page.getByText("paused at 0.50 s")).toBeVisible();
  const saved = await savedPage(app, testInfo);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.goto(saved);

  // The checkpoint is touched after 10.1 m, or a little more.
  const runners = page.getByRole("group", { name: "Runners" });
  await expect(runners.getByRole("heading")).toHaveText(/^“Quick” wins in 1\.[01]\d s$/);
  await expect(runners.getByRole("button")).toHaveText([/Quick 1\.[01]\d s/, /Slow 2\.[01]\d s/, /Weak 0 of 1/]);
  await expect(app.verdict).toContainText(/Weak: checkpoint 1 cannot be reached.*is 3\.00? m wide/);
  await expect(app.clock).toHaveText("0.50 s");
  await expect(app.button("Play")).toBeVisible();
  await app.button(/^Fix the body/).click();
  await expect(app.verdict).toContainText("Every checkpoint is reached");
});

test("an old browser is told what it needs, by the page, an embed and a saved page", async ({
  app,
  page,
}, testInfo) => {
  await app.open(GAP);
  await app.share();
  const addresses = ["./", `./embed.html${fragmentOf(GAP)}`, await savedPage(app, testInfo)];
  const old = await page.context().newPage();
  await old.addInitScript(() => (CSS.supports = (condition) => !condition.includes("light-dark")));
  for (const address of addresses) {
    await old.goto(address);
    await expect(old.locator("body")).toContainText(/too old.*Chrome or Edge 123, Firefox 125, Safari 17\.5/s);
  }
});

/** Once two in a row are alike. */
async function stillShot(locator) {
  const [first, second] = [await locator.screenshot(), await locator.screenshot()];
  return first.equals(second) ? first : stillShot(locator);
}

/** Counts a frame's living workers and graphics contexts. */
function countHoldings() {
  const [workers, contexts] = [new Set(), new Set()];
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      workers.add(this);
    }
    terminate() {
      workers.delete(this);
      super.terminate();
    }
  };
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    const context = getContext.call(this, kind, ...rest);
    if (context && kind === "webgl2") contexts.add(context);
    return context;
  };
  window.holdings = () => [workers.size, [...contexts].filter((context) => !context.isContextLost()).length];
}

test("of 18 embeds, those far off give up their worker and 3D, and come back as they were", async ({
  app: { page },
  site,
  blog,
}) => {
  test.slow();
  const link = fragmentOf({ ...GAP, view: { mode: "3d" } });
  const [controls, style] = ["legend,play,timeline,camera", "width: 360px; height: 260px; display: block"];
  const pair = `<wayleap-demo class="demo" scenario="${link}" controls="${controls}" style="${style}"></wayleap-demo>${FILLER}
    <iframe class="demo" src="${site}embed.html${link}&controls=${controls}" style="${style}"></iframe>${FILLER}`;
  await page.addInitScript(countHoldings);
  await page.goto(await blog(`<script src="${site}wayleap-demo.js"></script>${pair.repeat(9)}`));
  const demos = await page.locator(".demo").all();
  const [element, plain] = demos;
  const inside = (demo) => (demos.indexOf(demo) % 2 ? demo : demo.locator("iframe")).contentFrame();
  const holdings = (demo) =>
    inside(demo)
      .locator("html")
      .evaluate(() => window.holdings());
  const visit = async (demo) => {
    await demo.evaluate((demo) => demo.scrollIntoView());
    await expect.poll(() => holdings(demo)).toEqual([1, 1]);
    await expect
      .poll(() =>
        inside(demo)
          .locator(".stage canvas")
          .evaluate((canvas) => !canvas.getContext("2d")),
      )
      .toBe(true);
  };

  const looks = new Map();
  for (const demo of [element, plain]) {
    await visit(demo);
    if (demo === element) await demo.evaluate((demo) => demo.set("body.runSpeed", 5));
    await expect(inside(demo).getByRole("img", { name: /reaches 1 of 1/ })).toBeVisible();
    await inside(demo).getByLabel("Timeline").fill("40");
    await button(inside(demo), "Polygons").click();
    await button(inside(demo), "Pan and zoom").click();
    for (const key of ["+", "ArrowLeft", "Escape"]) await page.keyboard.press(key);
    await page.mouse.move(900, 0);
    looks.set(demo, await stillShot(inside(demo).locator(".frame")));
  }
  await visit(demos[2]);
  await button(inside(demos[2]), "Play").click();
  for (const demo of demos.slice(3)) await visit(demo);
  for (const demo of demos.slice(0, -1)) await expect.poll(() => holdings(demo)).toEqual([0, 0]);

  const { stateHash } = await element.evaluate((demo) => demo.step(1));
  expect(stateHash).toBe(hashAt({ ...GAP, body: { runSpeed: 5 } }, 41));
  await element.evaluate((demo) => demo.step(-1));
  expect(await holdings(element)).toEqual([1, 0]);
  for (const [demo, look] of looks) {
    await visit(demo);
    await expect.poll(async () => look.equals(await inside(demo).locator(".frame").screenshot())).toBe(true);
    await button(inside(demo), "Play").click();
    await expect(inside(demo).getByLabel("Timeline")).not.toHaveValue("40");
  }
  await visit(demos[2]);
  await expect(button(inside(demos[2]), "Pause")).toBeVisible();
});

test("a saved page runs from disk with its mesh, and asks for nothing else", async ({ app, page }, testInfo) => {
  const level = { mesh: { url: "floor.obj" } };
  await app.open(PATROL);
  await app.drop({
    "floor.obj": floorObj(15, 4),
    "walk.json": JSON.stringify({ ...GAP, title: `<!--<script>${MARKUP}`, level }),
  });
  await expect(app.verdict).toContainText("Every checkpoint is reached");
  const [time] = (await app.verdict.textContent()).match(/[\d.]+ s/);
  await app.button("Share").click();
  const [saved, requests] = [await savedPage(app, testInfo), []];
  page.on("request", (request) => request.url().startsWith("blob:") || requests.push(request.url()));
  await page.goto(saved);
  await expect(app.title).toHaveText(`<!--<script>${MARKUP}`);
  await expect(page.getByRole("img", { name: `reaches 1 of 1 checkpoints in ${time}` })).toBeVisible();
  await expect(page.locator("img")).toHaveCount(0);
  expect(requests).toEqual([saved]);
});

test("the manual's slider drives a demo", async ({ page, site, blog }) => {
  await page.goto(
    await blog(`
      <script src="${site}wayleap-demo.js"></script>
      <wayleap-demo scenario="${fragmentOf(GAP)}"></wayleap-demo>
      <input id="slider" type="range" max="8" value="8"><output id="output"></output>
      <script>${example("sharing#scripting-an-embed", "js")}</script>`),
  );
  await expect(page.locator("output")).toHaveText("1");
  await page.locator("#slider").fill("1");
  await expect(page.locator("output")).toHaveText("0");
});

test("Firefox, with no WebGL, draws the plan and reaches Node.js's state hash", async ({ site, blog }) => {
  test.skip(!findFirefox(), NO_FIREFOX);
  const scenario = { ...GAP, view: { mode: "3d" } };
  const address = await blog(`
    <script src="${site}wayleap-demo.js"></script>
    <wayleap-demo scenario="${fragmentOf(scenario)}"></wayleap-demo>`);
  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: findFirefox(),
    timeout: 0,
    extraPrefsFirefox: { "webgl.disabled": true },
  });
  try {
    const [page] = await firefox.pages();
    await page.goto(address);
    const { stateHash } = await page.$eval("wayleap-demo", (demo) => demo.seek(Infinity));
    expect(stateHash).toBe(hashAt(scenario, Infinity));
    const embed = page.frames().find((frame) => frame !== page.mainFrame());
    await embed.waitForFunction(() => document.querySelector(".stage canvas")?.getContext("2d"));
  } finally {
    await firefox.close();
  }
});

test("embeds on one page share one download of each file", async ({ page, serve, blog }) => {
  const [files, asked] = [sirv(fileURLToPath(SITE), { maxAge: 600 }), []];
  const site = await serve((request, response) => (asked.push(request.url), files(request, response)));
  const demo = (seed) =>
    `<wayleap-demo scenario="${fragmentOf({ ...PATROL, seed })}" style="height: 200px"></wayleap-demo>`;
  await page.goto(await blog(`<script src="${site}wayleap-demo.js"></script>${[1, 2, 3].map(demo).join("")}`));
  await page.evaluate(() => Promise.all([...document.querySelectorAll("wayleap-demo")].map((own) => own.seek(5))));
  const scripts = asked.filter((url) => url.includes(".js")).map((url) => url.split(".")[0]);
  expect(scripts).toEqual(["/wayleap-demo", "/embed", "/engine-patrols-wasm"]);
});
