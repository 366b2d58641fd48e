// What a newcomer may have come to ask, each with the scene that answers it best.
import type { JSX } from "preact";
import { openScene } from "../../shell/opening.js";
import { fail } from "../../shell/session.js";

const QUESTIONS: [question: string, scene: string][] = [
  ["Can a player get round this level?", "audit"],
  ["How will this enemy patrol and fight?", "guard"],
  ["How do the techniques compare?", "maps"],
];

function answer(scene: string): void {
  import(/* webpackChunkName: "gallery" */ "./scenes.js")
    .then(({ sceneNamed }) => openScene(sceneNamed(scene)))
    .catch(({ message }: Error) => fail("The scene could not be loaded", message));
}

export function Questions(): JSX.Element {
  return (
    <div class="questions" role="group" aria-label="Start here">
      {QUESTIONS.map(([question, scene]) => (
        <button key={scene} type="button" onClick={() => answer(scene)}>
          {question}
        </button>
      ))}
    </div>
  );
}
