// Other people's GLB levels, which only the JavaScript library can decode.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { loadFiles, previewMesh, Simulation } from "wayleap";
import { scatter } from "../../benches/support/shapes.js";

const corpus = process.env.WAYLEAP_CORPUS;
const ROUTES = process.env.WAYLEAP_THOROUGH ? 1000 : 125;

for (const url of ["dive_level.glb", "sauerbraten_zdm2.glb"]) {
  test(`routes over ${url} are completed at the first try`, { skip: !corpus && "needs WAYLEAP_CORPUS" }, async (t) => {
    const world = { version: 1, level: { mesh: { url } } };
    const files = await loadFiles(world, (name) => readFileSync(join(corpus, "levels", name)));
    assert.deepEqual(previewMesh(world, files).advice, []);
    const earlier = Simulation.create({ ...world, patrol: { nodes: { random: 1 } } }, files);
    const points = scatter(earlier.drawWorld()["reach.there-and-back"].triangles, ROUTES);
    const course = { start: earlier.agents()[0].position, checkpoints: points.map((at) => ({ at })) };
    const simulation = await Simulation.prepare({ ...world, course }, files, { earlier });
    simulation.seek(Infinity);

    const { links, reach, course: run } = simulation.report();
    const missed = run.legs.filter((leg) => leg.status !== "reached" || leg.replans > 0);
    t.diagnostic(JSON.stringify({ links, reach, routes: ROUTES, missed }));
    assert.ok(links.kept > 0 && missed.length <= ROUTES / 200);
  });
}
