// An engine's navmesh beside the level.
import { facesOf, LINKS, objOf, PARTS, recast, scenarioOf } from "../recast-navmeshes.js";
import { expect, test } from "./playground.js";

const baked = Object.values(PARTS).filter((part) => part !== PARTS.south);
const stale = recast(facesOf(baked), { links: [LINKS.throughWall] });
const isOrange = (red, green, blue) => red > 200 && green > 130 && green < 185 && blue < 90;

test.beforeEach(({ app }) => app.withoutWebGL());

test("a navmesh is reviewed, framed, kept through a bad file, and follows the body", async ({ app, page }) => {
  const [panel, fetched] = [page.getByRole("region", { name: "Review" }), []];
  page.on("request", (request) => fetched.push(request.url()));
  await app.open(scenarioOf(PARTS));
  expect(fetched.filter((url) => /review\./.test(url))).toEqual([]);
  await app.button("Review a navmesh").click();
  await app.pick("Choose files", "yard.navmesh", stale.bytes);
  const verdict = panel.getByRole("heading", { level: 2 });
  await expect(verdict).toHaveText(/cannot make 1 of 1 link\. The navmesh lacks 2 links and 2\d m² of floor/);
  await expect(panel.getByRole("list", { name: "Broken links" })).toContainText("Hits a wall");

  await expect.poll(() => app.countPixels("Run", isOrange)).toBeGreaterThan(300);
  await panel.getByRole("list", { name: "Missing floor" }).getByRole("button").click();
  const [frame, pin] = [await app.frame(), page.getByRole("button", { name: /^Pin 4/, pressed: true })];
  const offCentre = ({ x, width }) => Math.abs(x + width / 2 - frame.x - frame.width / 2);
  await expect.poll(async () => offCentre(await pin.boundingBox())).toBeLessThan(frame.width / 16);

  await app.drop({ "yard.navmesh": "TESM" });
  await expect(panel.getByRole("alert")).toHaveText("yard.navmesh is cut short in its header.");
  await expect(verdict).toContainText("cannot make 1 of 1 link");
  await app.drop({ "links.json": JSON.stringify([LINKS.east]) });
  await expect(verdict).toHaveText(/cannot make 1 of 2 links\. The navmesh lacks 2\d m²/);

  await app.button("Close the review").click();
  await expect(app.button("Navmesh")).toHaveAttribute("aria-pressed", "true");
  await app.type("Run speed", 2);
  await app.button("Review a navmesh").click();
  await expect(verdict).toHaveText("The body cannot make 2 of 2 links.");
});

test("an OBJ and links that are dropped with Z up are turned by one press", async ({ app, page }) => {
  const zUp = ([x, y, z]) => [x, -z, y];
  const links = [LINKS.east, LINKS.south].map(({ startPosition, endPosition }) => {
    const [from, to] = [startPosition, endPosition].map((end) => zUp(Object.values(end)));
    return { from, to, bidirectional: true };
  });
  await app.open(scenarioOf(PARTS));
  await app.drop({ "nav.obj": objOf(recast(facesOf(PARTS)).triangles, zUp), "nav.json": JSON.stringify(links) });
  const panel = page.getByRole("region", { name: "Review" });
  await expect(panel).toContainText(/does not lie on the level.*probably has Z up/);
  await app.button("Read it that way").click();
  await expect(panel).toContainText("Nothing is broken, and nothing is missing.");
});
