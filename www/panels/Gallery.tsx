// A menu of every scene, and tabs for the group that is on show.
import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Scenario } from "../engine/types.js";
import { openScene } from "../state/opening.js";
import { GALLERY } from "../state/scenes.js";
import { session } from "../state/session.js";
import { Icon } from "./Button.js";
import { useStore } from "./hooks.js";

/** `menu` is the id of the popover that a choice closes. */
function SceneButtons({ scenes, menu }: { scenes: Scenario[]; menu?: string }): JSX.Element {
  const shown = useStore(session).run?.draft.scenario.title;
  return (
    <>
      {scenes.map((scene) => (
        <button
          key={scene.title}
          type="button"
          title={scene.caption ?? undefined}
          aria-current={scene.title === shown}
          popovertarget={menu}
          onClick={() => openScene(scene)}
        >
          {scene.title}
        </button>
      ))}
    </>
  );
}

export function Gallery(): JSX.Element {
  const [shown, menu] = [useStore(session).run?.draft.scenario.title, useId()];
  const tabs = useRef<HTMLDivElement>(null);
  // The tabs stay as they were while something from outside the gallery is on show.
  const last = useRef(GALLERY[0]);
  const group = (last.current =
    GALLERY.find(({ scenes }) => scenes.some(({ title }) => title === shown)) ?? last.current);
  useLayoutEffect(() => {
    const current = tabs.current?.querySelector<HTMLElement>("[aria-current=true]");
    tabs.current?.scrollTo({ left: current ? current.offsetLeft + current.offsetWidth - tabs.current.clientWidth : 0 });
  }, [shown]);
  return (
    <nav class="gallery" aria-label="Scenes">
      <button type="button" class="button" popovertarget={menu}>
        Scenes <Icon name="down" />
      </button>
      <div id={menu} class="menu" popover="auto">
        {GALLERY.map(({ name, scenes }) => (
          <div key={name} role="group" aria-label={name}>
            <h2>{name}</h2>
            <SceneButtons scenes={scenes} menu={menu} />
          </div>
        ))}
        <a href="article.html">Read: how bots patrol and jump</a>
      </div>
      <div class="tabs" ref={tabs}>
        <SceneButtons scenes={group?.scenes ?? []} />
      </div>
    </nav>
  );
}
