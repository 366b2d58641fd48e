import type { JSX } from "preact";
import type { Scenario } from "../engine/types.js";
import { labMode, toggleLab } from "../lab/mode.js";
import { Button } from "../panels/Button.js";
import { useStore } from "../panels/hooks.js";

export function JoinButtons(_props: { scenario: Scenario }): JSX.Element {
  const { lab } = useStore(labMode);
  return <div class="joining">{!lab && <Button label="Hit rates" shortcut="L" onClick={toggleLab} />}</div>;
}
