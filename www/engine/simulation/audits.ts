import { refusing } from "../refusal.js";
import type { AuditChanges, AuditReport, Drawing, Progress, Scenario } from "../types.js";
import { Navigation } from "./navigation.js";

/** What a player can do in the level, for a scenario that has an `audit`. None of it affects the run. */
export abstract class Audits extends Navigation {
  /** Does one slice of the audit, pane by pane. */
  audit(): Progress {
    return this.inner.audit() as Progress;
  }

  /** What it has found so far. */
  auditReport(): AuditReport {
    return refusing(() => this.inner.auditReport() as AuditReport);
  }

  /** What differs from an earlier report, which may still be JSON text. */
  auditChanges(baseline: AuditReport | string): AuditChanges {
    const text = typeof baseline === "string" ? baseline : JSON.stringify(baseline);
    return refusing(() => this.inner.auditChanges(text) as AuditChanges);
  }

  /** Does one slice of the search for a finding's fix. The report has it once that is done. */
  mend(id: string, pane = 0): Progress {
    return refusing(() => this.inner.mend(this.pane(pane), id) as Progress);
  }

  /** The scenario that replays a finding, or the way to a target, if it has a witness. */
  witness(id: string, pane = 0): Scenario | undefined {
    const text = refusing(() => this.inner.witness(this.pane(pane), id));
    return text === undefined ? undefined : (JSON.parse(text) as Scenario);
  }

  /** A finding's floor, way, jump and obstacle, or a target's. */
  drawFinding(id: string, pane = 0): Drawing | undefined {
    return this.inner.drawFinding(this.pane(pane), id) as Drawing | undefined;
  }
}
