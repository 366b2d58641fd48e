// Takes the gallery's pictures from the built site: of the scenes that are named, or of all.
import { chromium } from "@playwright/test";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, parse } from "node:path";
import { deflateSync } from "node:zlib";
import sirv from "sirv";
import { ensureBrowser } from "./setup.js";
import { root } from "./shell.js";

const [WIDTH, HEIGHT] = [268, 168];
/** How far through its run a scene is shown, and the latest tick for that. */
const [SHARE, LATEST] = [0.6, 900];

await ensureBrowser();
const server = createServer(sirv(join(root, "dist/site"))).listen(0, "127.0.0.1");
await once(server, "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const named = process.argv.slice(2);

for (const name of named.length > 0 ? named : readdirSync(join(root, "scenes")).map((file) => parse(file).name)) {
  const text = readFileSync(join(root, "scenes", `${name}.json`), "utf8");
  const [link, isAudit] = [deflateSync(text).toString("base64url"), "audit" in JSON.parse(text)];
  const page = await browser.newPage({ viewport: { width: 2 * WIDTH, height: 2 * HEIGHT }, bypassCSP: true });
  await page.goto(`http://127.0.0.1:${port}/embed.html#v1.${link}&controls=timeline`);
  const timeline = page.getByLabel("Timeline");
  // An audit has no run of its own to wait for.
  if (isAudit) await page.locator(".pin").first().waitFor();
  // The timeline grows for as long as the run is being simulated ahead.
  for (let length = "0", before; (length === "0" && !isAudit) || length !== before; await page.waitForTimeout(1500))
    [before, length] = [length, (await timeline.getAttribute("max")) ?? "0"];
  await timeline.fill(String(Math.min(Math.round(SHARE * Number(await timeline.getAttribute("max"))), LATEST)));
  await page.addStyleTag({
    content: ".shell > :not(main, .pins), main > :not(.panes) { display: none !important } main { opacity: 0 }",
  });
  const devtools = await page.context().newCDPSession(page);
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    await page.emulateMedia({ colorScheme });
    await page.waitForTimeout(1500);
    const clip = { x: 0, y: 0, width: 2 * WIDTH, height: 2 * HEIGHT, scale: 0.5 };
    const { data } = await devtools.send("Page.captureScreenshot", { format: "webp", quality: 80, clip });
    writeFileSync(join(root, `www/features/gallery/pictures/${name}-${colorScheme}.webp`), Buffer.from(data, "base64"));
  }
  await page.close();
}
await browser.close();
server.close();
