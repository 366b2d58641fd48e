// The embed's outline: the stage, with only those controls that the author chose.
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { EdgeCard } from "../shell/answers/EdgeCard.js";
import { LinkCard } from "../shell/answers/LinkCard.js";
import { ProbeCard } from "../shell/answers/ProbeCard.js";
import { survey } from "../shell/answers/survey.js";
import { Verdict } from "../shell/answers/Verdict.js";
import { verdicts } from "../shell/answers/verdicts.js";
import { display } from "../shell/display.js";
import type { Control, Options } from "../shell/embedding/options.js";
import { DropZone } from "../shell/files/DropZone.js";
import { wantedFiles } from "../shell/files/wanted.js";
import { Legend } from "../shell/frame/Legend.js";
import { Panes } from "../shell/frame/Panes.js";
import { PlayButton, Timeline } from "../shell/frame/Transport.js";
import { ErrorCard, ProgressCard, TroubleCard } from "../shell/frame/Trouble.js";
import { frameOnShow, step } from "../shell/playback.js";
import { runOnShow, session } from "../shell/session.js";
import { Slot } from "../shell/Slot.js";
import { fitView, stage } from "../shell/staging.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { clock } from "../ui/format.js";
import { describe } from "./description.js";
import { isExploring, stopExploring } from "./exploring.js";
import { FullPageLink } from "./FullPageLink.js";
import { Results } from "./Results.js";
import { phase } from "./sleep.js";

/** The full page's card for a refusal leads to the inspector, which an embed lacks. */
function Trouble(): JSX.Element {
  const { trouble } = session.value;
  if (trouble?.kind !== "refused" || wantedFiles().length > 0) return <TroubleCard />;
  return (
    <Card role="alert" title="This demo cannot be run">
      <p>{trouble.message}</p>
    </Card>
  );
}

function ExploringNotice(): JSX.Element {
  return (
    <div class="exploring" role="status">
      <span>Drag, pinch or scroll</span>
      <Button label="Reset" onClick={fitView} />
      <Button label="Done" primary shortcut="Esc" onClick={stopExploring} />
    </div>
  );
}

function Time(): JSX.Element {
  return (
    <span class="time minor" role="timer">
      {clock(frameOnShow.value?.tick ?? 0)} s
    </span>
  );
}

export function Embed({ options, site }: { options: Options; site?: string }): JSX.Element {
  const run = runOnShow.value;
  const { theme } = display.value;
  const edge = survey.value;
  const scenario = run?.draft.scenario;
  const description = scenario && describe(scenario, options.description, verdicts.value?.panes);
  const has = (control: Control): boolean => run !== undefined && options.controls.includes(control);
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme;
    document.title = scenario?.title || "Wayleap demo";
    stage.element.ariaLabel = description ?? "Loading";
  }, [theme, scenario?.title, description]);
  return (
    <>
      <main class={has("scores") ? undefined : "unscored"}>
        <header>
          {has("caption") && <h1>{scenario?.title}</h1>}
          {has("caption") && <p>{scenario?.caption}</p>}
          {has("scores") && <Results />}
        </header>
        {run ? <Panes /> : <p class="vacant">Nothing is on show yet.</p>}
        {has("scores") && <Verdict />}
        {has("scores") && <Slot name="under the stage" />}
        {isExploring.value && !edge && <ExploringNotice />}
        <EdgeCard />
        <div class="cards">
          <ErrorCard />
          <Trouble />
          {/* Waking cannot be cancelled, since there is no run to go back to. */}
          {phase.value === "waking" ? <Card role="status" kind="progress" title="Starting again…" /> : <ProgressCard />}
          {!edge?.isPinned && <ProbeCard />}
        </div>
      </main>
      {has("legend") && <Legend />}
      <footer class="bar">
        {has("play") && <PlayButton />}
        {has("play") && <Button icon="back" label="Step back" minor onClick={() => step(-1)} />}
        {has("play") && <Button icon="forward" label="Step forward" minor onClick={() => step(1)} />}
        {has("timeline") && <Timeline />}
        {has("timeline") && <Time />}
        <div class="ends">
          {has("camera") && <Slot name="view buttons" />}
          {site && <FullPageLink site={site} />}
        </div>
      </footer>
      <LinkCard />
      <Slot name="over all" />
      {wantedFiles().length > 0 && <DropZone />}
    </>
  );
}
