// An audit's spawns, targets and bounds, in the editor.
import { Simulation } from "wayleap";
import { editing, Editor, expectAccepted, field, type } from "./editing.js";
import { expect, scenarioIn, test } from "./playground.js";

const FLOOR = { min: [0, -1, 0], max: [16, 0, 10] };
const BARE = { version: 1, level: { boxes: [FLOOR] }, view: { mode: "plan" } };
const audited = (audit, more) => ({ ...BARE, audit: { spawns: [[1, 0, 5]], effort: 0, ...audit }, ...more });
const KEY = { name: "key", at: [4, 0.5, 2] };
const DOOR = { name: "door", at: [12, 0.5, 8], after: "key" };
const BOUNDS = { min: [2, -2, 1], max: [14, 4, 9] };
const accepting = (target, at) => ({ kind: "unreachable", target, at });

const order = ({ audit }) => audit.targets?.map(({ name, after }) => (after ? `${after} < ${name}` : name));
const drawn = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

async function expectSaved(editor, part, value) {
  await editor.saved(part).toEqual(value);
  await expect(editor.app.alert).toHaveCount(0);
}

test.use({ viewport: { width: 1280, height: 760 } });

test("whichever part is placed first begins an audit with a spawn", async ({ app }) => {
  const editor = await editing(app, BARE);
  for (const [tool, rest] of [
    ["Spawn", {}],
    ["Target", { targets: [{ name: "A", at: [6, 0.5, 4] }] }],
    ["Bounds", { bounds: { min: [-0.5, -1.5, -0.5], max: [16.5, 2, 10.5] } }],
  ]) {
    await editor.click(tool, 6, 4);
    await expectSaved(editor, ({ audit }) => audit, { spawns: [[6, 0, 4]], ...rest });
    await editor.tool("Undo edit").click();
    await editor.saved(({ audit }) => audit).toBeUndefined();
  }
});

test("the first spawn is a course's start, and fitted bounds leave no escape", async ({ app, page }) => {
  const level = { boxes: [FLOOR, { min: [14, 0, 0], max: [16, 1, 10] }] };
  const editor = await editing(app, {
    ...BARE,
    level,
    course: { start: [1, 0, 9], checkpoints: [{ at: [9, 0.5, 9] }] },
  });
  await editor.click("Target", 6, 4);
  await editor.click(undefined, 15, 4);
  await editor.click("Bounds", 3, 3);
  await editor
    .saved(({ audit }) => audit)
    .toMatchObject({
      spawns: [[1, 0, 9]],
      targets: [{ name: "A" }, { name: "B", at: [15, 1.5, 4] }],
      bounds: { max: [16.5, 3, 10.5] },
    });
  await expectAccepted(app);
  const simulation = Simulation.create(scenarioIn(page.url()));
  while (!simulation.auditReport().finished) simulation.audit();
  expect(simulation.auditReport().findings).toEqual([]);
});

test("spawns and targets are dragged, nudged, copied and set", async ({ app, page }) => {
  const editor = await editing(
    app,
    audited({ targets: [KEY] }, { level: { boxes: [FLOOR, { min: [8, 0, 4], max: [12, 1, 8] }] } }),
  );
  await editor.drag(editor.at(1, 5), editor.at(9, 7));
  await editor.press("d", "ArrowUp");
  await expectSaved(editor, ({ audit }) => audit.spawns.join(" "), "9,1,7 10,1,6.5");
  await editor.drag(editor.at(4, 2), editor.at(11, 5));
  await editor.press("PageUp", "Shift+ArrowRight", "d", "d");
  await expectSaved(editor, order, ["key", "key 2", "key 3"]);
  await field(page, "Should be").selectOption("Unreachable");
  await field(page, "Is an exit").check();
  await field(page, "Only after").selectOption("Target 1 (key)");
  const last = { name: "key 3", at: [13, 2, 5], radius: 0.6, expect: "unreachable", exit: true, after: "key" };
  await expectSaved(editor, ({ audit }) => audit.targets[2], last);
  await expect(page.locator(".wire text")).toHaveText("Target 1 (key)");
  await type(page, "Target radius", -1);
  await type(page, "Position x", 1e9);
  await expectSaved(editor, ({ audit }) => audit.targets[2], { ...last, at: [100000, 2, 5], radius: 0 });
});

test("what names a target follows its renaming and its deletion, in one undo", async ({ app, page }) => {
  const scenario = audited({ targets: [KEY, DOOR], accepted: [accepting("key", KEY.at), accepting("door", DOOR.at)] });
  const editor = await editing(app, scenario);
  const names = (saved) => [order(saved), saved.audit.accepted.map(({ target }) => target)];
  for (const [change, ...expected] of [
    [() => type(page, "Name", "<b>"), ["<b>", "<b> < door"], ["<b>", "door"]],
    [() => type(page, "Name", "door"), ["door 2", "door 2 < door"], ["door 2", "door"]],
    [() => editor.tool("Delete").click(), ["door"], ["door"]],
  ]) {
    await editor.selection.selectOption("Target 1 (key)");
    await expect(field(page, "Only after").getByRole("option"), "no circle is offered").toHaveText(["Any time"]);
    await change();
    await expectSaved(editor, names, expected);
    await editor.tool("Undo edit").click();
    await editor.saved(({ audit }) => audit).toEqual(scenario.audit);
  }
});

test("of two targets with one name, the one that is chosen as a gate gets its own", async ({ app, page }) => {
  const twin = { ...KEY, at: [8, 0.5, 2] };
  const accepted = [accepting("key", KEY.at), accepting("key", twin.at)];
  const editor = await editing(app, audited({ targets: [KEY, twin, { ...DOOR, after: undefined }], accepted }));
  await editor.selection.selectOption("Target 3 (door)");
  await field(page, "Only after").selectOption("Target 2 (key)");
  await expectSaved(editor, order, ["key", "key 2", "key 2 < door"]);
  expect(scenarioIn(page.url()).audit.accepted.map(({ target }) => target)).toEqual(["key", "key 2"]);
});

test("the last spawn goes only with the audit, and with what panes say of that", async ({ app, page }) => {
  const panes = [{ name: "Both" }, { name: "One", patch: { audit: { targets: [KEY] } } }];
  const editor = new Editor(app);
  await app.open(audited({ targets: [KEY, DOOR], accepted: [accepting("key", KEY.at)] }, { panes }));
  await app.button("Edit").click();
  await editor.selection.selectOption("Target 1 (key)");
  await type(page, "Name", "card");
  await expectSaved(editor, order, ["card", "card < door"]);
  expect(scenarioIn(page.url()).panes[1].patch.audit).toEqual({ targets: [KEY], accepted: [accepting("key", KEY.at)] });
  await editor.selection.selectOption("Spawn 1");
  await editor.tool("Delete").click();
  await expect(app.alert).toContainText("An audit needs at least one spawn.");
  await app.alert.getByRole("button", { name: "Remove the audit" }).click();
  await expectSaved(editor, (saved) => JSON.stringify(saved).includes("audit"), false);
});

test("nothing is offered beyond the engine's limits", async ({ app, page }) => {
  const spawns = Array.from({ length: 256 }, () => [1, 0, 5]);
  const targets = Array.from({ length: 66 }, (_, index) => ({
    ...KEY,
    name: `t${index}`,
    after: index % 65 ? `t${index - 1}` : undefined,
  }));
  for (const over of [
    { spawns: [...spawns, spawns[0]] },
    { targets: targets.with(65, { ...targets[65], after: "t64" }) },
  ])
    expect(() => Simulation.create(audited(over))).toThrow(/limit/);
  const editor = await editing(app, audited({ spawns, targets }));
  await editor.selection.selectOption("Spawn 1");
  await expect(editor.tool("Duplicate")).toBeDisabled();
  await expect(page.getByRole("option", { name: "Spawn", exact: true })).toBeDisabled();
  await editor.selection.selectOption("Target 66 (t65)");
  await expect(field(page, "Only after").getByRole("option").last()).toHaveText("Target 64 (t63)");
});

test("bounds are picked by an edge, after all else, and are resized but never turned", async ({ app, page }) => {
  const editor = await editing(app, audited({ targets: [KEY], bounds: BOUNDS }));
  const bounds = ({ audit }) => audit.bounds;
  for (const [x, z, selected] of [
    [8, 3, "level.boxes.0"],
    [2, 3, "level.boxes.0"],
    [2, 3, "audit.bounds"],
    [4, 2, "audit.targets.0"],
  ]) {
    await editor.click(undefined, x, z);
    await expect(editor.selection).toHaveValue(selected);
  }
  await editor.selection.selectOption("Bounds");
  await expect(page.locator('[data-handle="Turn"]')).toHaveCount(0);
  await editor.drag(await editor.handle("Resize +x +z"), editor.at(10, 7));
  await editor.press("t", "d", "ArrowLeft", "Shift+PageUp");
  await expectSaved(editor, bounds, { min: [1.5, -2, 1], max: [9.5, 4.5, 7] });
  await type(page, "Size z", -3);
  await expectSaved(editor, bounds, { min: [1.5, -2, 1], max: [9.5, 4.5, 1.01] });
  await editor.draw("Bounds", [12, 8], [1, 2]);
  await expectSaved(editor, bounds, { min: [1, -1.5, 2], max: [12, 2, 8] });
  await editor.press("Delete");
  await expectSaved(editor, bounds, undefined);
});

test("in 3D, a target is placed by the keyboard, on the floor within the bounds", async ({ app, page }) => {
  const editor = new Editor(app);
  await app.open(audited({ bounds: BOUNDS }, { view: { mode: "3d" } }));
  await app.button("Edit").click();
  await editor.choose("Target");
  await drawn(page);
  await app.stage.press("Enter");
  await expectSaved(editor, ({ audit }) => audit.targets?.[0].at[1], 0.5);
  await editor.press("Escape");
  const lift = await editor.handle("Lift");
  await editor.drag(lift, { x: lift.x, y: lift.y - 90 });
  await editor.saved(({ audit }) => audit.targets[0].at[1]).toBeGreaterThan(1);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true });

  test("a spawn is placed by a tap and dragged by a finger", async ({ app, page }) => {
    const editor = new Editor(app);
    await app.open(audited());
    await app.button("Edit").tap();
    await editor.choose("Spawn");
    const { x, y, width, height } = await app.frame();
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await expectSaved(editor, ({ audit }) => audit.spawns[1], [8, 0, 5]);
    const [from, client] = [await editor.handle("Move"), await page.context().newCDPSession(page)];
    for (const [type, ...touchPoints] of [
      ["touchStart", from],
      ["touchMove", { ...from, x: from.x + 60 }],
      ["touchEnd"],
    ])
      await client.send("Input.dispatchTouchEvent", { type, touchPoints });
    await editor.saved(({ audit }) => audit.spawns[1][0]).toBeGreaterThan(9);
  });
});
