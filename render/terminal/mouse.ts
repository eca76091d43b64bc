import type { InputEvent } from "../frontend.ts";
import { type Spot, spotUnder } from "../layout/targets.ts";
import type { Scene } from "../scene.ts";

/** What the left button or the wheel did, at a column and a row counted from 0. */
export interface MouseReport {
  readonly type: "mouse";
  readonly motion: "press" | "drag" | "wheelUp" | "wheelDown";
  readonly x: number;
  readonly y: number;
}

/** The button codes of SGR reports. Other buttons, and any with a modifier, mean nothing here. */
const MOTIONS: Readonly<Record<string, MouseReport["motion"]>> = {
  0: "press",
  32: "drag",
  64: "wheelUp",
  65: "wheelDown",
};

/** A click this soon after a screen or a box has come up was meant for the one before it. */
const SETTLE_MS = 300;
/** Two clicks on one cell within this time are a double click. */
const DOUBLE_CLICK_MS = 500;

/** Reads `CSI < button ; column ; row M`. A release, which ends in `m`, gives nothing. */
export function mouseReport(body: string, final: string): MouseReport[] {
  const [, button, column, row] = /^<(\d+);(\d+);(\d+)$/.exec(body) ?? [];
  const motion = final === "M" && MOTIONS[button];
  return motion ? [{ type: "mouse", motion, x: Number(column) - 1, y: Number(row) - 1 }] : [];
}

/** Turns clicks, drags and the wheel into events, by what is on the screen. */
export class Mouse {
  #scene: Scene | undefined;
  #spots: readonly Spot[] = [];
  /** When the screen or the box that is up came up. */
  #shownAt = -Infinity;
  #lastClick = { x: -1, y: -1, at: -Infinity, hasOpenedRow: false };
  /** The slider that the button went down on. */
  #slider: Spot | undefined;
  /** The row that was last clicked, and the first one in view at the time. */
  #clicked: { readonly row: number; readonly firstRow: number } | undefined;

  constructor(private readonly now: () => number) {}

  /** Takes note of a scene that has been drawn. */
  see(scene: Scene, spots: readonly Spot[]): void {
    const before = this.#scene;
    if (scene.screenId !== before?.screenId || !scene.overlay !== !before.overlay) {
      this.#shownAt = this.now();
      this.#slider = undefined;
    }
    this.#scene = scene;
    this.#spots = spots;
  }

  /** Where a list must start for a row that was clicked to stay under the pointer. */
  firstRowOf(scene: Scene): number | undefined {
    if (scene.kind !== "list" || scene.selected !== this.#clicked?.row) this.#clicked = undefined;
    return this.#clicked?.firstRow;
  }

  eventsOf(report: MouseReport): InputEvent[] {
    if (report.motion === "press") return this.#click(report);
    if (report.motion === "drag") return this.#seek(report);
    return this.#scroll(report.motion === "wheelUp" ? -1 : 1);
  }

  #click(report: MouseReport): InputEvent[] {
    const { x, y } = report;
    const spot = this.#isStray(report) ? undefined : spotUnder(this.#spots, report);
    this.#slider = spot?.target.isSlider ? spot : undefined;
    const { row, action: id, value } = spot?.target ?? {};
    if (id === undefined) return this.#seek(report);
    this.#lastClick = {
      x,
      y,
      at: this.now(),
      hasOpenedRow: row !== undefined && value === undefined,
    };
    if (row !== undefined) {
      const firstRow = Math.min(...this.#spots.flatMap(({ target }) => target.row ?? []));
      this.#clicked = { row, firstRow };
    }
    return [value === undefined ? { type: "action", id } : { type: "value", id, index: value }];
  }

  /** Whether a click would land on a screen that it was not aimed at, even one still loading. */
  #isStray({ x, y }: MouseReport): boolean {
    const [now, last] = [this.now(), this.#lastClick];
    const isDouble = x === last.x && y === last.y && now - last.at < DOUBLE_CLICK_MS;
    const hasLedOn = last.hasOpenedRow || this.#shownAt >= last.at;
    return now - this.#shownAt < SETTLE_MS || isDouble && hasLedOn;
  }

  #seek({ x }: MouseReport): InputEvent[] {
    if (this.#slider === undefined) return [];
    const share = (x - this.#slider.x) / (this.#slider.width - 1);
    return [{ type: "seek", share: Math.min(Math.max(share, 0), 1) }];
  }

  #scroll(rows: number): InputEvent[] {
    const scene = this.#scene;
    if (scene?.kind !== "list" || scene.overlay) return [];
    const row = scene.rows[(scene.selected ?? 0) + rows];
    return row ? [{ type: "select", id: row.id }] : [];
  }
}
