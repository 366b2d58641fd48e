// Props, their paths and their switches, in the editor.
import { editing, Editor, expectAccepted, field, type } from "./editing.js";
import { expect, scenarioIn, test } from "./playground.js";

const REACHED = "Every checkpoint is reached";
const box = (min, max) => ({ min, max });
const FLOOR = box([0, -1, 0], [16, 0, 10]);
const across = (level, goal = [15, 0.5, 5], mode = "plan") => ({
  version: 1,
  level: { boxes: [FLOOR], ...level },
  course: { start: [1, 0, 5], checkpoints: [{ at: goal }] },
  view: { mode },
});
const GAP = across({ boxes: [box([0, -1, 0], [4, 0, 10]), box([20, -1, 0], [24, 0, 10])] }, [23, 0.5, 5]);
/** With a doorway from z = 3 to 7. */
const WALLED = [FLOOR, box([8, 0, 0], [8.5, 4, 3]), box([8, 0, 7], [8.5, 4, 10])];
const door = (x, name) => ({ ...box([x, 0, 3], [x + 0.5, 3, 7]), path: [[0, 3, 0]], when: { switch: name } });
const TWO_DOORS = {
  props: [door(8, "red"), door(12, "blue")],
  switches: [
    { name: "red", at: [3, 1, 2] },
    { name: "blue", at: [5, 1, 8] },
  ],
};
/** Out of reach, so that no time goes on searching it. */
const FERRY = { ...box([3, 4, 1], [6, 4.5, 4]), path: [[8, 0, 0]] };

const wiring = ({ level }) => [level.props?.map(({ when }) => when), level.switches?.map(({ name }) => name)];

test.use({ viewport: { width: 1280, height: 760 } });

test("a platform in a gap is a way across once its path is dragged to the far side", async ({ app }) => {
  const editor = await editing(app, GAP, 4);
  await editor.click("Platform", 5.5, 5);
  await editor.drag(await editor.handle("Point 1"), editor.at(8.5, 5));
  await editor
    .saved(({ level }) => level.props)
    .toEqual([{ ...box([4, -0.25, 3.5], [7, 0, 6.5]), path: [[3, 0, 0]], wait: 1 }]);
  await expectAccepted(app);
  await expect(app.verdict).not.toContainText(REACHED);
  await editor.drag(await editor.handle("Point 1"), editor.at(18.5, 5));
  await expect(app.verdict).toContainText(REACHED);
});

test("a platform that is dragged from edge to edge docks at both", async ({ app }) => {
  const editor = await editing(app, GAP, 4);
  await editor.draw("Platform", [4, 5], [20, 5]);
  await editor
    .saved(({ level }) => level.props)
    .toMatchObject([{ ...box([4, -0.25, 3.5], [7, 0, 6.5]), path: [[13, 0, 0]] }]);
  await expect(app.verdict).toContainText(REACHED);
});

test("a lift rises to the top of the wall beside it, and is not hidden by its point in plan", async ({ app }) => {
  const editor = await editing(app, across({ boxes: [FLOOR, box([12, 0, 0], [16, 6, 10])] }, [14, 6.5, 5]));
  await editor.click("Lift", 11, 5);
  await editor.saved(({ level }) => level.props).toMatchObject([{ max: [12, 0.25, 6], path: [[0, 5.75, 0]] }]);
  await expect(app.verdict).toContainText(REACHED);
  await editor.drag(editor.at(11, 5), editor.at(11, 3));
  const point = await editor.handle("Point 1");
  await editor.drag(point, { x: point.x - 2 * editor.scale, y: point.y });
  await editor.saved(({ level }) => level.props).toMatchObject([{ max: [12, 0.25, 4], path: [[-2, 5.75, 0]] }]);
});

test("a door comes with a switch on the start's side, which shuts the course if it is dragged behind", async ({
  app,
}) => {
  const editor = await editing(app, across({ boxes: WALLED }));
  await editor.draw("Door and switch", [8, 3], [8.5, 7]);
  await editor.saved(({ level }) => level.switches).toEqual([{ name: "A", at: [5, 1, 5] }]);
  await expectAccepted(app);
  await expect(app.verdict).toContainText(REACHED);
  await expect(app.page.locator(".wire text")).toHaveText("Switch 1 (A)");
  await editor.drag(editor.at(5, 5), editor.at(13, 2));
  await editor.saved(({ level }) => level.switches).toEqual([{ name: "A", at: [13, 1, 2] }]);
  await expect(app.verdict).not.toContainText(REACHED);
  await app.page.getByRole("group", { name: "Sets off" }).getByRole("button", { name: "Prop 1" }).click();
  await editor.click("Switch", 3, 8);
  await editor.saved(({ level }) => level.switches).toEqual([{ name: "B", at: [3, 1, 8] }]);
  await expect(app.verdict).toContainText(REACHED);
  await type(app.page, "Stays thrown", 9);
  await type(app.page, "Switch radius", 1);
  await field(app.page, "Starts thrown").check();
  await editor.saved(({ level }) => level.switches).toMatchObject([{ duration: 9, radius: 1, thrown: true }]);
});

test("the other ready-made props are accepted as they are placed", async ({ app }) => {
  const editor = await editing(app, across({}, [1, 0.5, 1]));
  for (const [place, prop] of [
    [() => editor.click("Door", 13, 2), { when: { near: 3 } }],
    [() => editor.draw("Moving hazard", [3, 9], [9, 9]), { hazard: true, path: [[5, 0, 0]] }],
    [() => editor.click("Turning platform", 12, 6), { turn: 360 }],
    [() => editor.click("Crumbling floor", 13, 8), { when: { crumbles: 1 } }],
  ]) {
    await place();
    await editor.saved(({ level }) => level.props ?? []).toMatchObject([prop]);
    await expectAccepted(app);
    await editor.tool("Delete").click();
  }
});

test("a path's points are added, nudged and removed", async ({ app }) => {
  const editor = await editing(app, across({ props: [FERRY] }));
  const path = () => editor.saved(({ level }) => level.props[0].path?.join(" "));
  await editor.click(undefined, 4, 2);
  await editor.drag(await editor.handle("Before point 1"), editor.at(8.5, 7.5));
  await path().toBe("4,0,5 8,0,0");
  await editor.click(undefined, 8.5, 7.5);
  await editor.press("ArrowLeft", "PageUp", "d");
  await path().toBe("3.5,0.5,5 4.5,0.5,5 8,0,0");
  await editor.press("Delete");
  await app.button("Add a point to the path").click();
  await path().toBe("3.5,0.5,5 8,0,0 8,0,3");
  await editor.selection.selectOption("Point 2 of Prop 1");
  await type(app.page, "Speed", 5);
  for (let left = 3; left > 0; left--) await app.button(`Remove point ${left}`).click();
  await editor.saved(({ level }) => level.props).toEqual([{ min: FERRY.min, max: FERRY.max, speed: 5 }]);
});

test("in 3D, a point is dragged level, and lifted straight up", async ({ app, page }) => {
  const editor = new Editor(app);
  await app.open(across({ props: [FERRY] }, undefined, "3d"));
  await app.button("Edit").click();
  await editor.selection.selectOption("Prop 1");
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  const offset = () => editor.saved(({ level }) => level.props[0].path.at(-1).join());
  await editor.drag(await editor.handle("Point 1"), await editor.handle("Resize +x +z"));
  await offset().toBe("1.5,0,1.5");
  const lift = await editor.handle("Point 1 lift");
  await editor.drag(lift, { x: lift.x, y: lift.y - 90 });
  await offset().toMatch(/^1\.5,[1-9][\d.]*,1\.5$/);
});

test("a prop takes its hinge with it when it is moved, turned and copied, but not when resized", async ({ app }) => {
  const leaf = { ...box([4, 0, 2], [8, 3, 3]), turn: 90, pivot: [4, 0, 2.5], when: { near: 1 } };
  const editor = await editing(app, across({ props: [leaf] }));
  const pivots = () => editor.saved(({ level }) => level.props.map(({ pivot }) => pivot).join(" "));
  await editor.click(undefined, 7, 2.5);
  await editor.press("ArrowRight", "d");
  await pivots().toBe("4.5,0,2.5 8.5,0,2.5");
  await type(app.page, "Yaw", 90);
  await pivots().toBe("4.5,0,2.5 10.5,0,4.5");
  await type(app.page, "Size x", 5);
  await editor.saved(({ level }) => level.props[1]).toMatchObject({ min: [8, 0, 1.5], pivot: [10.5, 0, 4.5] });
});

test("the outline at a point of a path has turned as far as the prop has by then", async ({ app, page }) => {
  const path = [
    [4, 0, 0],
    [8, 0, 0],
  ];
  const editor = await editing(
    app,
    across({ props: [{ ...box([2, 4, 4], [6, 5, 5]), pivot: [2, 4, 4], path, turn: 180 }] }),
  );
  const metres = (pixels) => Math.round(pixels / editor.scale) + 0;
  const footprint = async () => {
    const { x, y, width, height } = await page
      .locator(".editor-overlay .outline")
      .evaluate((line) => line.getBoundingClientRect().toJSON());
    return [x - editor.at(0, 0).x, y - editor.at(0, 0).y, width, height].map(metres);
  };
  await editor.selection.selectOption("Point 1 of Prop 1");
  await expect.poll(footprint).toEqual([6, 0, 1, 4]);
  await editor.selection.selectOption("Point 2 of Prop 1");
  await expect.poll(footprint).toEqual([6, 3, 4, 1]);
});

test("no choice of how a prop moves leaves settings that are refused", async ({ app, page }) => {
  const busy = { ...FERRY, hazard: true, loop: true, phase: 1, turn: 360 };
  const editor = await editing(app, across({ props: [busy] }));
  const keys = () => editor.saved(({ level }) => Object.keys(level.props[0]).sort().join(" "));
  await editor.selection.selectOption("Prop 1");
  for (const [moves, left] of [
    ["When ridden", "max min path turn when"],
    ["When neared", "hazard max min path turn when"],
    ["By a new switch", "hazard max min path turn when"],
    ["Never: it crumbles", "max min when"],
  ]) {
    await field(page, "Moves").selectOption(moves);
    await keys().toBe(left);
    await expect(field(page, "Loops")).toHaveCount(0);
    await expectAccepted(app);
    await editor.tool("Undo edit").click();
    await editor.saved(({ level }) => level).toEqual({ boxes: [FLOOR], props: [busy] });
  }
  await type(page, "Turns by", 90);
  await expect(field(page, "Loops")).not.toBeChecked();
  await field(page, "Loops").check();
  await expect(field(page, "Turns by")).toHaveValue("360");
});

test("switches and their props stay in step, and each change is one undo", async ({ app, page }) => {
  const editor = await editing(app, across(TWO_DOORS));
  const [red, blue, remove] = [{ switch: "red" }, { switch: "blue" }, () => editor.tool("Delete").click()];
  for (const [thing, change, whens, names] of [
    ["Switch 1 (red)", () => type(page, "Name", "<b>"), [{ switch: "<b>" }, blue], ["<b>", "blue"]],
    ["Switch 1 (red)", () => type(page, "Name", "blue"), [{ switch: "blue 2" }, blue], ["blue 2", "blue"]],
    ["Switch 1 (red)", remove, [{ near: 3 }, blue], ["blue"]],
    [
      "Switch 1 (red)",
      () => editor.tool("Duplicate").click(),
      [red, blue, { switch: "red 2" }],
      ["red", "blue", "red 2"],
    ],
    ["Prop 2", remove, [red], ["red"]],
    ["Prop 2", () => field(page, "Moves").selectOption("By switch red"), [red, red], ["red"]],
  ]) {
    await editor.selection.selectOption(thing);
    await change();
    await editor.saved(wiring).toEqual([whens, names]);
    await expectAccepted(app);
    await editor.tool("Undo edit").click();
    await editor.saved(({ level }) => level).toEqual({ boxes: [FLOOR], ...TWO_DOORS });
  }
});

test("a pane with switches of its own keeps its props when the shared ones are rewired", async ({ app, page }) => {
  const switches = TWO_DOORS.switches.map((own) => ({ ...own, thrown: true }));
  const editor = new Editor(app);
  await app.open({ ...across(TWO_DOORS), panes: [{ name: "Shut" }, { name: "Open", patch: { level: { switches } } }] });
  await app.button("Edit").click();
  await editor.selection.selectOption("Switch 1 (red)");
  await type(page, "Name", "green");
  await editor.saved(({ level }) => level.switches[0].name).toBe("green");
  expect(scenarioIn(page.url()).panes[1].patch.level).toEqual({ switches, props: TWO_DOORS.props });
});

test("a prop takes the faces of a mesh that lie in its box, and its copy does not", async ({ app, page }) => {
  const quad = (x, y, size) => [
    `v ${x} ${y} 0`,
    `v ${x} ${y} ${size}`,
    `v ${x + size} ${y} ${size}`,
    `v ${x + size} ${y} 0`,
    "f -4 -3 -2 -1",
  ];
  await page.route("**/deck.obj", (route) => route.fulfill({ body: quad(18, 0, 2).join("\n") }));
  const props = [{ ...box([17.5, -0.5, -0.5], [20.5, 0.5, 2.5]), path: [[0, 0, 6]] }];
  const editor = await editing(app, across({ mesh: { url: "./levels/deck.obj" }, props }));
  await editor.selection.selectOption("Prop 1");
  await field(page, "Part of the mesh").check();
  await editor.tool("Duplicate").click();
  await editor.saved(({ level }) => level.props.map(({ mesh }) => mesh)).toEqual([true, undefined]);
  await expectAccepted(app);
});
