import type { JSX } from "preact";
import { Button } from "../../ui/Button.js";
import "./unmatched.css";

/** The patterns of `level.mesh.roles` that name nothing in the file. */
export function Unmatched(props: { patterns: string[]; onRemove: (pattern: string) => void }): JSX.Element {
  return (
    <>
      {props.patterns.map((pattern) => (
        <p key={pattern} class="unmatched">
          <span>
            Nothing is named <b>{pattern}</b>.
          </span>
          <Button label={`Remove ${pattern}`} icon="delete" onClick={() => props.onRemove(pattern)} />
        </p>
      ))}
    </>
  );
}
