// The findings as they are listed and numbered, and the one that is being looked at.
import { computed, signal } from "@preact/signals";
import { DEFAULT_BODY } from "../../../build/types/scenario.js";
import { KINDS } from "../../engine/review-words.js";
import type { ReviewFinding, ReviewFindingKind } from "../../engine/types.js";
import { update } from "../../reactive/update.js";
import { clearAnswers } from "../../shell/answers/pointing.js";
import { display } from "../../shell/display.js";
import { flyTo, poseAcross } from "../../shell/flying.js";
import { runOnShow } from "../../shell/session.js";
import { fitView } from "../../shell/staging.js";
import { capitalised } from "../../engine/units.js";
import { inScreenWords } from "../../ui/wording.js";
import { reviewed } from "./state.js";

/** Rows of each kind at first, and after each request for more. */
const [FIRST_ROWS, MORE_ROWS] = [4, 20];

export interface Row {
  finding: ReviewFinding;
  number: number;
}

export const chosen = signal<ReviewFinding>();
const shown = signal<Partial<Record<ReviewFindingKind, number>>>({});
/** How the level was cut before anything was chosen. */
let cutBefore: { slice?: number; follow: boolean } | undefined;

reviewed.subscribe(() => ([chosen.value, shown.value] = [undefined, {}]));

export const groups = computed(() => {
  const all = (reviewed.value?.report.findings ?? []).map((finding, index): Row => ({ finding, number: index + 1 }));
  return KINDS.flatMap((kind) => {
    const own = all.filter(({ finding }) => finding.kind === kind);
    return own.length > 0 ? [{ kind, count: own.length, rows: own.slice(0, shown.value[kind] ?? FIRST_ROWS) }] : [];
  });
});

export const showMore = (kind: ReviewFindingKind): void =>
  update(shown, { [kind]: (shown.value[kind] ?? FIRST_ROWS) + MORE_ROWS });

export const titleOf = ({ title }: ReviewFinding): string => capitalised(inScreenWords(title));

/** To choose it again is to go back to the whole level. */
export function toggle(finding: ReviewFinding): void {
  clearAnswers();
  chosen.value = chosen.value === finding ? undefined : finding;
  if (!chosen.value) {
    update(display, { ...cutBefore });
    cutBefore = undefined;
    return fitView();
  }
  cutBefore ??= { slice: display.value.slice, follow: display.value.follow };
  update(display, { slice: finding.slice ?? undefined, follow: false });
  flyTo(poseAcross(finding.from, finding.to, runOnShow.value?.draft.scenario.body?.height ?? DEFAULT_BODY.height));
}
