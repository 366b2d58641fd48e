// Puts a view on the page, redraws it when asked, and is the one place where a pointer becomes a ray.
import { signal } from "@preact/signals";
import type { CameraPose, ViewMode } from "../engine/types.js";
import { bearingBehind, Chase } from "./chase.js";
import { listenForGestures, type Hold } from "./gestures.js";
import {
  cameraFor,
  holds,
  middleOf,
  type Camera,
  type Direction,
  type PanePicture,
  type Picture,
  type Projector,
  type Ray,
  type Rect,
  type Spot,
  type View,
} from "./picture.js";
import { PlanView } from "./plan/view.js";
import { seenPartOf } from "./sightline.js";
import type { Bounds } from "./world.js";

type MakeView = (redraw: () => void, chase: Chase, onContext: (isLost: boolean) => void) => Promise<View>;

const VIEWS: Record<ViewMode, MakeView> = {
  plan: (redraw, chase) => Promise.resolve(new PlanView(redraw, chase)),
  "3d": async (...given) => new (await import(/* webpackChunkName: "orbit" */ "./orbit/view.js")).OrbitView(...given),
};

export interface StageOwner {
  picture(): Picture | undefined;
  isChasing(): boolean;
  /** The browser has taken the 3D view's graphics context away, or has given it back. */
  onContext(isLost: boolean): void;
  onPick(pane: number, ray: Ray, canHover: boolean): void;
  /** With no ray, nothing is pointed at any more. */
  onHover(pane: number, ray?: Ray): void;
}

/** One pane as it was last drawn, and the ways between its pixels and the world. */
export interface Sight {
  /** Its place among the picture's panes. */
  index: number;
  pane: PanePicture;
  project: Projector;
  ray: (through: Spot) => Ray | undefined;
}

/** Takes the pointer from the stage's owner. A drag that it does not grab still moves the camera. */
export interface Tool {
  grab(sight: Sight, at: Spot, isTouch: boolean): Hold | undefined;
  pick(sight: Sight, at: Spot, isTouch: boolean): void;
  hover(sight: Sight, at?: Spot): void;
}

/** Lets some things be dragged while there is no tool. A click that it has no use for goes to the stage's owner. */
export interface Grip extends Omit<Tool, "pick"> {
  pick(sight: Sight, at: Spot, isTouch: boolean): boolean;
  isHolding(): boolean;
}

export class Stage {
  tool?: Tool;
  grip?: Grip;
  readonly element = document.createElement("div");
  /** For whatever lies over the stage, and must move with it. */
  readonly drawnAt = signal(0);
  readonly #views = new Map<ViewMode, View>();
  readonly #lost = new WeakSet<View>();
  readonly #chase = new Chase();
  #prepared?: { mode: ViewMode; view: Promise<View> };
  #mode?: ViewMode;
  #view?: View;
  #picture?: Picture;
  #isDue = false;

  constructor(private readonly owner: StageOwner) {
    listenForGestures(this.element, {
      grab: (at, isTouch) => {
        const sight = this.sight(this.#paneAt(at));
        return sight && this.#hand?.grab(sight, at, isTouch);
      },
      drag: (by, at) => this.#move(at, (camera, frame, bounds) => camera.drag(by, frame, bounds)),
      pan: (by, at) => this.#move(at, (camera, frame, bounds) => camera.pan(by, frame, bounds)),
      zoom: (factor, at) => this.#zoom(factor, at),
      pick: (at, canHover = false) => this.#pick(at, canHover),
      hover: (at) => this.#hover(at),
    });
  }

  /** The view on show, and the picture that it last drew. */
  get shown(): { view: View; picture: Picture } | undefined {
    return this.#view && this.#picture && { view: this.#view, picture: this.#picture };
  }

  sight(index: number): Sight | undefined {
    const [view, picture, pane] = [this.#view, this.#picture, this.#picture?.panes[index]];
    if (!view || !picture || !pane) return undefined;
    const camera = view.cameras[cameraFor(picture)];
    const ray = (through: Spot): Ray | undefined => seenPartOf(camera.ray(through, pane.frame, picture.bounds), pane);
    return { index, pane, project: camera.projector(pane.frame, picture.bounds), ray };
  }

  /** Makes a view that is about to be wanted. If that fails, `show` will say so. */
  prepare(mode: ViewMode): void {
    this.#prepared = { mode, view: this.#make(mode) };
    this.#prepared.view.catch(() => undefined);
  }

  /** Rejects if the view cannot be had, as 3D cannot without WebGL. The view before it then stays. */
  async show(mode: ViewMode): Promise<void> {
    if (mode === this.#mode) return;
    this.#mode = mode;
    const [kept, prepared] = [this.#views.get(mode), this.#prepared?.mode === mode ? this.#prepared.view : undefined];
    if (prepared) this.#prepared = undefined;
    const view = kept && !this.#lost.has(kept) ? kept : await (prepared ?? this.#make(mode));
    this.#views.set(mode, view);
    if (mode !== this.#mode) return;
    this.#view = view;
    this.redraw();
  }

  /**
   * Asking for a view that has lost its context makes another, which may well get one. Until then the lost one is kept:
   * once collected, it would never hear that its context is back.
   */
  async #make(mode: ViewMode): Promise<View> {
    const view: View = await VIEWS[mode](this.redraw, this.#chase, (isLost) => {
      if ((this.#views.get(mode) ?? view) !== view) return;
      if (isLost) this.#lost.add(view);
      else this.#lost.delete(view);
      this.owner.onContext(isLost);
    });
    return view;
  }

  fit(): void {
    this.#views.forEach(({ cameras }) => Object.values(cameras).forEach((camera) => camera.fit()));
    this.redraw();
  }

  pose(): CameraPose | undefined {
    return this.#picture && this.#view?.cameras.overview.pose?.();
  }

  /** The direction on the ground that is up the screen. */
  forward(): Direction {
    return this.#camera?.forward() ?? [0, -1];
  }

  /** Swings the 3D camera round its target. A positive angle looks to the right. */
  turn(radians: number): void {
    this.#camera?.turn?.(radians);
    this.redraw();
  }

  /** Puts the 3D camera behind a direction. The follow camera keeps it even if 3D has yet to load. */
  lookAlong(direction: Direction): void {
    this.#chase.lookAlong(direction);
    this.turn(bearingBehind(this.forward()) - bearingBehind(direction));
  }

  get #hand(): Tool | undefined {
    return this.tool ?? this.grip;
  }

  get #camera(): Camera | undefined {
    return this.#view?.cameras[this.owner.isChasing() ? "chase" : "overview"];
  }

  readonly redraw = (): void => {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame((time) => {
      this.#picture = this.owner.picture();
      this.#isDue = false;
      if (!this.#picture || !this.#view) return;
      if (this.#chase.follow(this.#picture.subject, time)) this.redraw();
      this.#view.draw(this.#picture);
      if (!this.#view.canvas.isConnected) this.element.replaceChildren(this.#view.canvas);
      this.drawnAt.value = time;
    });
  };

  #paneAt(at?: Spot): number {
    return Math.max(0, this.#picture?.panes.findIndex(({ clip }) => !at || holds(clip, at.x, at.y)) ?? 0);
  }

  #move(at: Spot | undefined, move: (camera: Camera, frame: Rect, bounds: Bounds) => void): void {
    const pane = this.#picture?.panes[this.#paneAt(at)];
    if (this.#camera && this.#picture && pane) move(this.#camera, pane.frame, this.#picture.bounds);
    this.redraw();
  }

  /** What is under the pointer stays there. */
  #zoom(factor: number, at?: Spot): void {
    this.#move(at, (camera, frame, bounds) => {
      const middle = middleOf(frame);
      const { x, y } = at ?? middle;
      camera.pan({ x: middle.x - x, y: middle.y - y }, frame, bounds);
      camera.zoom(factor);
      camera.pan({ x: x - middle.x, y: y - middle.y }, frame, bounds);
    });
  }

  #pick(at: Spot | undefined, canHover: boolean): void {
    const sight = this.sight(this.#paneAt(at));
    if (!sight) return;
    const spot = at ?? middleOf(sight.pane.frame);
    if (this.tool) return this.tool.pick(sight, spot, !canHover);
    const ray = !this.grip?.pick(sight, spot, !canHover) && sight.ray(spot);
    if (ray) this.owner.onPick(sight.index, ray, canHover);
  }

  #hover(at?: Spot): void {
    const sight = this.sight(this.#paneAt(at));
    if (sight && this.#hand) this.#hand.hover(sight, at);
    else this.owner.onHover(this.#paneAt(at), at && sight?.ray(at));
  }
}
