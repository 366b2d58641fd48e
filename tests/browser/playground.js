// The page as a user meets it: by roles, labels and pixels.
import { test as base, expect } from "@playwright/test";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";

export { expect };

const SCENE_FOLDER = new URL("../../scenes/", import.meta.url);

export const scene = (file) => JSON.parse(readFileSync(new URL(file, SCENE_FOLDER), "utf8"));
export const SCENES = readdirSync(SCENE_FOLDER).map(scene);

/** The address of any engine, and of the whole one. */
export const [ENGINE, WHOLE_ENGINE] = [/\/engine[\w-]*\.\w+\.js$/, /\/engine\.\w+\.js$/];

// The link format and the file hash, made with Node.js's own zlib and SHA-256 in place of the engine's.
export const fragmentOf = (scenario) => `#v1.${deflateSync(JSON.stringify(scenario)).toString("base64url")}`;
export const scenarioIn = (link) => JSON.parse(inflateSync(Buffer.from(link.split("#v1.")[1], "base64url")));
export const hashOf = (text) => createHash("sha256").update(text).digest("hex").slice(0, 16);

/** An OBJ of one flat floor, `width` along x and `depth` along the other level axis. */
export function floorObj(width, depth, up = "y") {
  const corners = [
    [0, 0],
    [0, depth],
    [width, depth],
    [width, 0],
  ];
  const vertices = corners.map(([x, z]) => (up === "y" ? `v ${x} 0 ${z}` : `v ${x} ${-z} 0`));
  return [...vertices, "f 1 2 3 4", ""].join("\n");
}

export class Playground {
  constructor(page) {
    this.page = page;
    this.title = page.getByRole("heading", { level: 1 });
    this.alert = page.getByRole("alert");
    this.clock = page.getByRole("timer");
    this.stage = page.getByRole("application", { name: /^Stage/ });
    this.verdict = page.getByRole("region", { name: "Verdict" });
    this.audit = page.getByRole("region", { name: "Audit", exact: true });
    this.standings = page.getByRole("region", { name: "Standings" });
    this.inspector = page.getByRole("complementary", { name: "Inspector" });
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  field = (name) => this.page.getByLabel(new RegExp(`^${name}(?! slider)`));
  pane = (name = "Run") => this.page.getByRole("region", { name, exact: true });
  figure = (name) => this.inspector.getByRole("term").filter({ hasText: name }).locator("+ dd");
  expectTick = (tick) => expect(this.clock).toContainText(new RegExp(`tick ${tick}$`));

  async open(scenario = scene("patrol-rules.json")) {
    await this.page.goto(`./${fragmentOf(scenario)}`);
    await this.expectTick(0);
    await expect(this.standings.and(this.page.locator("[aria-busy=true]"))).toHaveCount(0);
  }

  async withoutWebGL() {
    await this.page.addInitScript(() => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        return kind === "2d" ? getContext.call(this, kind, ...rest) : null;
      };
    });
  }

  async choose(title) {
    await this.button("Scenes").click();
    await this.page
      .getByRole("navigation")
      .getByRole("group")
      .getByRole("button", { name: title, exact: true })
      .click();
  }

  /** With those that the named boxes add. */
  async exportedLinks(...boxes) {
    await this.button("Export").click();
    for (const name of boxes) await this.page.getByRole("checkbox", { name }).check();
    const download = this.page.waitForEvent("download");
    await this.button("Links JSON").click();
    return JSON.parse(readFileSync(await (await download).path(), "utf8")).links;
  }

  async type(name, value) {
    await this.field(name).fill(String(value));
    await this.field(name).press("Enter");
  }

  async seek(tick) {
    await expect(this.clock).not.toContainText("…");
    await this.page.getByLabel("Timeline").fill(String(tick));
    await this.expectTick(tick);
  }

  async drop(files) {
    const dataTransfer = await this.page.evaluateHandle((entries) => {
      const transfer = new DataTransfer();
      for (const [name, text] of entries) transfer.items.add(new File([text], name));
      return transfer;
    }, Object.entries(files));
    await this.stage.dispatchEvent("dragover", { dataTransfer });
    await expect(this.page.getByText("Drop to open")).toBeVisible();
    await this.stage.dispatchEvent("drop", { dataTransfer });
  }

  async pick(button, name, text) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button(button).click();
    await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  }

  async share() {
    await this.button("Share").click();
    await expect(this.page.getByText("Link copied")).toBeVisible();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The part of the window in which a pane is drawn. */
  frame = (name) => this.pane(name).locator(".frame").boundingBox();

  async #pixels(name) {
    const shot = await this.page.screenshot({ clip: await this.frame(name) });
    return this.page.evaluateHandle(async (base64) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      return context.getImageData(0, 0, image.width, image.height);
    }, shot.toString("base64"));
  }

  /** How many pixels of a pane have a colour. `matches` is run in the page. */
  async countPixels(name, matches) {
    const test = await this.page.evaluateHandle(`(${matches})`);
    return (await this.#pixels(name)).evaluate(({ data }, test) => {
      let count = 0;
      for (let at = 0; at < data.length; at += 4) if (test(data[at], data[at + 1], data[at + 2])) count++;
      return count;
    }, test);
  }

  /** How many pixels of a pane are navmesh blue, trap amber and link green, and where ribbons and the agent are. */
  async look(name) {
    return (await this.#pixels(name)).evaluate((image) => {
      const { data } = image;
      const find = (matches) => {
        let [count, x, y] = [0, 0, 0];
        for (let pixel = 0; pixel < data.length / 4; pixel++) {
          if (!matches(data[4 * pixel], data[4 * pixel + 1], data[4 * pixel + 2])) continue;
          [count, x, y] = [count + 1, x + (pixel % image.width), y + pixel / image.width];
        }
        return { count, x: x / count, y: y / count };
      };
      const ribbon = find((r, g, b) => g > r + 12 && g > b + 3);
      return {
        blue: find((r, g, b) => b > r + 30 && r > 120).count,
        amber: find((r, g, b) => r > g && g > b + 40 && r < 2 * g).count,
        green: ribbon.count,
        ribbon,
        agent: find((r, g, b) => r > 2 * g && g > b + 25),
      };
    });
  }

  expectNavmesh = () => expect.poll(async () => (await this.look()).blue).toBeGreaterThan(3000);
}

export const test = base.extend({
  app: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()));
    await use(new Playground(page));
    expect(errors).toEqual([]);
  },
});
