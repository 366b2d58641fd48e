import { render } from "preact";
import { App } from "./panels/App.js";
import { onKey } from "./panels/keys.js";
import { followPaths } from "./paths/mode.js";
import { followAttempts } from "./play/attempt.js";
import { PlayOverlay } from "./play/PlayOverlay.js";
import { followAddress } from "./state/address.js";
import { stage, startStage } from "./state/staging.js";
import { followStudies } from "./state/studies.js";
import { followVerdicts } from "./state/verdicts.js";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/panels.css";
import "./styles/dock.css";
import "./styles/inspector.css";
import "./styles/cards.css";
import "./styles/links.css";
import "./styles/heat.css";
import "./styles/share.css";
import "./styles/small-screens.css";
import "./styles/play.css";

const shell = Object.assign(document.createElement("div"), { className: "shell" });

Object.assign(stage.element, {
  className: "stage",
  tabIndex: 0,
  role: "application",
  ariaLabel:
    "Stage. Arrow keys move the camera, plus and minus zoom, Enter picks what is in the middle, and square brackets go through the links.",
});

followAddress();
followVerdicts();
followStudies();
followAttempts();
followPaths();
startStage();
addEventListener("keydown", onKey);
document.body.replaceChildren(stage.element, shell);
render(
  <>
    <App />
    <PlayOverlay />
  </>,
  shell,
);
