// What every sweep shows of itself: how far it has come, and what made its results.
import type { JSX } from "preact";
import type { FightSample, Sample } from "../../engine/types.js";
import { download } from "../../shell/files/download.js";
import { Button } from "../../ui/Button.js";
import { count } from "../../ui/format.js";
import { csvOf, type Row } from "../../writers/csv.js";
import type { Sweep } from "./sweep.js";

export function Progress({ sweep }: { sweep: Sweep }): JSX.Element {
  const [done, { seeds }] = [sweep.progress.value, sweep.order];
  return (
    <>
      <Button label="Cancel" onClick={() => sweep.stop()} />
      <progress aria-label="Progress of the sweep" value={done} max={seeds} />
      <small>{done > 0 ? `${count(done)} of ${count(seeds)}` : "Starting…"}</small>
    </>
  );
}

interface HeadingProps<Kind extends Sample | FightSample> {
  title: string;
  sweep: Sweep<Kind>;
  /** In words. */
  settings: string;
  /** What is being done about it, if the results are out of date. */
  staleness?: string;
  rowOf: (sample: Kind) => Row;
  /** Of the file's name. */
  ending: string;
}

export function Heading<Kind extends Sample | FightSample>(props: HeadingProps<Kind>): JSX.Element {
  const { title, sweep, settings, staleness, rowOf, ending } = props;
  const [{ first, seeds }, done, isRunning] = [sweep.order, sweep.done.value, sweep.isRunning.value];
  function save(): void {
    const rows = sweep.samples.value.map((sample) => ({ ...rowOf(sample), ...sweep.provenance }));
    download(new Blob([csvOf(rows)], { type: "text/csv" }), sweep.source.scenario, ending);
  }
  return (
    <header>
      <p role="status" aria-busy={isRunning}>
        {staleness && (
          <span class="staleness">
            <b>Out of date.</b> {staleness}{" "}
          </span>
        )}
        <b>{title}</b>, {done > 0 ? `seeds ${first} to ${first + done - 1}` : "no seed yet"}
        {!isRunning && done > 0 && done < seeds && `: stopped after ${count(done)} of ${count(seeds)}`}
      </p>
      <Button label="Download CSV" disabled={done === 0} onClick={save} />
      {done > 0 && (
        <p class="note">
          {settings} Settings hash <code>{sweep.provenance.settings_hash}</code>.
        </p>
      )}
    </header>
  );
}
