import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { display } from "../../shell/display.js";
import { PALETTES } from "../../stage/palette.js";
import { marksIn } from "./marks.js";
import { drawPicture, FACE_COLOURS, type Sitting } from "./picture.js";

const RADIANS_PER_PIXEL = 0.01;
/** Pixels of drag that a key stands for. */
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-20, 0],
  ArrowRight: [20, 0],
  ArrowUp: [0, -20],
  ArrowDown: [0, 20],
};

export function MeshPicture({ mesh, body: { radius, height } }: Pick<Sitting, "mesh" | "body">): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [angles, setAngles] = useState({ yaw: 0.6, pitch: 0.55 });
  const palette = PALETTES[display.value.theme];
  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element) return;
    const body = { radius: Math.max(radius, 0), height: Math.max(height, 0) };
    // It also reports once at the start, just before the next paint.
    const observer = new ResizeObserver(() => drawPicture(element, { mesh, body, palette, ...angles }));
    observer.observe(element);
    return () => observer.disconnect();
  }, [mesh, radius, height, palette, angles]);
  const turn = (across = 0, down = 0): void =>
    setAngles(({ yaw, pitch }) => ({
      yaw: yaw - across * RADIANS_PER_PIXEL,
      pitch: Math.min(Math.max(pitch + down * RADIANS_PER_PIXEL, 0), Math.PI / 2),
    }));
  const keys = [
    [FACE_COLOURS.floor, "Floor"],
    [FACE_COLOURS.wall, "Wall"],
    [FACE_COLOURS.back, "Seen from behind"],
    [palette.spare, "Body"],
  ];
  return (
    <figure>
      <canvas
        ref={canvas}
        role="img"
        tabIndex={0}
        aria-label="The mesh beside a person. Drag it, or use the arrow keys, to turn it."
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={({ buttons, movementX, movementY }) => buttons && turn(movementX, movementY)}
        onKeyDown={(event) => {
          if (!ARROWS[event.key]) return;
          event.preventDefault();
          turn(...(ARROWS[event.key] ?? []));
        }}
      />
      <figcaption>
        {keys.map(([colour, name]) => (
          <span key={name}>
            <i style={{ background: colour }} /> {name}
          </span>
        ))}
        {marksIn(mesh.marks)
          .reverse()
          .map(({ name, colour, glyph }) => (
            <span key={name}>
              <svg viewBox="-6 -6 12 12" aria-hidden="true">
                <path d={glyph ?? "M-5-5H5V5H-5z"} fill={palette[colour]} />
              </svg>{" "}
              {name}
            </span>
          ))}
        <span class="hint">Drag to turn</span>
      </figcaption>
    </figure>
  );
}
