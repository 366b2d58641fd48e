// A side panel with a page for each of a few tabs.
import type { ComponentChildren, JSX } from "preact";
import { Button } from "./Button.js";
import "./tabbed.css";

interface TabbedProps<Tab> {
  /** Its class is the same, in lower case. */
  name: string;
  shortcut?: string;
  tabs: readonly Tab[];
  tab?: Tab;
  onChoose: (tab: Tab) => void;
  onClose: () => void;
  children: ComponentChildren;
}

export function Tabbed<Tab extends string>(props: TabbedProps<Tab>): JSX.Element {
  const { name, shortcut, tabs, tab, onChoose, onClose, children } = props;
  return (
    <aside class={`panel tabbed ${name.toLowerCase()}`} aria-label={name}>
      <header>
        {tabs.map((one) => (
          <Button key={one} label={one} pressed={one === tab} onClick={() => onChoose(one)} />
        ))}
        <Button icon="close" label={`Close the ${name.toLowerCase()}`} shortcut={shortcut} onClick={onClose} />
      </header>
      <div class="pages" key={tab}>
        {children}
      </div>
    </aside>
  );
}

export const Complaint = ({ text }: { text?: string }): JSX.Element | null =>
  text ? (
    <p class="complaint" role="alert">
      {text}
    </p>
  ) : null;
