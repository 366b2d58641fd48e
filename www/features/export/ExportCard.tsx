// Everything that can be saved from the run on show. It is the only way into the writers, so they load with it.
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { capitalised } from "../../engine/units.js";
import { Pending } from "../../shell/answers/Pending.js";
import { linkCount } from "../../shell/answers/selection.js";
import { verdictOnShow } from "../../shell/answers/verdicts.js";
import { ask } from "../../shell/asking.js";
import { focusAmong, focusOn } from "../../shell/display.js";
import { download } from "../../shell/files/download.js";
import { useLevel } from "../../shell/level.js";
import { pendingRun } from "../../shell/pending.js";
import { reportsOnShow, playback } from "../../shell/playback.js";
import { closePassing } from "../../shell/registry.js";
import { fail, runOnShow, type Run } from "../../shell/session.js";
import { worldsOnShow } from "../../shell/worlds.js";
import { Button } from "../../ui/Button.js";
import { Card } from "../../ui/Card.js";
import { Select } from "../../ui/Select.js";
import { arcsIn } from "../../writers/arcs.js";
import { csvOf } from "../../writers/csv.js";
import { arcsGlb, navMeshGlb } from "../../writers/glb.js";
import { linksJson, volumesIn } from "../../writers/links.js";
import { arcsObj, navMeshObj } from "../../writers/obj.js";
import { linkRows, RUN_TABLES } from "../../writers/tables.js";
import { stagePng, stageSvg } from "./stills.js";
import { VideoRow } from "./VideoRow.js";
import "./export.css";

function Group({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  return (
    <div role="group" aria-label={name}>
      <h3>{name}</h3>
      <div class="choices">{children}</div>
    </div>
  );
}

function Save(props: { label: string; ending: string; make: () => BlobPart | Promise<BlobPart> }): JSX.Element {
  const save = async (): Promise<void> => {
    const run = runOnShow.value;
    if (run) download(new Blob([await props.make()]), run.draft.scenario, props.ending);
  };
  const onError = ({ message }: Error): void => fail("The file could not be made", message);
  return <Button label={props.label} onClick={() => void save().catch(onError)} />;
}

function answered<T>(answer: T | undefined): T {
  if (answer === undefined) throw new Error("The run changed meanwhile. Try again.");
  return answer;
}

function Tables(): JSX.Element {
  const verdict = verdictOnShow.value;
  if (!verdict && playback.value.horizon.isForetold)
    return <span class="note">With a crowd, they come when the run has been played to its end.</span>;
  if (!verdict?.done) return <span class="note">Working out how the run ends…</span>;
  const tables = Object.entries(RUN_TABLES).map(([name, rowsOf]) => {
    const rows = rowsOf(verdict.panes);
    const label = name === "patrol" ? "Patrol order" : capitalised(name);
    return rows.length > 0 && <Save key={name} label={label} ending={`-${name}.csv`} make={() => csvOf(rows)} />;
  });
  return <>{tables.some(Boolean) ? tables : <span class="note">Nobody runs, patrols or fights here.</span>}</>;
}

function ForEngines({ run }: { run: Run }): JSX.Element | null {
  const reports = reportsOnShow.value;
  const pane = focusAmong(reports);
  const level = useLevel(pane);
  if (!reports.some(({ navmesh }) => navmesh)) return null;
  const navMesh = () => ask("exportNavMesh", pane).then(answered);
  const links = () => ask("exportLinks", pane).then(answered);
  const json = async () =>
    linksJson(await links(), await navMesh(), run.draft.scenario, pane, await ask("levelLists", pane));
  const arcs = () => arcsIn(worldsOnShow()[pane]?.drawing ?? {});
  const hasLinks = linkCount(pane) > 0;
  const hasVolumes = Object.keys(volumesIn(level)).length > 0;
  const panes = reports.map(({ name }, index): [number, string] => [index, name ?? ""]);
  return (
    <Group name="For engines">
      {panes.length > 1 && <Select label="Pane to export" choices={panes} value={pane} onChange={focusOn} />}
      {reports[pane]?.navmesh && (
        <>
          <Save label="Navmesh OBJ" ending="-navmesh.obj" make={() => navMesh().then(navMeshObj)} />
          <Save label="Navmesh GLB" ending="-navmesh.glb" make={() => navMesh().then(navMeshGlb)} />
        </>
      )}
      {(hasLinks || hasVolumes || Boolean(level.props?.length)) && (
        <Save label="Links JSON" ending="-links.json" make={json} />
      )}
      {hasLinks ? (
        <>
          <Save label="Links CSV" ending="-links.csv" make={() => links().then(linkRows).then(csvOf)} />
          <Save label="Arcs OBJ" ending="-arcs.obj" make={() => arcsObj(arcs())} />
          <Save label="Arcs GLB" ending="-arcs.glb" make={async () => arcsGlb(arcs(), await links())} />
        </>
      ) : (
        <span class="note">There are no links here.</span>
      )}
      {hasVolumes && <span class="note">The JSON has the level’s volumes too.</span>}
    </Group>
  );
}

export function ExportCard(): JSX.Element | null {
  const run = runOnShow.value;
  // The button that opened the card may have gone with the Share card.
  useEffect(() => document.querySelector<HTMLElement>(".card.export .choices button")?.focus(), []);
  if (!run) return null;
  return (
    <Card role="status" kind="export" title="Export" onClose={closePassing}>
      <Pending state={pendingRun.value} />
      <fieldset disabled={pendingRun.value !== undefined}>
        <Group name="Picture">
          <Save label="PNG" ending=".png" make={stagePng} />
          <Save label="SVG of the plan" ending=".svg" make={stageSvg} />
        </Group>
        <Group name="Video">
          <VideoRow scenario={run.draft.scenario} />
        </Group>
        <Group name="CSV tables">
          <Tables />
        </Group>
        <ForEngines run={run} />
      </fieldset>
    </Card>
  );
}
