import { Training } from "wayleap";
import { expect, scenarioIn, scene, test } from "./playground.js";

const duel = (decider) => ({
  version: 1,
  seed: 3,
  duration: 10,
  level: { boxes: [{ min: [0, -1, 0], max: [20, 0, 8] }] },
  agents: [
    { name: "Pupil", fighter: { start: [2, 0, 4], decider } },
    { name: "Guard", fighter: { start: [15, 0, 4], facing: 180, aim: { difficulty: 0.5 } } },
  ],
});

const panelOf = ({ page }) => page.getByRole("complementary", { name: "Training" });
const sharedDecider = async (app) => scenarioIn(await app.share()).agents[0].fighter.decider;

test("the page learns what Node.js does, steps through the generations, and runs the tree", async ({ app }) => {
  const [scenario, panel] = [duel({ learned: { generations: 6, bout: 10 } }), panelOf(app)];
  const training = new Training(scenario, new Map(), { seed: 3 });
  const policies = Array.from({ length: 7 }, () => training.advance().policy);
  await app.open(scenario);
  await panel.getByRole("button", { name: "Train", exact: true }).last().click();
  await expect(app.button("Train afresh")).toBeVisible();
  await expect(panel).toContainText("Generation 6 earns");
  await expect(panel.getByRole("img", { name: "Reward of a bout, by generation" })).toBeVisible();
  expect((await sharedDecider(app)).learned.policy).toEqual(policies[6]);

  await panel.getByRole("slider", { name: "Generation on the stage" }).fill("2");
  await expect(panel).toContainText("has had 2 of 6 generations");
  expect((await sharedDecider(app)).learned.policy).toEqual(policies[2]);
  await app.button("Go on").click();
  await expect(panel).toContainText("Generation 6 earns");
  expect((await sharedDecider(app)).learned.policy).toEqual(policies[6]);

  await app.button("What it found").click();
  await expect(panel.getByRole("row", { name: /^Untrained 0%/ })).toBeVisible();
  await expect(panel.getByRole("row", { name: /^shoot/ })).toBeVisible();
  await expect(app.page.getByText("The learner's places")).toBeAttached();
  await app.button("Run and edit the tree").click();
  await expect(app.page.getByRole("region", { name: "Decider: Its tree" })).toContainText("shoot");
});

test("a fighter is made a learner, and a new reward stops its training and keeps its policy", async ({ app }) => {
  const panel = panelOf(app);
  await app.open(duel({ tree: { do: "wait" } }));
  await app.button("Train a bot").click();
  await panel.getByRole("button", { name: "Pupil" }).click();
  await app.type("Generations", 5000);
  await panel.getByRole("button", { name: "Train", exact: true }).last().click();
  await expect(panel).toContainText(/has had [1-9]\d* of 5000/);
  await app.type("Time unseen", 2);
  await expect(panel.getByRole("alert")).toContainText("the training has stopped");
  await expect(panel).toContainText(/Generation [1-9]\d* earns.*has been changed since/);
  const { learned, tree } = await sharedDecider(app);
  expect([learned.rewards, learned.policy.generation > 0, tree]).toEqual([{ unseen: 2 }, true, undefined]);
});

test("a learner whose gun is taken away can be trained afresh", async ({ app }) => {
  const training = new Training(duel({ learned: { generations: 2, bout: 2 } }));
  while (training.advance());
  await app.open(training.scenario());
  await app.button("Inspector").click();
  await app.field("Weapon").first().selectOption({ label: "None" });
  await expect(app.alert).toContainText("is not among this fighter's actions");
  await app.button("Train a bot").click();
  await app.button("Train afresh").click();
  await expect(panelOf(app)).toContainText("Generation 2 earns");
  expect(Object.keys((await sharedDecider(app)).learned.policy.weights[0])).toEqual(["aim", "bash", "wait"]);
});

test("the debugger shows a learner's preferences at any tick", async ({ app }) => {
  await app.open(scene("learner.json"));
  await app.button("Close the training").click();
  const preferences = app.page.getByRole("group", { name: "Preferences" });
  await expect(preferences.getByRole("listitem")).toHaveCount(14);
  await expect(preferences.locator("li:not([data-status=idle])")).toHaveCount(3);
  const first = await preferences.textContent();
  await app.page.keyboard.press("k");
  await expect(preferences).not.toHaveText(first);
});
