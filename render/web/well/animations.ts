import type { Board } from "../../../engine/board.ts";
import { COLORS, type Palette } from "../../palette.ts";
import type { Effect, Squares } from "../../scene.ts";

/** How long each effect shows, in milliseconds. */
const DURATIONS: Readonly<Record<Effect["type"], number>> = {
  lock: 140,
  hardDrop: 220,
  clear: 520,
  garbage: 320,
  levelUp: 600,
};
/** A game at many times its speed would otherwise be hidden by them. */
const MOST_RUNNING = 6;
const TRAIL_ROWS = 7;
const WHITE = COLORS.light[0];

let reducedMotion: MediaQueryList | undefined;

/** Whether the player's system asks for less motion. */
export function wantsStillness(): boolean {
  return (reducedMotion ??= matchMedia("(prefers-reduced-motion: reduce)")).matches;
}

/** The effects that are running in one well. They are drawn in units of a square. */
export class Animations {
  #running: { readonly effect: Effect; readonly since: number }[] = [];
  /** Unset until the first list, whose effects are from before this well came into view. */
  #seen: readonly Effect[] | undefined;

  get isRunning(): boolean {
    return this.#running.length > 0;
  }

  /** Starts those of the effects that are new, and ends those whose time is over. */
  follow(effects: readonly Effect[] | undefined, now: number): void {
    const seen = this.#seen ?? effects ?? [];
    const isSeen = ({ frame, type }: Effect): boolean =>
      seen.some((other) => other.frame === frame && other.type === type);
    const started = (effects ?? []).filter((effect) => !isSeen(effect));
    this.#seen = effects ?? seen;
    this.#running = [...this.#running, ...started.map((effect) => ({ effect, since: now }))]
      .filter(({ effect, since }) => now - since < DURATIONS[effect.type])
      .slice(-MOST_RUNNING);
  }

  /** How far the well is knocked down and sideways, in squares. */
  jolt(now: number): { x: number; y: number } {
    const jolt = { x: 0, y: 0 };
    for (const { effect, since } of this.#running) {
      const left = 1 - (now - since) / DURATIONS[effect.type];
      if (effect.type === "hardDrop") jolt.y += 0.12 * left ** 2;
      if (effect.type === "clear" && effect.rows.length >= 4) jolt.y += 0.25 * left ** 3;
      if (effect.type === "garbage") jolt.x += 0.18 * left * Math.sin(18 * left);
    }
    return jolt;
  }

  draw(context: CanvasRenderingContext2D, board: Board, palette: Palette, now: number): void {
    for (const { effect, since } of this.#running) {
      const done = (now - since) / DURATIONS[effect.type];
      context.globalAlpha = 1 - done;
      if (effect.type === "hardDrop") trail(context, effect.piece, palette, done);
      if ("piece" in effect) {
        context.fillStyle = `${WHITE}90`;
        for (const [x, y] of effect.piece.cells) context.fillRect(x, y, 1, 1);
      } else if (effect.type === "clear") sparks(context, effect, board, palette, done);
      else if (effect.type === "garbage") {
        context.fillStyle = `${COLORS.alarm[0]}b0`;
        context.fillRect(0, board.height - effect.count, board.width, effect.count);
      } else {
        context.fillStyle = `${WHITE}50`;
        context.fillRect(0, (board.height - 1.5) * (1 - done), board.width, 1.5);
      }
    }
    context.globalAlpha = 1;
  }
}

/** A streak of light above each column of a piece that was dropped. */
function trail(
  context: CanvasRenderingContext2D,
  { kind, cells }: Squares,
  palette: Palette,
  done: number,
): void {
  const [color] = palette[kind].color;
  for (const [x, y] of cells) {
    if (cells.some((other) => other[0] === x && other[1] < y)) continue;
    const top = Math.max(y - TRAIL_ROWS * (1 - done), 0);
    const gradient = context.createLinearGradient(0, top, 0, y);
    gradient.addColorStop(0, `${color}00`);
    gradient.addColorStop(1, `${color}70`);
    context.fillStyle = gradient;
    context.fillRect(x, top, 1, y - top);
  }
}

/** Each cleared square flies off as a spark. A greater clear throws them further. */
function sparks(
  context: CanvasRenderingContext2D,
  { rows, frame }: Extract<Effect, { type: "clear" }>,
  { width }: Board,
  palette: Palette,
  done: number,
): void {
  const paints = Object.values(palette);
  const [force, size] = [2 + rows.length, 0.4 * (1 - done / 2)];
  for (const y of rows) {
    for (let x = 0; x < width; x++) {
      const [aim, lift] = [scatter(frame + 31 * x + 7 * y), scatter(frame + 17 * x + 53 * y)];
      const dx = (aim - 0.5) * force * done;
      const dy = -lift * 1.6 * force * done + 5 * done ** 2;
      context.fillStyle = paints[(x + y + 2 * paints.length) % paints.length].color[0];
      context.fillRect(x + 0.3 + dx, y + 0.3 + dy, size, size);
    }
  }
}

/** A number from 0 to 1 that looks random, and is the same in every frame. */
export function scatter(seed: number): number {
  return Math.abs(Math.sin(seed) * 10_000) % 1;
}
