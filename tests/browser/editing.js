import { expect, scenarioIn } from "./playground.js";

const MENUS = {
  Volume: ["Ladder", "Water", "Hazard", "Area", "Trigger", "Forbidden"],
  Prop: [
    "Platform",
    "Lift",
    "Door",
    "Door and switch",
    "Moving hazard",
    "Turning platform",
    "Crumbling floor",
    "Switch",
  ],
  Audit: ["Spawn", "Target", "Bounds"],
};

/** The editor as a user meets it. What it made is read back from the address bar. */
export class Editor {
  constructor(app) {
    this.app = app;
    this.page = app.page;
    this.selection = app.page.getByLabel("Selection");
  }

  tool = (name) => this.page.getByRole("group", { name: "Editor" }).getByRole("button", { name, exact: true });
  choose = (name) => {
    const menu = Object.keys(MENUS).find((key) => MENUS[key].includes(name));
    if (!menu) return this.tool(name).click();
    return this.page.getByRole("combobox", { name: menu, exact: true }).selectOption({ label: name });
  };
  saved = (part) => expect.poll(() => part(scenarioIn(this.page.url())));
  press = async (...keys) => {
    for (const key of keys) await this.page.keyboard.press(key);
  };

  async handle(name) {
    const { x, y, width, height } = await this.page.locator(`[data-handle="${name}"] > :first-child`).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** Learns the plan's scale from the corners of the first box, which starts at the origin. */
  async begin(width = 16) {
    await this.app.button("Edit").click();
    await this.selection.selectOption("Box 1");
    await this.page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    const [near, far] = [await this.handle("Resize -x -z"), await this.handle("Resize +x +z")];
    this.scale = (far.x - near.x) / width;
    this.at = (x, z) => ({ x: near.x + x * this.scale, y: near.y + z * this.scale });
    await this.selection.selectOption("");
  }

  async click(tool, x, z) {
    if (tool) await this.choose(tool);
    await this.page.mouse.click(...Object.values(this.at(x, z)));
  }

  async hold(from, to) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 2 });
  }

  async drag(from, to) {
    await this.hold(from, to);
    await this.page.mouse.up();
  }

  async draw(tool, from, to) {
    await this.choose(tool);
    await this.drag(this.at(...from), this.at(...to));
  }
}

export const field = (page, name) => page.locator(".selection").getByLabel(new RegExp(`^${name}`));

export async function type(page, name, value) {
  await field(page, name).fill(String(value));
  await field(page, name).press("Enter");
}

export async function editing(app, scenario, width) {
  const editor = new Editor(app);
  await app.open(scenario);
  await editor.begin(width);
  return editor;
}

export async function expectAccepted(app) {
  await expect(app.verdict).toHaveAttribute("aria-busy", "false");
  await expect(app.alert).toHaveCount(0);
}
