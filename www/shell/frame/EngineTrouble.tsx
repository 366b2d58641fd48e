// What the page and an embed say when the engine has stopped, or does not answer.
import type { JSX } from "preact";
import { engine } from "../engine.js";
import { dismiss, load, session, type Trouble } from "../session.js";
import { Button } from "../../ui/Button.js";
import { Card } from "../../ui/Card.js";

const CAUSES = {
  memory: ["The engine ran out of memory", "A smaller level, a wider body, or fewer agents or panes need less."],
  ended: ["The engine stopped", ""],
  fault: ["The engine stopped", "This is a bug in Wayleap."],
};

const reload = <Button label="Reload" primary onClick={() => location.reload()} />;

export function CrashCard(crash: Extract<Trouble, { kind: "crash" }>): JSX.Element {
  const [{ message, cause, hadStarted, isRecovering }, { run, draft }] = [crash, session.value];
  if (!hadStarted && cause !== "memory") {
    return (
      <Card role="alert" title="The engine could not be loaded" onClose={dismiss}>
        <p class="file">{message}</p>
        <p>Check the connection, and that this browser allows WebAssembly.</p>
        <footer>{reload}</footer>
      </Card>
    );
  }
  const [[title = "", advice], untried] = [CAUSES[cause], draft === run?.draft ? undefined : draft];
  const restarted = untried ? "the last scenario that ran" : "your scenario";
  return (
    <Card role="alert" title={title} onClose={dismiss}>
      <p class="file">{message}</p>
      <p>
        {advice} {isRecovering ? `It has been restarted with ${restarted}.` : "Your scenario is kept."}
      </p>
      <footer>
        {untried && <Button label="Try again" primary onClick={() => void load(untried)} />}
        {run && !isRecovering && <Button label="Run from the start" primary={!untried} onClick={dismiss} />}
        {!draft && reload}
      </footer>
    </Card>
  );
}

export function SilenceCard(): JSX.Element {
  return (
    <Card role="status" title="The engine is not answering">
      <span />
      <p>It may only be busy. Restarting it keeps your scenario.</p>
      <footer>
        <Button label="Restart the engine" primary onClick={() => engine.giveUp()} />
      </footer>
    </Card>
  );
}

export function FetchingCard(): JSX.Element {
  return (
    <div class="card progress" role="status">
      <h2>Fetching the rest of the engine</h2>
      <progress aria-label="Progress" />
    </div>
  );
}
