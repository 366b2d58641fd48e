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

/** Nothing until they have come, which takes seconds on a large level. */
function useLinks(run: Run, pane: number): LinkExport[] | undefined {
  const [found, setFound] = useState<{ run: Run; pane: number; links?: LinkExport[] }>();
  useEffect(() => void ask("exportLinks", pane).then((links) => setFound({ run, pane, links })), [run, pane]);
  return found?.run === run && found.pane === pane ? found.links : undefined;
}

function Choices(props: { links?: LinkExport[]; wanted: Wanted; onChange: (wanted: Wanted) => void }): JSX.Element {
  const { links, wanted, onChange } = props;
  if (!links) return <span class="note">Counting the links…</span>;
  if (links.length === 0) return <span class="note">There are no links here.</span>;
  const count = (test: (link: LinkExport) => boolean): string => links.filter(test).length.toLocaleString("en");
  const choice = (key: keyof Wanted, label: string, test: (link: LinkExport) => boolean): JSX.Element => (
    <label>
      <input
        type="checkbox"
        checked={wanted[key] ?? false}
        disabled={!links.some(test)}
        onChange={({ currentTarget }) => onChange({ ...wanted, [key]: currentTarget.checked })}
      />
      {label} ({count(test)})
    </label>
  );
  return (
    <>
      {choice("tight", "Tight", ({ tight }) => tight)}
      {choice("unreachable", "Out of reach", ({ reachable }) => !reachable)}
      <span class="note">
        Keeps {count((link) => isWanted(link, wanted))} of {count(() => true)} links. The CSV has all.
      </span>
    </>
  );
}

export function ForEngines({ run }: { run: Run }): JSX.Element | null {
  const reports = reportsOnShow.value;
  const pane = focusAmong(reports);
  const [level, links, [wanted, setWanted]] = [useLevel(pane), useLinks(run, pane), useState<Wanted>({})];
  if (!reports.some(({ navmesh }) => navmesh)) return null;

  async function make(format: Format): Promise<BlobPart> {
    const [mesh, all] = [answered(await ask("exportNavMesh", pane)), answered(await ask("exportLinks", pane))];
    const setting = settingOf(run.draft.scenario, pane, await ask("levelLists", pane));
    return (await fileOf(format, { mesh, links: all, ...setting }, wanted)).bytes;
  }
  const buttons = (test: (format: Format) => unknown): JSX.Element[] =>
    Object.values(FORMATS)
      .filter((format) => test(format) && !(format.needsLinks && links?.length === 0))
      .map((format) => (
        <Save key={format.label} label={format.label} ending={format.ending} make={() => make(format)} />
      ));
  const panes = reports.map(({ name }, index): [number, string] => [index, name ?? ""]);
  return (
    <>
      <Group name="For engines">
        {panes.length > 1 && <Select label="Pane to export" choices={panes} value={pane} onChange={focusOn} />}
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
      <Group name="Navmesh and links apart">
        {buttons(({ isEngine }) => !isEngine)}
        {Object.keys(volumesIn(level)).length > 0 && <span class="note">The JSON has the level’s volumes too.</span>}
      </Group>
      <Group name="More links">
        <Choices links={links} wanted={wanted} onChange={setWanted} />
      </Group>
    </>
  );
}
