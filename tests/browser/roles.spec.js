// Levels that name their own spawns and targets, and new exports of them.
import { zipSync } from "fflate";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { block, yardBsp, yardGltf, yardMap } from "../marked-levels.js";
import { expect, fragmentOf, scenarioIn, test } from "./playground.js";

const shared = (app) => (app.page.url().includes("#v1.") ? scenarioIn(app.page.url()) : {});
const expectReached = (app, some, all = 2) => expect(app.audit).toContainText(`Targets: ${some} of ${all} in reach`);

/** Gives the names of the decoders that the page has fetched. */
function decodersOf({ page }) {
  const names = [];
  page.on("request", (request) => names.push(...(/\/(gltf|quake)\.\w+\.js/.exec(request.url())?.slice(1) ?? [])));
  return names;
}

test.beforeEach(({ app }) => app.withoutWebGL());

test("roles are proposed and chosen, and outlive a new export and the visit", async ({ app, page }) => {
  const decoders = decodersOf(app);
  const rocks = Array.from({ length: 100 }, (_, at) => ({ name: `Rock ${at} mossy` }));
  const spring = block("Mushroom", [8, 0, 1], [10, 0.2, 3]);
  await app.open();
  await app.drop({ "yard.gltf": yardGltf(6, [spring, ...rocks]) });
  const dialog = page.getByRole("dialog");
  await app.button("2 named Coin…: targets?").click();
  await app.button("1 named PlayerStart…: a spawn?").click();
  await expect(dialog).toContainText("1 spawn, 2 targets");
  await dialog.getByText("Other names").click();
  await dialog.getByLabel("Filter the names").fill("mush");
  await dialog.getByLabel("Role of Mushroom").selectOption("Teleporter");
  await expect(dialog).toContainText("Say where Mushroom… leads");
  await dialog.getByLabel("Role of Mushroom").selectOption("Pad");
  await app.type("Launch", "1, 16, 0");
  await expect(dialog.locator("figcaption")).toContainText(/Spawn.*Target.*Pad/);
  await app.button("Open").click();
  await expectReached(app, 2);
  const roles = { "Coin*": "target", "PlayerStart*": "spawn", "Mushroom*": { role: "pad", launch: [1, 16, 0] } };
  await expect.poll(() => shared(app)).toMatchObject({ level: { mesh: { roles } } });
  expect([shared(app).audit, decoders]).toEqual([{}, ["gltf"]]);

  await app.drop({ "yard.gltf": yardGltf(6) });
  await expectReached(app, 1);
  await app.button("Remove Mushroom*").click();
  await expect.poll(() => Object.keys(shared(app).level.mesh.roles)).toHaveLength(2);

  await app.open();
  await app.drop({ "yard.gltf": yardGltf(1) });
  await expect(dialog).toContainText("Nothing is named Mushroom*");
  await expect(dialog.getByLabel("Role of Coin")).toHaveValue("target");
});

test("a Quake map opens into its audit, with its body, and runs in a saved page", async ({ app, page }, info) => {
  const decoders = decodersOf(app);
  await app.open();
  await app.drop({ "yard.map": yardMap(400, 640) });
  await expectReached(app, 1);
  await expect(page.locator(".target-names")).toContainText("high");
  await app.audit.getByText("What was read of the file").click();
  await expect(app.audit).toContainText("misc_oddity");
  await expect.poll(() => shared(app).body?.gravity).toBe(20);
  expect(decoders).toEqual(["quake"]);

  await app.drop({ "yard.map": yardMap(24, 960) });
  await expectReached(app, 2);
  await expect.poll(() => shared(app).body.gravity).toBe(30);
  await page.goto(`./${fragmentOf({ version: 1, level: shared(app).level, audit: {} })}`);
  await expect.poll(() => shared(app).body?.gravity).toBe(30);

  await app.button("Share").click();
  const download = page.waitForEvent("download");
  await app.button("Save as a web page").click();
  await (await download).saveAs(info.outputPath("saved.html"));
  await page.goto(pathToFileURL(info.outputPath("saved.html")).href);
  await expect(page.getByText("every target is as intended")).toBeVisible();
});

test("an archive of several maps asks which", async ({ app }) => {
  await app.open();
  await app.pick("Open a level", "two.pk3", zipSync({ "maps/easy.bsp": yardBsp(), "maps/hard.bsp": yardBsp(400) }));
  await app.page.getByRole("dialog").getByLabel("Map").selectOption("hard");
  await app.button("Open").click();
  await expectReached(app, 1);
  await expect.poll(() => shared(app).level?.mesh.map).toBe("hard");
});

test("a served level is audited on each save, with its camera and roles, and a broken one is not", async ({
  app,
  page,
}, info) => {
  const [path, temporary] = [info.outputPath("yard.gltf"), info.outputPath("yard.tmp")];
  mkdirSync(info.outputDir, { recursive: true });
  const save = (text) => writeFileSync(temporary, text) ?? renameSync(temporary, path);
  save(yardGltf(9));
  const server = spawn(process.execPath, ["dist/cli.js", "serve", path, "--port", "0"]);
  try {
    await page.goto(/http\S+/.exec(await once(server.stdout, "data"))[0]);
    await app.button("Take 2 proposals").click();
    save(yardGltf(9, [{ name: "Coin.003", translation: [7, 1, 2] }]));
    await expect(page.getByRole("dialog")).toContainText("3 targets");
    await app.button("Open").click();
    await expectReached(app, 2, 3);
    await app.button("Dismiss").click();
    await app.stage.press("+");
    await expect.poll(() => shared(app).view?.camera).toBeDefined();
    const { view, level } = shared(app);

    save(yardGltf(1, [block("Annex", [12, -1, 0], [30, 0, 4])]));
    await expectReached(app, 2);
    await expect.poll(() => shared(app).level.mesh.hash).not.toBe(level.mesh.hash);
    expect(shared(app).view.camera).toEqual(view.camera);
    save(yardGltf(1).replace('"mesh":0', '"mesh":7'));
    await expect(app.alert.filter({ hasText: "The new yard.gltf cannot be run" })).toContainText("mesh 7");
    await expectReached(app, 2);
    save(yardGltf(9));
    await expectReached(app, 1);
    await page.reload();
    await expectReached(app, 1);
  } finally {
    server.kill();
  }
});
