// How the run is shown. Nothing here affects it.
import { signal } from "@preact/signals";
import { hasAudit } from "../engine/places.js";
import type { Scenario, View, ViewMode } from "../engine/types.js";
import { update } from "../reactive/update.js";
import { hiddenAtFirst, hiddenIn, OPTIONAL } from "../stage/layers.js";
import type { Theme } from "../stage/palette.js";
import { poses, rounded } from "../stage/poses.js";
import { frameOnShow, isPausedAt, openAt } from "./playback.js";

interface Viewpoint {
  mode: ViewMode;
  /** The level is hidden above this height. */
  slice?: number;
  follow: boolean;
  /** Every pane's runners are drawn on one level. */
  ghosts: boolean;
  /** The pane that is drawn in full among ghosts, and that the camera chases. Read it through `focusAmong`. */
  focus: number;
  chase: boolean;
  /** The id of the audit's finding or target that is chosen, in the pane in focus. */
  finding?: string;
  /** The legend entries that are switched off. */
  hidden: ReadonlySet<string>;
}

interface Display extends Viewpoint {
  theme: Theme;
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = (): Theme => (prefersDark.matches ? "dark" : "light");

export const isNarrow = (): boolean => matchMedia("(max-width: 800px), (max-height: 480px)").matches;

export const display = signal<Display>({
  ...viewpointOf(),
  theme: systemTheme(),
});

prefersDark.addEventListener("change", () => update(display, { theme: systemTheme() }));

function viewpointOf(view?: View | null): Viewpoint {
  return {
    mode: view?.mode ?? "plan",
    slice: view?.slice ?? undefined,
    follow: view?.follow ?? false,
    ghosts: view?.ghosts ?? false,
    focus: view?.focus ?? 0,
    chase: view?.chase ?? false,
    finding: view?.finding ?? undefined,
    hidden: hiddenIn(view ?? undefined),
  };
}

/** The pane in focus, or the first while that one is not among them. */
export const focusAmong = (panes: readonly unknown[] = []): number =>
  display.value.focus < panes.length ? display.value.focus : 0;

/** With the defaults left out, so that equal views are written alike. */
function written(viewpoint: Viewpoint, { camera, tick }: View = {}): View {
  const { mode, slice, follow, ghosts, focus, chase, finding, hidden } = viewpoint;
  const names = [...hidden].filter((name) => !OPTIONAL.includes(name)).sort();
  const shown = OPTIONAL.filter((name) => !hidden.has(name));
  return {
    mode,
    slice,
    follow: follow || undefined,
    ghosts: ghosts || undefined,
    focus: focus || undefined,
    chase: chase || undefined,
    finding,
    hidden: names.join() === hiddenAtFirst(ghosts).sort().join() ? undefined : names,
    shown: shown.length > 0 ? shown : undefined,
    camera: camera ? rounded(camera) : undefined,
    tick: tick ?? undefined,
  };
}

/** The scenario, set to open as it is being looked at now. Its tick is kept for as long as the run is paused there. */
export function withViewpoint(scenario: Scenario): Scenario {
  const [{ mode, chase, finding }, own] = [display.value, scenario.view ?? {}];
  const view = written(
    { ...display.value, focus: focusAmong(scenario.panes), finding: hasAudit(scenario) ? finding : undefined },
    {
      camera: poses.value[chase ? (`${mode} chase` as const) : mode],
      tick: isPausedAt(own.tick) ? own.tick : undefined,
    },
  );
  const isUnchanged = JSON.stringify(view) === JSON.stringify(written(viewpointOf(own), own));
  return isUnchanged ? scenario : { ...scenario, view };
}

/** Takes a newly opened scenario's view. */
export function openView(scenario: Scenario): void {
  const [viewpoint, camera] = [viewpointOf(scenario.view), scenario.view?.camera ?? undefined];
  update(display, viewpoint);
  openAt(scenario.view?.tick ?? undefined);
  const [overview, chase] = viewpoint.chase ? [undefined, camera] : [camera, undefined];
  // Later, since the stage fits its cameras to a new run. The plan takes the pose too, as it may stand in for 3D.
  queueMicrotask(() => update(poses, { plan: overview, "3d": overview, "plan chase": chase, "3d chase": chase }));
}

export function showLayers(names: string[], isShown: boolean): void {
  const others = [...display.value.hidden].filter((name) => !names.includes(name));
  update(display, { hidden: new Set(isShown ? others : [...others, ...names]) });
}

export const toggleLayer = (name: string): void => showLayers([name], display.value.hidden.has(name));

export const toggleMode = (): void => update(display, { mode: display.value.mode === "plan" ? "3d" : "plan" });
export const toggleChase = (): void => update(display, { chase: !display.value.chase });
export const toggleTheme = (): void => update(display, { theme: display.value.theme === "dark" ? "light" : "dark" });

export function focusOn(pane: number): void {
  if (pane < (frameOnShow.value?.panes.length ?? 0)) update(display, { focus: pane });
}
