import { strToU8, unzipSync, zipSync } from "fflate";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { dracoFloor, floor, sceneOf, separated } from "../gltf-files.js";
import { ENGINE, expect, floorObj, fragmentOf, hashOf, Playground, scenarioIn, test } from "./playground.js";

const YARD = floorObj(20, 10);
const corpus = process.env.WAYLEAP_CORPUS;

const previewOf = (app) => app.page.getByRole("dialog", { name: /^Import/ });
const inPreview = (app, label) => previewOf(app).getByLabel(new RegExp(`^${label}`));
const onMesh = (title, mesh) => ({ version: 1, title, level: { mesh }, patrol: { nodes: { random: 3 } } });

/** In one task, so that the page cannot write its own address in between. */
const follow = (app, scenario) =>
  app.page.evaluate((hash) => {
    history.pushState(null, "", hash);
    dispatchEvent(new HashChangeEvent("hashchange"));
  }, fragmentOf(scenario));

/** Drops a level, reads what is in reach, sends a patrol, shares it, and opens the link as a reader who has to supply the file. */
async function dropAndShare(app, name, text) {
  await app.open();
  await app.drop({ [name]: text });
  await app.button("Open").click();
  await expect(app.title).toHaveText(name);
  await expect(app.audit.getByRole("region", { name: "In reach" })).toContainText("of the floor is in reach");
  await expect.poll(() => scenarioIn(app.page.url()).reach).toEqual({});
  expect(scenarioIn(app.page.url()).patrol).toBeUndefined();
  await app.button("Send a patrol").click();
  await expect.poll(() => scenarioIn(app.page.url()).patrol).toBeDefined();
  await app.expectNavmesh();
  const start = await app.look();
  await app.seek(240);
  // Four seconds at the default 6 m/s.
  await expect(app.pane()).toContainText(/2[34]\.\d m/);
  await expect.poll(async () => (await app.look()).agent).not.toEqual(start.agent);

  const link = await app.share();
  await expect(app.page.getByRole("status")).toContainText(`names ${name} but does not hold it`);
  expect(scenarioIn(link).level.mesh).toEqual({ url: name, hash: hashOf(text) });

  const reader = new Playground(await app.page.context().browser().newPage());
  await reader.withoutWebGL();
  await reader.page.goto(link);
  await expect(reader.alert.last()).toContainText(`${name} hash ${hashOf(text)}`);
  await reader.pick("Choose the file", name, text);
  await reader.seek(240);
  await expect(reader.figure("State hash")).toHaveText(await app.figure("State hash").innerText());
  await reader.page.close();
}

test("a dropped OBJ is baked and patrolled, and its link asks the reader for the file", async ({ app }) => {
  await dropAndShare(app, "yard.obj", YARD);
  // The floor, less the body's radius of 0.4 m and at most a cell more all round.
  const area = parseFloat(await app.figure("Area").innerText());
  expect(area).toBeLessThanOrEqual(19.2 * 9.2 + 0.1);
  expect(area).toBeGreaterThanOrEqual(19 * 9 - 0.1);
});

test("so is Recast's dungeon", async ({ app }) => {
  test.skip(!corpus, "WAYLEAP_CORPUS is not set");
  await dropAndShare(app, "recast_dungeon.obj", readFileSync(join(corpus, "levels/recast_dungeon.obj"), "utf8"));
});

test("the preview needs no WebGL, offers each setting that a mesh needs, and can be had again", async ({ app }) => {
  const preview = previewOf(app);
  /** How many of the picture's pixels are floor blue, and how many the orange of a face seen from behind. */
  const colours = () =>
    preview.getByRole("img").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const counts = { floor: 0, back: 0 };
      for (let at = 0; at < data.length; at += 4) {
        if (data[at + 2] > data[at] + 60) counts.floor++;
        if (data[at] > data[at + 2] + 60 && data[at + 2] > 40) counts.back++;
      }
      return counts.floor > 20 * counts.back ? "floor" : counts.back > 20 * counts.floor ? "back" : "neither";
    });
  await app.withoutWebGL();
  await app.open();
  await app.pick("Open a level", "<i>tipped.obj", floorObj(2000, 1000, "z").replace("f 1 2 3 4", "f 4 3 2 1"));
  await expect(preview).toContainText(/Import <i>tipped.obj.*20 m wide, 10 m deep, 0 m tall/);
  await expect(preview).toContainText("It has been read in centimetres, turned to Z up and flipped.");
  await preview.getByRole("button", { name: "Undo" }).click();
  await expect(preview).toContainText("2,000 m wide, 0 m deep, 1,000 m tall");
  await app.button("Read it in centimetres").click();
  await expect(preview).toContainText("20 m wide, 0 m deep, 10 m tall");
  await app.button("Open").click();
  await expect(app.alert).toContainText("on its side");
  await expect(app.title).toHaveText("Two patrol rules");

  await app.button("Preview the mesh").click();
  await app.button("Make Z up").click();
  await expect.poll(colours).toBe("back");
  await app.button("Flip it").click();
  await expect.poll(colours).toBe("floor");
  await inPreview(app, "Bake only a region").check();
  await inPreview(app, "X to").fill("3");
  await inPreview(app, "Z to").fill("2");
  await inPreview(app, "Z to").press("Enter");
  await expect(preview).toContainText("3 m wide, 2 m deep");
  await app.button("Use a small body").click();
  await app.button("Open").click();
  await expect(app.title).toHaveText("<i>tipped.obj");
  // 3 by 2 m, less a radius of 0.1 m all round.
  await expect(app.figure("Area")).toHaveText(/^(4\.[6-9]|5(\.0)?)\d? m²/);

  await app.page.keyboard.press("Escape");
  await app.button("Import settings").click();
  await inPreview(app, "Unit").selectOption({ label: "Millimetres" });
  await expect(preview).toContainText("0.3 m wide, 0.2 m deep");
  await app.page.keyboard.press("Escape");
  await expect(preview).toHaveCount(0);
  await expect(app.inspector.getByLabel(/^Scale/)).toHaveValue("0.01");
});

test("a .gltf asks for its buffer; a reload keeps it, and tells it from another of its name", async ({ app, page }) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await app.withoutWebGL();
  await app.open();
  expect(requests.join()).not.toMatch(/gltf|unzip/);
  const { json, bin } = await separated(floor(12, 12).document, "data/yard.bin");
  await app.drop({ "yard.gltf": JSON.stringify(json), "posts.csv": "x,y,z\n1,0,1\n7,0,9\n" });
  await expect(app.alert).toContainText("data/yard.bin");
  await app.pick("Choose the file", "yard.bin", bin);
  await app.button("Open").click();
  await expect(app.title).toHaveText("yard.gltf");
  await app.button("Dismiss").click();
  await expect.poll(() => scenarioIn(page.url()).title).toBe("yard.gltf");
  const [first, area] = [scenarioIn(page.url()), await app.figure("Area").innerText()];
  expect(first.level.mesh.hash).toBe(hashOf(Buffer.concat([Buffer.from(JSON.stringify(json)), bin])));

  const other = await separated(floor(6, 6).document, "data/yard.bin");
  const bundle = zipSync({
    "small/scenario.json": strToU8(JSON.stringify(onMesh("Bundled", { url: "levels/yard.gltf" }))),
    "small/levels/yard.gltf": strToU8(JSON.stringify(other.json)),
    "small/levels/data/yard.bin": other.bin,
  });
  await app.pick("Open a level", "small.zip", bundle);
  await expect(app.title).toHaveText("Bundled");
  await expect.poll(() => scenarioIn(page.url()).title).toBe("Bundled");
  await page.reload();
  await expect(app.title).toHaveText("Bundled");
  await expect(app.figure("Area")).toHaveText(/^2[5-7]\b/);
  await follow(app, first);
  await expect(app.figure("Area")).toHaveText(area);
  await app.button("Go to the end").click();
  await expect(app.figure("First lap, node to node")).toHaveText("20.0 m");
});

test("the preview says what was left out, and sets a node file's unit with the mesh's", async ({ app, page }) => {
  const nodes = [
    { name: "Floor", mesh: 0, translation: [0, -1000, -100], scale: [2000, 1000, 100] },
    { name: "<b>Guide-noimp", mesh: 0 },
  ];
  await app.withoutWebGL();
  await app.open();
  await app.drop({ "yard.gltf": sceneOf(nodes), "posts.csv": "x,y,z\n100,-100,0\n700,-900,0\n" });
  await expect(previewOf(app)).toContainText("Left out (marked -noimp): <b>Guide-noimp.");
  await inPreview(app, "Unit").selectOption({ label: "Centimetres" });
  await inPreview(app, "Up axis").selectOption({ label: "Z" });
  await app.button("Open").click();
  await expect(app.title).toHaveText("yard.gltf");
  await app.button("Go to the end").click();
  await expect(app.figure("First lap, node to node")).toHaveText("20.0 m");

  await app.drop({ "metres.csv": "x,y,z\n1,0,1\n4,0,5\n" });
  await inPreview(app, "Same unit").uncheck();
  await app.button("Open").click();
  await expect.poll(() => scenarioIn(page.url()).patrol.nodes).toEqual({ url: "metres.csv" });
  await expect(app.title).toHaveText("yard.gltf");
  await app.button("Import settings").click();
  await expect(inPreview(app, "Same unit")).not.toBeChecked();
});

test("a zip may hold other JSON, and names as macOS writes them", async ({ app }) => {
  const metadata = strToU8('{"version": 1, "name": "Yard", "level": "easy"}');
  const bundle = Buffer.from(
    zipSync({
      "Höfe/metadata.json": metadata,
      ["Höfe/café.json".normalize("NFD")]: strToU8(JSON.stringify(onMesh("Accented", { url: "été/cour-é.obj" }))),
      ["Höfe/hiver/cour-é.obj".normalize("NFD")]: strToU8("not this one"),
      ["Höfe/été/cour-é.obj".normalize("NFD")]: strToU8(YARD),
      "__MACOSX/Höfe/._café.json": metadata,
    }),
  );
  // In the archive's directory, the flag that says that a name is UTF-8.
  for (let at = 0; (at = bundle.indexOf("PK\x01\x02", at + 1)) > 0;) bundle[at + 9] &= ~8;
  await app.withoutWebGL();
  await app.open();
  await app.pick("Open a level", "mac.zip", bundle);
  await expect(app.title).toHaveText("Accented");
  await app.pick("Open a level", "store.zip", zipSync({ "metadata.json": metadata, "yard.obj": strToU8(YARD) }));
  await expect(previewOf(app)).toContainText("Import yard.obj");
});

test("another site's mesh is fetched only once the reader agrees, and anonymously", async ({ app, page }) => {
  const [level, requests] = [await dracoFloor(10, 10), []];
  const server = createServer(({ url, headers }, response) => {
    requests.push({ url, cookie: headers.cookie, referer: headers.referer });
    response.setHeader("Access-Control-Allow-Origin", "*");
    if (url === "/yard.glb") response.end(level);
    else if (url === "/moved.glb") response.writeHead(302, { Location: "/yard.glb" }).end();
    else if (url === "/huge.glb") response.writeHead(200, { "Content-Length": 2 ** 30 }).write("glTF");
    else response.writeHead(404).end();
  }).unref();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  await page.context().addCookies([{ name: "secret", value: "1", url: `http://${host}/` }]);

  await page.goto(`./${fragmentOf(onMesh("Far", { url: `http://${host}/yard.glb` }))}`);
  await expect(app.alert).toContainText("another site");
  expect(requests).toEqual([]);
  await app.button(`Fetch from ${host}`).click();
  await expect(app.title).toHaveText("Far");
  for (const [url, cause] of [
    [`http://${host}/lost.glb`, "status 404"],
    [`http://${host}/moved.glb`, "redirects"],
    [`http://${host}/huge.glb`, "over the limit of 256 MB"],
    [`ftp://${host}/yard.glb`, "needs a file from you"],
  ]) {
    await follow(app, onMesh("Failed", { url }));
    await expect(app.alert).toContainText(cause);
    await expect(app.button("Choose the file")).toBeVisible();
  }
  expect(requests).toEqual(["/yard.glb", "/lost.glb", "/moved.glb", "/huge.glb"].map((url) => ({ url })));
  server.close().closeAllConnections();

  await page.route("**/levels/yard.obj", (route) => route.fulfill({ body: YARD }));
  await follow(app, onMesh("Near", { url: "./levels/yard.obj" }));
  await expect(app.title).toHaveText("Near");
  await follow(app, onMesh("Own", { url: "yard.obj" }));
  await expect(app.alert).toContainText("needs a file from you");
});

test("with no storage, the wrong file for a scenario is refused, but can be used anyway", async ({ app, page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Denied", "SecurityError");
    };
  });
  await app.open();
  await app.drop({ "yard.json": JSON.stringify(onMesh("Yard", { url: "levels/yard.obj", hash: hashOf(YARD) })) });
  await expect(app.alert).toContainText("needs a file");
  const other = floorObj(8, 8);
  await app.drop({ "renamed.obj": other });
  await expect(app.alert).toContainText(`its hash is ${hashOf(other)}, not ${hashOf(YARD)}`);
  await app.button("Use it anyway").click();
  await expect(app.title).toHaveText("Yard");
  expect(scenarioIn(await app.share()).level.mesh.hash).toBe(hashOf(other));
});

test("a long bake shows progress and can be cancelled", async ({ app, page }) => {
  await app.open();
  await app.drop({ "plain.obj": floorObj(700, 700) });
  await previewOf(app).getByRole("button", { name: "Undo" }).click();
  await app.button("Open").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await app.button("Cancel").click();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await app.seek(60);
  await expect(app.title).toHaveText("Two patrol rules");
  await expect(app.field("Seed")).toHaveValue("42");
});

test("a point file is patrolled: on the plane, or on the level if it has heights", async ({ app, page }) => {
  await app.open({ version: 1, level: { boxes: [{ min: [0, -1, 0], max: [10, 0, 10] }] } });
  await app.drop({ "posts.csv": "x,y,z\n1,0,1\n7,0,9\n" });
  await expect.poll(() => scenarioIn(page.url()).patrol).toEqual({ nodes: { url: "posts.csv" } });
  await app.button("Go to the end").click();
  await expect(app.figure("First lap, node to node")).toHaveText("10.0 m");
  await app.drop({ "corners.csv": "x,y\n0,0\n3,4\n3,10\n" });
  await expect(app.title).toHaveText("corners.csv");
  await app.button("Go to the end").click();
  await expect(app.pane()).toContainText("11.0000");

  await expect.poll(() => scenarioIn(page.url()).title).toBe("corners.csv");
  const tab = new Playground(await page.context().newPage());
  await tab.page.goto(page.url());
  await tab.button("Use my last corners.csv").click();
  await expect(tab.title).toHaveText("corners.csv");
});

test("a point file takes the place of a patrol's nodes, and its other settings stay", async ({ app, page }) => {
  const settings = { rule: "one-step-back", precision: 0.5, loop: true };
  const level = { boxes: [{ min: [0, -1, 0], max: [10, 0, 10] }] };
  const patrol = { ...settings, nodes: { random: 4 }, start: [1, 0, 1], metric: "path" };
  const panes = [{ name: "Own" }, { name: "Best", patch: { patrol: { rule: "best", nodes: { random: 3 } } } }];
  await app.withoutWebGL();
  await app.open({ version: 1, title: "Watch", seed: 7, duration: 20, level, patrol, panes });
  await app.drop({ "posts.csv": "name,x,y,z\nGate,1,0,1\nWell,7,0,9\nMoon,40,0,9\n" });
  const nodes = { url: "posts.csv" };
  await expect.poll(() => scenarioIn(page.url()).patrol).toEqual({ ...settings, nodes, metric: "path" });
  const { title, seed, panes: kept } = scenarioIn(page.url());
  expect([title, seed, kept[1].patch.patrol]).toEqual(["Watch", 7, { rule: "best", nodes }]);
  await expect(app.inspector).toContainText('posts.csv line 4 ("Moon")');

  await app.drop({ "corners.csv": "x,y\n0,0\n3,4\n3,10\n" });
  await expect.poll(() => scenarioIn(page.url()).patrol).toEqual({ ...settings, nodes: { url: "corners.csv" } });
});

test("a file that cannot be used is refused with its cause, and the scene stays", async ({ app }) => {
  const bomb = Buffer.from(zipSync({ "big.obj": [new Uint8Array(400_000), { level: 0 }] }));
  // The inflated size, in the archive's directory.
  bomb.writeUInt32LE(300 * 2 ** 20, bomb.lastIndexOf("PK\x01\x02") + 24);
  await app.open();
  for (const [name, content, cause] of [
    ["photo.png", "PNG", "Wayleap opens levels (.obj"],
    ["typo.json", '{"version": 1, "sede": 3}', "sede"],
    ["broken.obj", "v 0 0 0\nf 1 2 3\n", "broken.obj"],
    ["broken.glb", "<html>", "broken.glb is damaged"],
    ["broken.zip", "PK", "not a readable zip"],
    ["bomb.zip", bomb, "bomb.zip is 300 MB"],
  ]) {
    await app.pick("Open a level", name, content);
    await expect(app.alert).toContainText(cause);
    await app.page.keyboard.press("Escape");
    await expect(app.alert).toHaveCount(0);
  }
  await app.seek(30);
  await expect(app.title).toHaveText("Two patrol rules");
});

test("what is saved holds the files that the scenario names, and no others", async ({ app, page }) => {
  const { json, bin } = await separated(floor(12, 12).document, "yard.bin");
  const bare = onMesh("Yard", { url: "yard.gltf" });
  const bundle = zipSync({
    "scenario.json": strToU8(JSON.stringify({ ...bare, patrol: { nodes: { url: "posts.csv" } } })),
    "yard.gltf": strToU8(JSON.stringify(json)),
    "yard.bin": bin,
    "posts.csv": strToU8("x,y,z\n1,0,1\n7,0,9\n"),
  });
  async function saved(button) {
    const [download] = await Promise.all([page.waitForEvent("download"), app.button(button).click()]);
    return readFileSync(await download.path());
  }
  await app.open();
  await app.pick("Open a level", "yard.zip", bundle);
  await expect(app.title).toHaveText("Yard");
  await app.button("JSON").click();
  await page.getByLabel("Scenario JSON").fill(JSON.stringify({ ...bare, title: "No posts" }));
  await expect(app.title).toHaveText("No posts");

  await app.share();
  expect(Object.keys(unzipSync(await saved("Save bundle")))).toEqual(["scenario.json", "yard.gltf", "yard.bin"]);
  const packed = JSON.parse(/id="packed">(.*?)<\/script>/.exec(String(await saved("Save as a web page")))[1]);
  expect(packed.files.map(([url]) => url)).toEqual(["yard.gltf", "yard.bin"]);
  expect(packed.site, "an address on this computer is no use to a reader").toBeUndefined();
});

test("a scene that is chosen while a link waits for the engine is the one that opens", async ({ app, page }) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(ENGINE, (route) => held.then(() => route.continue()));
  await page.goto(`./${fragmentOf({ version: 1, title: "Linked", patrol: { nodes: { random: 3 } } })}`, {
    waitUntil: "commit",
  });
  await app.choose(/^Two patrol rules$/);
  release();
  await expect(app.title).toHaveText("Two patrol rules");
  await expect.poll(() => scenarioIn(page.url()).title).toBe("Two patrol rules");
});
