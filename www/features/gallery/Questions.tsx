// What a newcomer may have come to ask, each with the scene that answers it best.
import type { JSX } from "preact";
import { openNamed } from "./catalogue.js";

const QUESTIONS: [question: string, scene: string][] = [
  ["Can a player get round this level?", "audit"],
  ["How will this enemy patrol and fight?", "guard"],
  ["How do the techniques compare?", "maps"],
];

export function Questions(): JSX.Element {
  return (
    <div class="questions" role="group" aria-label="Start here">
      {QUESTIONS.map(([question, scene]) => (
        <button key={scene} type="button" onClick={() => openNamed(scene)}>
          {question}
        </button>
      ))}
    </div>
  );
}
