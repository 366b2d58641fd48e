import type { JSX } from "preact";
import { Button } from "./Button.js";

interface SegmentsProps<Value> {
  label: string;
  choices: [value: Value, label: string][];
  value: Value;
  shortcut?: string;
  onChange: (value: Value) => void;
}

/** A row of buttons, of which one is pressed. */
export const Segments = <Value,>({ label, choices, value, shortcut, onChange }: SegmentsProps<Value>): JSX.Element => (
  <div class="segments" role="group" aria-label={label}>
    {choices.map(([own, name]) => (
      <Button key={name} label={name} pressed={own === value} shortcut={shortcut} onClick={() => onChange(own)} />
    ))}
  </div>
);
