// A series' mark in a line of text, and a chart's key.
import type { JSX } from "preact";
import { DASHES, GLYPHS, type Look } from "./marks.js";

export function Glyph({ look: { glyph, colour, isDashed } }: { look: Look }): JSX.Element {
  const half = isDashed === undefined ? 7 : 17;
  return (
    <svg class="glyph" width={2 * half} height={14} viewBox={`${-half} -7 ${2 * half} 14`} aria-hidden="true">
      <g stroke={colour} stroke-width={isDashed === undefined ? 0 : 1.5}>
        <path d="M-17 0h34" stroke-dasharray={isDashed ? DASHES.join() : undefined} />
        <path d={GLYPHS[glyph]} fill={colour} class={isDashed ? "hollow" : undefined} />
      </g>
    </svg>
  );
}

export const Named = ({ look }: { look: Look }): JSX.Element => (
  <>
    <Glyph look={look} /> {look.name}
  </>
);

export const ChartKey = ({ looks }: { looks: Look[] }): JSX.Element => (
  <ul class="chart-key">
    {looks.map((look, index) => (
      <li key={index}>
        <Named look={look} />
      </li>
    ))}
  </ul>
);
