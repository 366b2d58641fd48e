// The navmesh and the links, in every format that there is for them.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import unityImporter from "../../../engines/unity/WayleapImporter.cs?source";
import unrealImporter from "../../../engines/unreal/import_wayleap.py?source";
import type { LinkExport } from "../../engine/types.js";
import { ask } from "../../shell/asking.js";
import { focusAmong, focusOn } from "../../shell/display.js";
import { useLevel } from "../../shell/level.js";
import { reportsOnShow } from "../../shell/playback.js";
import type { Run } from "../../shell/session.js";
import { Button } from "../../ui/Button.js";
import { Select } from "../../ui/Select.js";
import { fileOf, FORMATS, type Format } from "../../writers/formats.js";
import { volumesIn } from "../../writers/links.js";
import { isWanted, settingOf, type Wanted } from "../../writers/subject.js";
import { Group, Save } from "./parts.js";

const IMPORTERS = [
  [FORMATS.unity, unityImporter],
  [FORMATS.unreal, unrealImporter],
] as const;

function answered<T>(answer: T | undefined): T {
  if (answer === undefined) throw new Error("The run changed meanwhile. Try again.");
  return answer;
}

/** Nothing until they have been asked for and have come. */
function useLinks(run: Run, pane: number, isAsked: boolean): LinkExport[] | undefined {
  const [found, setFound] = useState<{ run: Run; pane: number; links?: LinkExport[] }>();
  useEffect(
    () => void (isAsked && ask("exportLinks", pane).then((links) => setFound({ run, pane, links }))),
    [run, pane, isAsked],
  );
  return found?.run === run && found.pane === pane ? found.links : undefined;
}

const LEFT_OUT: [keyof Wanted, string, (link: LinkExport) => boolean][] = [
  ["tight", "Tight too", ({ tight }) => tight],
  ["unreachable", "Unreachable too", ({ reachable }) => !reachable],
];

function Choices(props: { links?: LinkExport[]; wanted: Wanted; onChange: (wanted: Wanted) => void }): JSX.Element {
  const { links, wanted, onChange } = props;
  const choices = LEFT_OUT.map(([key, label, test]) => (
    <label key={key}>
      <input
        type="checkbox"
        checked={wanted[key] ?? false}
        onChange={() => onChange({ ...wanted, [key]: !wanted[key] })}
      />
      {links ? `${label} (${links.filter(test).length})` : label}
    </label>
  ));
  return <>{choices}</>;
}

function tally(links: LinkExport[] | undefined, wanted: Wanted): string {
  if (!links) return "Counting the links…";
  if (links.length === 0) return "There are no links here.";
  return `${links.filter((link) => isWanted(link, wanted)).length} of ${links.length} are written. The CSV has all.`;
}

export function ForEngines({ run }: { run: Run }): JSX.Element | null {
  const reports = reportsOnShow.value;
  const pane = focusAmong(reports);
  const [level, [wanted, setWanted], [counted, setCounted]] = [useLevel(pane), useState<Wanted>({}), useState<Run>()];
  // On a level from a file it may hold up the run for seconds, which someone who came for a video did not ask for.
  const isCounted = !level.mesh || counted === run;
  const links = useLinks(run, pane, isCounted);
  if (!reports.some(({ navmesh }) => navmesh)) return null;

  async function make(format: Format): Promise<BlobPart> {
    const hasLinks = format.links !== "none";
    if (hasLinks) setCounted(run);
    const mesh = answered(await ask("exportNavMesh", pane));
    const all = hasLinks ? answered(await ask("exportLinks", pane)) : [];
    const setting = settingOf(run.draft.scenario, pane, await ask("levelLists", pane));
    const volume = format.hasCells ? answered(await ask("exportVolume", pane)) : undefined;
    return (await fileOf(format, { mesh, links: all, volume, ...setting }, wanted)).bytes;
  }
  const buttons = (test: (format: Format) => unknown): JSX.Element[] =>
    Object.values(FORMATS)
      .filter((format) => test(format) && !(format.needsLinks && links?.length === 0))
      .filter(({ hasCells }) => !hasCells || reports[pane]?.volume)
      .map((format) => (
        <Save key={format.label} label={format.label} ending={format.ending} make={() => make(format)} />
      ));
  const panes = reports.map(({ name }, index): [number, string] => [index, name ?? ""]);
  return (
    <>
      <Group name="Links to write">
        {panes.length > 1 && <Select label="Pane to export" choices={panes} value={pane} onChange={focusOn} />}
        {links?.length !== 0 && <Choices links={links} wanted={wanted} onChange={setWanted} />}
        {isCounted ? (
          <span class="note">{tally(links, wanted)}</span>
        ) : (
          <Button label="Count them" onClick={() => setCounted(run)} />
        )}
      </Group>
      <Group name="For engines">
        {buttons(({ isEngine }) => isEngine)}
        <span class="note">
          Importers:{" "}
          {IMPORTERS.map(([{ label, importer = "" }, script]) => (
            <a key={label} href={`data:text/plain,${encodeURIComponent(script)}`} download={importer.split("/")[1]}>
              {label} script
            </a>
          ))}
        </span>
      </Group>
      <Group name="Other formats">
        {buttons(({ isEngine }) => !isEngine)}
        {Object.keys(volumesIn(level)).length > 0 && <span class="note">The JSON has the level’s volumes too.</span>}
      </Group>
    </>
  );
}
