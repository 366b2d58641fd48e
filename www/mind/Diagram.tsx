// A decider's figure in a window that fits it, zooms, scrolls, and keeps what is running in sight.
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Mind } from "../engine/types.js";
import { Button } from "../panels/Button.js";
import { branchesOf, MOST_UNFOLDED } from "./branches.js";
import { Drawing } from "./Drawing.js";
import { px, type Box, type Figure, type Point, type Size } from "./figure.js";
import { graphFigure } from "./graph-layout.js";
import { useSize } from "./hooks.js";
import { treeFigure } from "./tree-layout.js";

/** Pixels round the figure, for the signs that overhang it. */
const MARGIN = 14;
/** A figure is fitted within these scales. Any smaller could not be read, so it scrolls. */
const [LEAST_FIT, MOST_FIT] = [0.72, 1.15];
const [LEAST_ZOOM, MOST_ZOOM, ZOOM_STEP] = [0.1, 2, 1.3];

const fitOf = (figure: Size, room: Size): number =>
  Math.min(room.width / (figure.width + 2 * MARGIN), room.height / (figure.height + 2 * MARGIN));

function figureOf({ kind, nodes, edges }: Mind, folds: ReadonlyMap<string, boolean>, room: Size): Figure {
  if (kind === "machine") return graphFigure(nodes, edges);
  const branches = branchesOf(nodes, folds);
  const sideways = treeFigure(branches, "right");
  // These change shape as they run, and must not also turn.
  if (kind === "goap" || nodes.length > MOST_UNFOLDED) return sideways;
  const upright = treeFigure(branches, "down");
  return fitOf(upright, room) >= Math.min(0.9, fitOf(sideways, room)) ? upright : sideways;
}

const LEAVES: Box["shape"][] = ["action", "step", "state"];
const busiest = ({ boxes }: Figure): Box | undefined =>
  boxes.find(({ node, shape }) => node.status === "running" && LEAVES.includes(shape));

/** Scrolls a box to the middle, along each axis on which it is out of sight. */
function reveal(scroller: HTMLElement | null, box: Box | undefined, scale: number): void {
  if (!scroller || !box) return;
  const along = (from: number, size: number, scrolled: number, visible: number): number => {
    const [low, high] = [from * scale, (from + size + 2 * MARGIN) * scale];
    return low >= scrolled && high <= scrolled + visible ? scrolled : (low + high - visible) / 2;
  };
  scroller.scrollTo(
    along(box.x, box.width, scroller.scrollLeft, scroller.clientWidth),
    along(box.y, box.height, scroller.scrollTop, scroller.clientHeight),
  );
}

export function Diagram({ mind }: { mind: Mind }): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const frame = useRef<HTMLDivElement>(null);
  /** The point that a zoom keeps in the middle, as shares of the whole. */
  const pivot = useRef<Point>([0.5, 0.5]);
  const lastFolded = useRef("");
  const room = useSize(frame);
  const [folds, setFolds] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [zoom, setZoom] = useState<number>();
  // Most frames bring the same statuses again, and then nothing is laid out or drawn.
  const content = useMemo(() => JSON.stringify([mind.nodes, mind.edges]), [mind]);
  const figure = useMemo(() => figureOf(mind, folds, room), [content, folds, room]);
  const fold = (key: string, isFolded: boolean): void => {
    lastFolded.current = key;
    setFolds((earlier) => new Map(earlier).set(key, isFolded));
  };
  const drawing = useMemo(() => <Drawing figure={figure} onFold={fold} />, [figure]);
  const scale = zoom ?? Math.min(Math.max(fitOf(figure, room), LEAST_FIT), mind.kind === "goap" ? 1 : MOST_FIT);
  const zoomBy = (factor: number): void => {
    const element = scroller.current;
    if (!element) return;
    const [x, y] = [element.scrollLeft + element.clientWidth / 2, element.scrollTop + element.clientHeight / 2];
    pivot.current = [x / element.scrollWidth, y / element.scrollHeight];
    setZoom(Math.min(Math.max(scale * factor, LEAST_ZOOM), MOST_ZOOM));
  };
  const [busy, isFitted] = [busiest(figure), zoom === undefined];
  useLayoutEffect(() => reveal(scroller.current, busy, scale), [busy?.key, room, isFitted]);
  useLayoutEffect(() => {
    const [element, [x, y]] = [scroller.current, pivot.current];
    if (!element || isFitted) return;
    element.scrollTo(
      x * element.scrollWidth - element.clientWidth / 2,
      y * element.scrollHeight - element.clientHeight / 2,
    );
  }, [zoom]);
  useLayoutEffect(() => {
    const folded = figure.boxes.find(({ key }) => key === lastFolded.current);
    reveal(scroller.current, folds.size > 0 ? folded : busy, scale);
  }, [folds]);
  const drag = ({ buttons, pointerType, movementX, movementY }: PointerEvent): void => {
    if (buttons === 1 && pointerType === "mouse") scroller.current?.scrollBy(-movementX, -movementY);
  };
  const whole = (length: number): string => px(Math.floor((length + 2 * MARGIN) * scale));
  return (
    <div class={`diagram ${mind.kind}`} ref={frame}>
      <div class="window" ref={scroller} role="group" aria-label="Diagram" tabIndex={0} onPointerMove={drag}>
        <div class="extent" style={{ width: whole(figure.width), height: whole(figure.height) }}>
          <div class="figure" style={{ transform: `scale(${scale}) translate(${MARGIN}px, ${MARGIN}px)` }}>
            {drawing}
          </div>
        </div>
      </div>
      <div class="zoom">
        {(zoom !== undefined || folds.size > 0) && (
          <Button icon="fit" label="Reset the diagram" onClick={() => [setZoom(undefined), setFolds(new Map())]} />
        )}
        <Button icon="minus" label="Zoom out of the diagram" onClick={() => zoomBy(1 / ZOOM_STEP)} />
        <Button icon="plus" label="Zoom into the diagram" onClick={() => zoomBy(ZOOM_STEP)} />
      </div>
    </div>
  );
}
