import { render } from "preact";
import { App } from "./shell/frame/App.js";
import { FEATURES } from "./features/index.js";
import { onKey } from "./shell/keys.js";
import { register } from "./shell/registry.js";
import { followAddress } from "./shell/address.js";
import { peekAt } from "./shell/embedding/peek.js";
import { engine } from "./shell/engine.js";
import { FRONT_SCENE } from "./shell/front.js";
import { stage, startStage } from "./shell/staging.js";
import { followStudies } from "./shell/studies.js";
import "./ui/base.css";
import "./shell/frame/layout.css";
import "./shell/frame/panels.css";
import "./shell/frame/dock.css";
import "./ui/cards.css";
import "./ui/fields.css";
import "./shell/answers/links.css";
import "./shell/audit/findings.css";
import "./shell/frame/heat.css";
import "./shell/frame/small-screens.css";

const shell = Object.assign(document.createElement("div"), { className: "shell" });

Object.assign(stage.element, {
  className: "stage",
  tabIndex: 0,
  role: "application",
  ariaLabel:
    "Stage. Arrow keys move the camera, plus and minus zoom, Enter picks what is in the middle, and square brackets go through the links.",
});

engine.expect(location.hash ? peekAt(location.hash) : FRONT_SCENE);
register(...FEATURES);
followAddress();
followStudies();
startStage();
addEventListener("keydown", onKey);
// Later, so that the engine is on its way while the page is first laid out.
setTimeout(() => {
  document.body.replaceChildren(stage.element, shell);
  render(<App />, shell);
  if (!location.hash) stage.prepare("3d");
});
