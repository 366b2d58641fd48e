// The shapes that tell series apart without their colours.
import type { JSX } from "preact";

/** Outlines about the origin, of about equal weight, that reach 5 or so. */
export const GLYPHS = {
  disc: "M-4.2 0a4.2 4.2 0 1 0 8.4 0a4.2 4.2 0 1 0-8.4 0z",
  triangle: "M0-5.4L5.2 3.8H-5.2z",
  square: "M-3.8-3.8h7.6v7.6h-7.6z",
  diamond: "M0-5.4L5.4 0L0 5.4L-5.4 0z",
  plus: "M-1.6-5h3.2v3.4H5v3.2H1.6V5h-3.2V1.6H-5v-3.2h3.4z",
  star: "M0-6L1.6-2.2L5.7-1.9L2.6.8L3.5 4.9L0 2.7L-3.5 4.9L-2.6.8L-5.7-1.9L-1.6-2.2z",
};

export interface Look {
  name: string;
  colour: string;
  glyph: keyof typeof GLYPHS;
}

/** Inside a chart. */
export function GlyphAt({ look, x, y }: { look: Look; x: number; y: number }): JSX.Element {
  return <path class="glyph" d={GLYPHS[look.glyph]} fill={look.colour} transform={`translate(${x} ${y})`} />;
}

/** In a line of text. */
export function Glyph({ look }: { look: Look }): JSX.Element {
  return (
    <svg class="chart-glyph" viewBox="-7 -7 14 14" aria-hidden="true">
      <path d={GLYPHS[look.glyph]} fill={look.colour} />
    </svg>
  );
}

export function ChartKey({ looks }: { looks: Look[] }): JSX.Element {
  return (
    <ul class="chart-key">
      {looks.map((look) => (
        <li key={look.name}>
          <Glyph look={look} /> {look.name}
        </li>
      ))}
    </ul>
  );
}
