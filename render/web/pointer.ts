import type { InputEvent } from "../frontend.ts";
import { type Spot, spotNear } from "../layout/targets.ts";
import type { Scene } from "../scene.ts";
import type { Geometry } from "./geometry.ts";

/** What is on the canvas, as far as a pointer cares. */
export interface Shown {
  readonly scene: Scene;
  readonly spots: readonly Spot[];
  readonly geometry: Geometry;
}

/** In CSS pixels: how far a finger and a mouse may miss, and the swipe or scroll that passes a row. */
const REACH = { finger: 22, mouse: 3 };
const ROW_TRAVEL = 40;

/** Turns clicks, taps, swipes and the wheel into events. */
export class Pointer {
  #isFinger = false;
  /** The slider that is being dragged. */
  #slider: Spot | undefined;
  /** Set while a finger is down anywhere else. */
  #swipeY: number | undefined;
  #hasDragged = false;
  #travel = 0;
  /** The row that was last clicked, and the first one in view at the time. */
  #clicked: { readonly row: number; readonly firstRow: number } | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly shown: () => Shown | undefined,
    private readonly send: (event: InputEvent) => void,
  ) {
    canvas.addEventListener("pointerdown", (event) => this.#down(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("lostpointercapture", () => this.#slider = this.#swipeY = undefined);
    canvas.addEventListener("click", (event) => this.#click(event));
    // Chrome would take a swipe for a fling, and ignore the next tap as one that stops it.
    canvas.addEventListener("touchmove", (event) => {
      if (event.touches.length === 1 && event.cancelable) event.preventDefault();
    }, { passive: false });
    canvas.addEventListener("wheel", (event) => event.ctrlKey || this.#scroll(event.deltaY), {
      passive: true,
    });
  }

  /** Where a list must start for a row that was clicked to stay under the pointer. */
  firstRowOf(scene: Scene): number | undefined {
    if (scene.kind !== "list" || scene.selected !== this.#clicked?.row) this.#clicked = undefined;
    return this.#clicked?.firstRow;
  }

  #down(event: PointerEvent): void {
    if (event.button !== 0) return;
    this.canvas.setPointerCapture(event.pointerId);
    this.#isFinger = event.pointerType !== "mouse";
    this.#hasDragged = false;
    this.#travel = 0;
    const spot = this.#spotUnder(event);
    if (spot?.target.isSlider) this.#seek(this.#slider = spot, event);
    else if (this.#isFinger) this.#swipeY = event.clientY;
  }

  #move(event: PointerEvent): void {
    if (this.#slider) return this.#seek(this.#slider, event);
    if (this.#swipeY !== undefined) {
      this.#scroll(this.#swipeY - event.clientY);
      this.#swipeY = event.clientY;
    } else this.canvas.style.cursor = this.#spotUnder(event) ? "pointer" : "";
  }

  #click(event: MouseEvent): void {
    const [shown, { row, action: id, value } = {}] = [this.shown(), this.#spotUnder(event)?.target];
    if (this.#hasDragged || shown === undefined || id === undefined) return;
    if (row !== undefined) {
      const firstRow = Math.min(...shown.spots.flatMap(({ target }) => target.row ?? []));
      this.#clicked = { row, firstRow };
    }
    this.send(value === undefined ? { type: "action", id } : { type: "value", id, index: value });
  }

  #seek({ x, width }: Spot, event: PointerEvent): void {
    this.#hasDragged = true;
    const share = (this.#cellOf(event).x - x) / width;
    this.send({ type: "seek", share: Math.min(Math.max(share, 0), 1) });
  }

  #scroll(pixels: number): void {
    const scene = this.shown()?.scene;
    const rows = Math.trunc((this.#travel += pixels) / ROW_TRAVEL);
    if (rows === 0 || scene?.kind !== "list") return;
    this.#travel -= rows * ROW_TRAVEL;
    this.#hasDragged = true;
    const row = scene.rows.at(
      Math.max(Math.min((scene.selected ?? 0) + rows, scene.rows.length - 1), 0),
    );
    if (row) this.send({ type: "select", id: row.id });
  }

  #spotUnder(event: MouseEvent): Spot | undefined {
    const shown = this.shown();
    if (shown === undefined) return undefined;
    const reach = REACH[this.#isFinger ? "finger" : "mouse"] * devicePixelRatio;
    return spotNear(shown.spots, this.#cellOf(event), reach / shown.geometry.unit);
  }

  /** In columns and rows, with fractions. */
  #cellOf({ clientX, clientY }: MouseEvent): { x: number; y: number } {
    const { unit, left, top } = this.shown()!.geometry;
    const box = this.canvas.getBoundingClientRect();
    return {
      x: 2 * ((clientX - box.left) * devicePixelRatio - left) / unit,
      y: ((clientY - box.top) * devicePixelRatio - top) / unit,
    };
  }
}
