// Opens and closes the lab, which is fetched when it is first wanted. It takes the inspector's place.
import { hasPatrol } from "../state/agents.js";
import { display } from "../state/display.js";
import { fail, onNewRun, session } from "../state/session.js";
import { Store } from "../state/store.js";

/** The lab is here while it is open. */
export const labMode = new Store<{ lab?: typeof import("./Lab.js") }>({});

let hadInspector = false;

function canOpen(): boolean {
  const { run } = session.state;
  return run !== undefined && hasPatrol(run.draft.scenario);
}

function open(lab: typeof import("./Lab.js")): void {
  if (labMode.state.lab || !canOpen()) return;
  hadInspector = display.state.isInspectorOpen;
  display.update({ isInspectorOpen: false });
  labMode.update({ lab });
}

function close(): void {
  labMode.update({ lab: undefined });
  if (hadInspector) display.update({ isInspectorOpen: true });
}

export function toggleLab(): void {
  if (labMode.state.lab) return close();
  if (!canOpen()) return;
  import(/* webpackChunkName: "lab" */ "./Lab.js").then(open, (error: Error) =>
    fail("The lab could not be loaded", error.message),
  );
}

display.subscribe(() => labMode.state.lab && display.state.isInspectorOpen && close());
onNewRun(() => labMode.state.lab && !canOpen() && close());
