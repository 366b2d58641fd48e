import { readFileSync } from "node:fs";
import { exportAs, Simulation } from "wayleap";
import { MIXED } from "../mixed-links.js";
import { expect, floorObj, test } from "./playground.js";

async function saved(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

test("the page writes the library's file for each engine, with the links that are ticked", async ({ app, page }) => {
  const simulation = Simulation.create(MIXED);
  const { tight, unreachable, written } = (await exportAs(simulation, "links-json")).links;
  await app.open(MIXED);
  await app.button("Export").click();
  await expect(page.getByRole("checkbox", { name: `Unreachable too (${unreachable})` })).not.toBeChecked();
  await page.getByRole("checkbox", { name: `Tight too (${tight})` }).check();
  await expect(page.getByText(`${written + tight} of ${written + tight + unreachable}`)).toBeVisible();
  const engines = page.getByRole("group", { name: "For engines" });
  for (const [label, format, name] of [
    ["Detour", "detour", "wayleap.navmesh"],
    ["navcat", "navcat", "wayleap-navcat.json"],
    ["Godot 4", "godot", "wayleap.tscn"],
    ["Unity", "unity", "wayleap-unity.json"],
    ["Unreal", "unreal", "wayleap-unreal.json"],
  ]) {
    const [file, { bytes }] = [
      await saved(page, engines.getByRole("button", { name: label })),
      await exportAs(simulation, format, { tight: true }),
    ];
    expect([file.name, file.bytes.equals(bytes)]).toEqual([name, true]);
  }
  for (const [label, folder, name] of [
    ["Unity script", "unity", "WayleapImporter.cs"],
    ["Unreal script", "unreal", "import_wayleap.py"],
  ]) {
    const file = await saved(page, page.getByRole("link", { name: label }));
    expect([file.name, String(file.bytes)]).toEqual([name, readFileSync(`engines/${folder}/${name}`, "utf8")]);
  }
});

test("the links of a level from a file are counted when asked", async ({ app, page }) => {
  const level = { mesh: { url: "floor.obj" }, boxes: [{ min: [8, -1, 0], max: [14, 0, 4] }] };
  await app.open();
  await app.drop({
    "gap.json": JSON.stringify({ version: 1, title: "Two floors", level }),
    "floor.obj": floorObj(6, 4),
  });
  await expect(app.title).toContainText("Two floors");
  await app.button("Export").click();
  await app.button("Count them").click();
  await expect(page.getByText("2 of 2 are written.")).toBeVisible();
});
