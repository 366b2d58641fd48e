// A review in words, for the page and the command line alike.
import type { ReviewFindingKind, ReviewReport } from "./types.js";
import { several, whole } from "./units.js";

export const KIND_TITLES: Record<ReviewFindingKind, string> = {
  "broken-link": "Broken links",
  "missing-link": "Missing links",
  "missing-floor": "Missing floor",
  "false-floor": "False floor",
};

export const KINDS = Object.keys(KIND_TITLES) as ReviewFindingKind[];

const area = (squareMetres: number): string => `${whole(Math.round(squareMetres))} m²`;
const linksThatAre = ({ links }: ReviewReport, wanted: string): number =>
  links.filter(({ status }) => status === wanted).length;

export function verdictOf(report: ReviewReport): string {
  const { fit, floor, links, findings } = report;
  if (!fit.liesOnLevel) return "This navmesh does not lie on the level.";
  const [broken, wanted] = [linksThatAre(report, "broken"), findings.flatMap(({ add = [] }) => add)];
  const lacks = [
    ...(wanted.length > 0 ? [several(wanted.length, "link")] : []),
    ...(floor.missing > 0 ? [`${area(Math.max(floor.missing, 1))} of floor`] : []),
  ];
  const sentences = [
    broken > 0 && `The body cannot make ${whole(broken)} of ${several(links.length, "link")}.`,
    lacks.length > 0 && `The navmesh lacks ${lacks.join(" and ")}.`,
    floor.unsound > 0 && `The body cannot stand on ${area(Math.max(floor.unsound, 1))} of it.`,
  ];
  return sentences.filter(Boolean).join(" ") || "Nothing is broken, and nothing is missing.";
}

/** What the verdict rests on. */
export function scopeOf(report: ReviewReport): string {
  const [{ floor, links }, unjudged] = [report, linksThatAre(report, "unjudged")];
  const reached = Math.max(floor.inReach - floor.missing - floor.cutOff - floor.hardToReach, 0);
  const hard = floor.hardToReach >= 1 ? `; ${area(floor.hardToReach)} would take a tight way or a prop` : "";
  const tried =
    links.length > 0
      ? `${whole(linksThatAre(report, "good"))} of its ${several(links.length, "link")} work`
      : "It has no links";
  const rest = unjudged > 0 ? `, and ${whole(unjudged)} by props, water or ladders could not be judged` : "";
  return `Its bots get to ${area(reached)} of the ${area(floor.inReach)} in the body's reach${hard}. ${tried}${rest}.`;
}

/** By its place among those that were read, and by what its engine knows it as. */
export function nameOf({ links }: ReviewReport, link: number): string {
  const id = links[link]?.id;
  return `links[${link}]${id == null ? "" : ` with the id ${id}`}`;
}
