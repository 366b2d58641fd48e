import type { JSX } from "preact";
import { Icon, type IconName } from "./Icon.js";

interface ButtonProps {
  label: string;
  onClick: () => void;
  icon?: IconName;
  /** What is written beside the icon, where there is room. */
  wording?: string;
  primary?: boolean;
  /** A phone's top bar and stage leave it out. */
  minor?: boolean;
  pressed?: boolean;
  disabled?: boolean;
  /** The key that does the same. */
  shortcut?: string;
}

export function Button(props: ButtonProps): JSX.Element {
  const { label, onClick, icon, wording, primary, minor, pressed, disabled, shortcut } = props;
  return (
    <button
      type="button"
      class={["button", primary && "primary", minor && "minor"].filter(Boolean).join(" ")}
      aria-label={label}
      aria-pressed={pressed}
      disabled={disabled}
      title={shortcut ? `${label} (${shortcut})` : icon && label}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      {icon ? wording && <span class="wording">{wording}</span> : label}
    </button>
  );
}
