// A menu of every scene, and tabs for the group that is on show.
import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { HEADINGS } from "../../../build/types/scenes.js";
import { display } from "../../shell/display.js";
import { runOnShow } from "../../shell/session.js";
import { Slot } from "../../shell/Slot.js";
import { Icon } from "../../ui/Icon.js";
import { GALLERY, openNamed } from "./catalogue.js";
import "./gallery.css";
import { Questions } from "./Questions.js";

const isOnShow = (name: string): boolean => HEADINGS[name]?.title === runOnShow.value?.draft.scenario.title;

const pictureOf = (name: string): string =>
  new URL(`./pictures/${name}-${display.value.theme}.webp`, import.meta.url).href;

function SceneButton({ name, hasPicture }: { name: string; hasPicture?: boolean }): JSX.Element {
  const { title, caption } = HEADINGS[name] ?? {};
  return (
    <button type="button" title={caption} aria-current={isOnShow(name)} onClick={() => openNamed(name)}>
      {hasPicture && <img src={pictureOf(name)} alt="" loading="lazy" />}
      {title}
    </button>
  );
}

function Menu({ id }: { id: string }): JSX.Element {
  return (
    <div
      id={id}
      class="menu"
      popover="auto"
      onClick={({ target, currentTarget }) => (target as Element).closest("button") && currentTarget.hidePopover()}
    >
      <h2>Start here</h2>
      <Questions />
      <div class="own">
        <Slot name="menu" />
        <a href="article.html">Read: how bots patrol and jump</a>
      </div>
      <div class="groups">
        {GALLERY.map(([subject, scenes]) => (
          <div key={subject} role="group" aria-label={subject}>
            <h2>{subject}</h2>
            {scenes.map((name) => (
              <SceneButton key={name} name={name} hasPicture />
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}

/** Tabs that do not fit wrap out of sight, so that no name is cut. The line in sight is that of the scene on show. */
function Tabs(): JSX.Element {
  const shown = runOnShow.value?.draft.scenario.title;
  const tabs = useRef<HTMLDivElement>(null);
  // The tabs stay as they were while something from outside the gallery is on show.
  const last = useRef(GALLERY[0]);
  const group = (last.current = GALLERY.find(([, scenes]) => scenes.some(isOnShow)) ?? last.current);
  useLayoutEffect(() => {
    const element = tabs.current;
    if (!element) return;
    const observer = new ResizeObserver(() =>
      element.scrollTo({ top: element.querySelector<HTMLElement>("[aria-current=true]")?.offsetTop ?? 0 }),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, [shown]);
  return (
    <div class="tabs" ref={tabs}>
      {group?.[1].map((name) => (
        <SceneButton key={name} name={name} />
      ))}
    </div>
  );
}

export function Gallery(): JSX.Element {
  const menu = useId();
  return (
    <nav class="gallery" aria-label="Scenes">
      <button type="button" class="button" popovertarget={menu}>
        Scenes <Icon name="down" />
      </button>
      <Menu id={menu} />
      <Tabs />
    </nav>
  );
}
