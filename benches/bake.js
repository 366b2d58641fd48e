// Our bake, with and without links, against the peers' solo bakes at the cells that they recommend.
import * as navcat from "./engines/navcat.js";
import * as recast from "./engines/recast.js";
import * as wayleap from "./engines/wayleap.js";
import { byLevel } from "./support/levels.js";
import { planArea } from "./support/shapes.js";
import { mapValues, medians, withMeans } from "./support/timing.js";

/** Floors that differ by more than this factor are not the same work, and are warned of. */
const AGREEMENT = 1.15;

function measure(level, rounds) {
  const bakers = {
    ours: wayleap.baker(level),
    links: wayleap.baker(level, { method: "generated" }),
    reach: wayleap.baker(level, { method: "generated", reach: true }),
    recast: recast.baker(level),
    coarse: recast.baker(level, { cells: 2 }),
    plain: recast.baker(level, { detail: false }),
    navcat: navcat.baker(level),
  };
  const jobs = mapValues(bakers, (bake) => () => bake().free());
  const area = mapValues({ ours: bakers.ours, recast: bakers.plain, navcat: bakers.navcat }, (bake) => {
    const baked = bake();
    const floor = baked.floor();
    baked.free();
    return planArea(floor);
  });
  if (Math.max(...Object.values(area)) > AGREEMENT * Math.min(...Object.values(area)))
    console.error(`${level.name}: the walkable areas disagree, in square metres:`, mapValues(area, Math.round));
  const ms = medians(jobs, rounds);
  return {
    "ours ms": ms.ours,
    "with links ms": ms.links,
    "with reach ms": ms.reach,
    "Recast ms": ms.recast,
    "coarse ms": ms.coarse,
    "no detail ms": ms.plain,
    "navcat ms": ms.navcat,
    "Recast / ours": ms.recast / ms.ours,
    "coarse / ours": ms.coarse / ms.ours,
    "no detail / ours": ms.plain / ms.ours,
    "navcat / ours": ms.navcat / ms.ours,
    "with links / Recast": ms.links / ms.recast,
    "area / Recast's": area.ours / area.recast,
    "area / navcat's": area.ours / area.navcat,
  };
}

export default async ({ rounds }) => withMeans(await byLevel((level) => measure(level, rounds)));
