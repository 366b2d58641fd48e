// Several bodies on one level: each is a pane, whose patch changes only the body.
import { DEFAULT_BODY } from "../../../build/types/scenario.js";
import { paneScenarios } from "../../engine/patch.js";
import type { Body, Scenario } from "../../engine/types.js";
import { update } from "../../reactive/update.js";
import { display } from "../../shell/display.js";
import { edit } from "../../shell/session.js";

type Figures = Record<"jumpSpeed" | "runSpeed" | "height" | "airJumps", number>;

const tidy = (value: number): number => Number(value.toFixed(2));

/** By name, what each changes. Any other body is a matter of that pane's settings. */
export const VARIANTS: Record<string, (body: Figures) => Body> = {
  "Double jump": ({ airJumps }) => ({ airJumps: airJumps + 1 }),
  Mantle: ({ height }) => ({ mantleHeight: tidy(0.75 * height) }),
  Crouch: ({ height }) => ({ crouchHeight: tidy(height / 2) }),
  Sprint: ({ runSpeed }) => ({ runSpeed: tidy(1.5 * runSpeed) }),
  "Weaker jump": ({ jumpSpeed }) => ({ jumpSpeed: tidy(0.85 * jumpSpeed) }),
};

export function addBody(name: string): void {
  edit((scenario) => {
    const figure = (key: keyof Figures): number => scenario.body?.[key] ?? DEFAULT_BODY[key];
    const figures = {
      jumpSpeed: figure("jumpSpeed"),
      runSpeed: figure("runSpeed"),
      height: figure("height"),
      airJumps: figure("airJumps"),
    };
    const panes = scenario.panes?.length ? scenario.panes : [{ name: "As it is" }];
    return { ...scenario, panes: [...panes, { name, patch: { body: VARIANTS[name]?.(figures) } }] };
  }, true);
}

/** The last one that is left becomes the scenario itself. */
export function removeBody(pane: number): void {
  update(display, { focus: 0, finding: undefined });
  edit((scenario): Scenario => {
    const fewer = { ...scenario, panes: scenario.panes?.toSpliced(pane, 1) };
    const view = scenario.view ? { ...scenario.view, focus: undefined } : undefined;
    return fewer.panes?.length === 1
      ? { ...(paneScenarios(fewer)[0] ?? fewer), panes: undefined, view }
      : { ...fewer, view };
  }, true);
}
