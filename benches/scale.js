// Ten copies of a level against one, baked with all their links.
import { baker } from "./engines/wayleap.js";
import { byLevel } from "./support/levels.js";
import { bakeMegabytes } from "./support/memory.js";
import { repeated } from "./support/shapes.js";
import { mapValues, medians } from "./support/timing.js";

const LINKS = { method: "generated" };

function measure(one, rounds) {
  const sizes = { one, ten: { ...one, triangles: repeated(one.triangles, 10) } };
  const jobs = mapValues(sizes, (level) => () => baker(level, LINKS)().free());
  const [ms, megabytes] = [medians(jobs, rounds), mapValues(sizes, (level) => bakeMegabytes("wayleap", level, LINKS))];
  return {
    "ten ms": ms.ten,
    "ten MB": megabytes.ten,
    "time, ten / one": ms.ten / ms.one,
    "memory, ten / one": megabytes.ten / megabytes.one,
  };
}

export default ({ rounds }) => byLevel((level) => measure(level, rounds));
