// The page that `wayleap audit --html` writes, opened from disk.
import { expect, test } from "@playwright/test";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { BODIES, yard } from "../audited-level.js";
import { dracoFloor } from "../gltf-files.js";

/** Gives the report, and whatever the page has fetched or thrown. */
async function openAudit(page, scenario) {
  const [json, html] = ["scenario.json", "audit.html"].map((name) => test.info().outputPath(name));
  writeFileSync(json, JSON.stringify(scenario));
  const { stdout } = spawnSync(process.execPath, ["dist/cli.js", "audit", json, "--json", "--html", html]);
  const strays = [];
  page.on("pageerror", (error) => strays.push(error.message));
  page.on("request", (request) => /^(blob|data):|audit\.html$/.test(request.url()) || strays.push(request.url()));
  await page.goto(pathToFileURL(html).href);
  return { report: JSON.parse(stdout), strays };
}

const playsFor = (page, { time }) =>
  expect(page.frameLocator("iframe").getByRole("timer")).toHaveText(`${time.toFixed(2)} s`);

test("choosing a finding or a target plays its witness, with its own body", async ({ page }) => {
  const { report, strays } = await openAudit(page, yard({ panes: BODIES }));
  await page.getByRole("row", { name: /^gem/ }).getByRole("button").click();
  await expect(page.getByRole("status")).toHaveText('High jump · The way to "gem".');
  await playsFor(page, report.panes[1].targets[2]);
  await page.getByRole("button", { name: "trap-1", exact: true }).click();
  await playsFor(page, report.findings[0]);
  await expect(page.getByRole("status")).toContainText("Plain · trap-1");
  expect(await page.getByRole("img").evaluateAll((plans) => plans.map((plan) => plan.naturalWidth))).toEqual([
    1200, 1200,
  ]);
  expect(strays).toEqual([]);
});

test("it carries its mesh, and names stay text", async ({ page }) => {
  const name = '</script><b>"&amp;';
  writeFileSync(test.info().outputPath("floor.glb"), await dracoFloor(6, 4));
  const audit = { spawns: [[1, 0, 1]], targets: [{ name, at: [5, 0.5, 3] }] };
  const { report, strays } = await openAudit(page, {
    version: 1,
    title: name,
    level: { mesh: { url: "floor.glb" } },
    audit,
  });
  await expect(page).toHaveTitle(`Audit: ${name}`);
  await page.getByRole("button", { name, exact: true }).click();
  await playsFor(page, report.targets[0]);
  expect(strays).toEqual([]);
});
