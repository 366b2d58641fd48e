// What this is, over the first visit's audit. It comes with the page, so that it is there before the engine is.
import type { JSX } from "preact";
import { pickFiles } from "../../shell/files/picker.js";
import { Icon } from "../../ui/Icon.js";
import { Questions } from "./Questions.js";
import "./welcome.css";

export function Welcome(): JSX.Element {
  return (
    <section class="welcome" aria-label="Welcome">
      <h1>See whether a player or a bot can get round your game level, and how its enemies patrol and fight.</h1>
      <Questions />
      <button type="button" class="drop-place" onClick={pickFiles}>
        <Icon name="open" />
        <span>
          <b>Drop your level here</b>, or choose a file. <small>It stays on your computer.</small>
        </span>
      </button>
    </section>
  );
}
